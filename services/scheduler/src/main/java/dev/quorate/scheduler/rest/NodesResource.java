package dev.quorate.scheduler.rest;

import dev.quorate.api.status.NodeStatus;
import dev.quorate.coordination.jobs.Scheduler;
import dev.quorate.scheduler.decisions.DecisionLoop;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirement;

/** The workers. */
@Path("/api/v1/nodes")
@Produces(MediaType.APPLICATION_JSON)
@SecurityRequirement(name = "token")
public final class NodesResource {
  private final DecisionLoop loop;

  NodesResource(DecisionLoop loop) {
    this.loop = loop;
  }

  @GET
  @Operation(summary = "List the workers that are alive")
  public List<NodeStatus> list() {
    return loop.decide((_, _) -> List.of(), Scheduler::workers);
  }
}
