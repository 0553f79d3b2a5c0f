package dev.quorate.coordination.jobs;

import dev.quorate.api.events.Node;
import java.time.Instant;
import java.util.List;

/** The nodes that run a job's current attempt. */
public record Assignment(
    Node aggregator, long revision, List<Node> workers, List<Node> spares, Instant started) {}
