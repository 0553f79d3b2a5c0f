package dev.quorate.cli.hosting;

import static java.util.Objects.requireNonNullElse;

import dev.quorate.api.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;

/** The folder where a local server keeps its state, and where its clients find it. */
public final class Home {
  private static final String ENDPOINT_FILE = "endpoint.properties";
  private static final String FORMAT = "1";

  private final Path folder;

  public Home(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** $QUORATE_HOME, or else ~/.quorate. */
  public static Home fromEnvironment() {
    String chosen = System.getenv("QUORATE_HOME");
    if (chosen != null && !chosen.isEmpty()) {
      return new Home(Path.of(chosen));
    }
    // The shell's ~ is $HOME, which Java's user.home ignores.
    String user = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return new Home(Path.of(user, ".quorate"));
  }

  public Path folder() {
    return folder;
  }

  /** Tells clients where the server is, in a file that only its owner can read. */
  public void publish(Endpoint endpoint) {
    var properties = new Properties();
    properties.setProperty("format", FORMAT);
    properties.setProperty("url", endpoint.url().toString());
    properties.setProperty("token", endpoint.token());
    try {
      Files.createDirectories(folder);
      var ownerOnly =
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
      Path draft = Files.createTempFile(folder, ".endpoint", null, ownerOnly);
      try (Writer writer = Files.newBufferedWriter(draft)) {
        properties.store(writer, null);
      }
      Files.move(draft, folder.resolve(ENDPOINT_FILE), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The endpoint that was published last. Its server may since have stopped. */
  public Endpoint endpoint() {
    Path file = folder.resolve(ENDPOINT_FILE);
    var properties = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      properties.load(reader);
      String url = properties.getProperty("url");
      String token = properties.getProperty("token");
      if (!FORMAT.equals(properties.getProperty("format")) || url == null || token == null) {
        throw unreadable(file);
      }
      return new Endpoint(URI.create(url), token);
    } catch (NoSuchFileException _) {
      throw new BadInputException(
          "No server has run in "
              + folder
              + ". Start one with `quorate serve`, or set QUORATE_HOME to its folder.");
    } catch (IOException | IllegalArgumentException _) {
      throw unreadable(file);
    }
  }

  private static BadInputException unreadable(Path file) {
    return new BadInputException(
        file + " is unreadable, damaged or from a newer Quorate. `quorate serve` writes it anew.");
  }
}
