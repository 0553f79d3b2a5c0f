package dev.quorate.standalone;

import dev.quorate.api.BadInputException;
import dev.quorate.cli.hosting.Home;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The part of a home that only the server's owner can enter: database, artifacts and log. */
final class ServerFolder {
  private final Path home;
  private final Path folder;

  ServerFolder(Home home) {
    this.home = home.folder();
    this.folder = home.folder().resolve("server");
  }

  Path path() {
    return folder;
  }

  /** Shuts out a second server until the result is closed or this process ends, in whatever way. */
  FileChannel lock() throws IOException {
    if (home.toString().matches(".*[;,].*")) {
      throw new BadInputException(
          home
              + " has a comma or semicolon in it, which Kafka and H2 take for a separator. Set QUORATE_HOME to another folder.");
    }
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    FileChannel file =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (file.tryLock() == null) {
      file.close();
      throw new BadInputException(
          "A server is already running in "
              + home
              + ". Stop it, or set QUORATE_HOME to another folder.");
    }
    return file;
  }

  /** The port of the last broker, or 0 if that is not known. */
  int brokerPort() throws IOException {
    try {
      return Integer.parseInt(Files.readString(portFile()).strip());
    } catch (NoSuchFileException | NumberFormatException _) {
      return 0;
    }
  }

  void keepBrokerPort(int port) throws IOException {
    Files.writeString(portFile(), port + "\n");
  }

  private Path portFile() {
    return folder.resolve("broker.port");
  }
}
