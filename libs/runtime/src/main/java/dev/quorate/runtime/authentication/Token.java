package dev.quorate.runtime.authentication;

import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The secret that all services and clients of one installation share. */
@Singleton
@Startup(Interceptor.Priority.PLATFORM_BEFORE)
public final class Token {
  public static final String SETTING = "quorate.token";
  public static final int SIGNATURE_BYTES = 32;

  private static final String ALGORITHM = "HmacSHA256";

  private final byte[] secret;

  public Token(@ConfigProperty(name = SETTING) Optional<String> configured) {
    secret =
        configured
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "No token is set. Give every service the same long random QUORATE_TOKEN."))
            .getBytes(StandardCharsets.UTF_8);
  }

  /** Takes a time that depends only on the length of what is presented. */
  boolean matches(String presented) {
    return MessageDigest.isEqual(presented.getBytes(StandardCharsets.UTF_8), secret);
  }

  /** Proves knowledge of the token without revealing it. */
  public byte[] sign(byte[]... parts) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
      Stream.of(parts).forEach(mac::update);
      return mac.doFinal();
    } catch (GeneralSecurityException impossible) {
      throw new AssertionError("Every Java platform has " + ALGORITHM, impossible);
    }
  }
}
