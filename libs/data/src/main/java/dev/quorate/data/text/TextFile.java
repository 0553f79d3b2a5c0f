package dev.quorate.data.text;

import dev.quorate.api.BadInputException;
import dev.quorate.api.FileFaults;
import dev.quorate.data.raw.BytesIn;
import dev.quorate.data.raw.BytesOut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A file of lines, as it was when first seen.
 *
 * @param start where the text begins, after any byte-order mark
 * @param newline LF, or CR in a file from an old Mac. The other of the two counts as a blank
 */
public record TextFile(Path path, long size, long modified, int start, byte newline) {
  private static final int HEAD_BYTES = 1 << 16;

  /** Refuses a file that is absent, empty or not text. */
  public static TextFile of(Path path) {
    BasicFileAttributes attributes = attributes(path);
    if (!attributes.isRegularFile()) {
      throw new BadInputException(
          path
              + " is "
              + (attributes.isDirectory() ? "a folder" : "a pipe or a device")
              + ". Name one CSV or LIBSVM file.");
    }
    if (attributes.size() == 0) {
      throw new BadInputException(path + " is empty.");
    }
    String text;
    try (var file = new OpenFile(path, attributes.size(), (byte) '\n')) {
      text = file.peek(0, HEAD_BYTES);
    }
    Signatures.requireText(path, text);
    return new TextFile(
        path,
        attributes.size(),
        attributes.lastModifiedTime().toMillis(),
        text.startsWith("\357\273\277") ? 3 : 0,
        newline(text));
  }

  /** The first line end outside quotes decides. */
  private static byte newline(String head) {
    int carriageReturn = head.indexOf('\r');
    if (carriageReturn < 0 || carriageReturn == head.length() - 1) {
      return '\n';
    }
    String bare = head.replaceAll("\"[^\"]*+\"", "");
    int first = bare.indexOf('\r');
    boolean alone =
        first >= 0 && !bare.substring(0, Math.min(bare.length(), first + 3)).contains("\n");
    return (byte) (alone ? '\r' : '\n');
  }

  public OpenFile open() {
    requireUnchanged();
    return new OpenFile(path, size, newline);
  }

  public void requireUnchanged() {
    BasicFileAttributes now = attributes(path);
    if (now.size() != size || now.lastModifiedTime().toMillis() != modified) {
      throw new BadInputException(
          path + " changed after the job began. Run the job again once the file is complete.");
    }
  }

  public BadInputException explain(Fault fault) {
    try (OpenFile file = open()) {
      return new BadInputException(
          path + ", " + fault.describe(file.lineAt(fault.offset())), fault);
    }
  }

  public BadInputException refuse(String problem) {
    return new BadInputException(path + ": " + problem);
  }

  public void write(BytesOut out) {
    out.putString(path.toString()).putLong(size).putLong(modified).putInt(start).putInt(newline);
  }

  public static TextFile read(BytesIn in) {
    return new TextFile(
        Path.of(in.getString()), in.getLong(), in.getLong(), in.getInt(), (byte) in.getInt());
  }

  private static BasicFileAttributes attributes(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      throw FileFaults.of("read", path, e);
    }
  }
}
