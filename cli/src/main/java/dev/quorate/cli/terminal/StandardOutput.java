package dev.quorate.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Standard output that, unlike System.out, stops the command when a write fails. */
final class StandardOutput extends OutputStream {
  // S_IFMT, S_IFIFO and S_IFSOCK of stat(2).
  private static final int TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      // The exception's message is in the user's language, so the file's type has to tell.
      int type = (int) Files.getAttribute(Path.of("/dev/fd/1"), "unix:mode") & TYPE_BITS;
      throw type == PIPE || type == SOCKET
          ? new OutputClosedException()
          : new CommandFailedException("Cannot write the output: " + e.getMessage() + ".", e);
    }
  }
}
