package dev.quorate.standalone;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Utils;

/** The state of a run of one job, in a temporary folder that only its owner can enter. */
final class ScratchFolder {
  private final Path folder;

  ScratchFolder() throws IOException {
    folder = Files.createTempDirectory("quorate-");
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
  }
}
