package dev.quorate.cli.hosting;

import java.net.URI;

/** Where a scheduler's REST API is, and the bearer token that opens it. */
public record Endpoint(URI url, String token) {
  /** Leaves out the token, so that no log can hold it. */
  @Override
  public String toString() {
    return url.toString();
  }
}
