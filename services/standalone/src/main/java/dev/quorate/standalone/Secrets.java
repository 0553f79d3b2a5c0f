package dev.quorate.standalone;

import dev.quorate.runtime.authentication.Token;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** The token of one server, and the broker's password, which follows from it. */
final class Secrets {
  private final String token;

  Secrets(String token) {
    this.token = token;
  }

  static Secrets generate() {
    var random = new byte[32];
    new SecureRandom().nextBytes(random);
    return new Secrets(HexFormat.of().formatHex(random));
  }

  String token() {
    return token;
  }

  /** One-way, so that the password does not give the token away. */
  String brokerPassword() {
    byte[] purpose = "quorate broker".getBytes(StandardCharsets.UTF_8);
    return HexFormat.of().formatHex(new Token(Optional.of(token)).sign(purpose));
  }
}
