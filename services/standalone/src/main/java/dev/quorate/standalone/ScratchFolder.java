package dev.quorate.standalone;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Utils;

/** The state of a run of one job, in a temporary folder that only its owner can enter. */
final class ScratchFolder {
  private static final String PREFIX = "quorate-";

  /** Locked for as long as the run's process lives. */
  private static final String LOCK = "quorate-run.lock";

  private final Path folder;
  private final FileChannel lock;

  ScratchFolder() throws IOException {
    folder = Files.createTempDirectory(PREFIX);
    // Named only once it is locked, lest another run take this one for dead.
    Path unnamed = folder.resolve("starting");
    lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unnamed, folder.resolve(LOCK));
  }

  /** Deletes the folders that this user's killed runs left behind. */
  void sweepAbandoned() {
    File[] siblings =
        requireNonNull(folder.getParent()).toFile().listFiles((_, name) -> name.startsWith(PREFIX));
    Stream.of(requireNonNullElse(siblings, new File[0]))
        .map(File::toPath)
        .filter(other -> !other.equals(folder) && isAbandoned(other))
        .forEach(other -> FileUtils.deleteQuietly(other.toFile()));
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!Files.isDirectory(other, NOFOLLOW_LINKS)
          || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(folder))) {
        return false;
      }
      try (FileChannel file = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
        return file.tryLock() != null;
      }
    } catch (IOException notARunsFolder) {
      return false;
    }
  }

  Path path() {
    return folder;
  }

  /** The services are still running, and the process is about to end. */
  void delete() throws IOException {
    // A broker that loses its folder halts the process, which would replace the job's exit code.
    Exit.setHaltProcedure((_, _) -> LockSupport.park());
    // Once the folder has moved, nothing can add a file to it while it is being emptied.
    Path moved = Files.move(folder, folder.resolveSibling(folder.getFileName() + ".deleted"));
    Utils.delete(moved.toFile());
    lock.close();
  }
}
