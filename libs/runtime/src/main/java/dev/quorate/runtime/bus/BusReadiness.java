package dev.quorate.runtime.bus;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A service is ready once the scheduler has answered it. */
@Readiness
@Singleton
final class BusReadiness implements HealthCheck {
  private final Presence presence;

  BusReadiness(Presence presence) {
    this.presence = presence;
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("bus").status(presence.welcomed().isDone()).build();
  }
}
