package dev.quorate.data.models;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.BadInputException;
import dev.quorate.api.FileFaults;
import dev.quorate.api.status.JobResult;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The folder that receives a job's files, and may hold the user's own as well.
 *
 * <p>A hidden ledger lists the last result's files with their checksums, and no other file is ever
 * replaced. A new result is first written in full beside the ledger. One rename commits it, a
 * {@link Switchover} shows all its files at once, and they are then moved into place. If a crash
 * interrupts that, the next use of the folder ends it.
 */
public final class OutputFolder {
  /** What a training job leaves. */
  public static final List<String> FILES = List.of(ModelFiles.FILE, JobResult.FILE);

  static final String STATE = ".quorate-result";
  private static final String LEDGER = ".ledger-v1";
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w[-.\\w]*");

  private final Path folder;
  private final Path state;
  private final Path draft;
  private final Path committed;
  private final Switchover.Renamer renamer;
  private final Switchover switchover;

  public OutputFolder(Path folder) {
    this(folder, (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
  }

  OutputFolder(Path folder, Switchover.Renamer renamer) {
    this.renamer = renamer;
    this.switchover = new Switchover(folder, renamer);
    this.folder = folder;
    this.state = folder.resolve(STATE);
    this.draft = state.resolve("draft");
    this.committed = state.resolve("committed");
  }

  public Path path() {
    return folder;
  }

  /** Refuses a folder that could not take these files, so that no work is wasted. */
  public void check(Collection<String> names) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      String fault = Files.isDirectory(existing) ? " is not writable" : " is not a folder";
      throw new BadInputException(
          "Cannot put the result in "
              + folder
              + ": "
              + existing
              + fault
              + ". Choose another folder with --out or spec.output.path.");
    }
    recover();
    try {
      refuseForeign(
          names, "Move it away, or choose another folder with --out or spec.output.path.");
    } catch (IOException e) {
      throw FileFaults.of("read", folder, e);
    }
  }

  /** Replaces the earlier result, if there is one, with these files. */
  public void save(Map<String, byte[]> files) {
    exclusively(
        () -> {
          install();
          commit(files);
          install();
        });
  }

  /** Ends a save that a crash interrupted. */
  public void recover() {
    if (Files.isDirectory(committed)) {
      exclusively(this::install);
    }
  }

  private void commit(Map<String, byte[]> files) throws IOException {
    remove(draft);
    Files.createDirectories(draft);
    var ledger = new StringBuilder();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      if (!PLAIN_NAME.matcher(file.getKey()).matches()) {
        throw new IOException("the server sent a file named \"" + file.getKey() + "\"");
      }
      writeDurably(draft.resolve(file.getKey()), file.getValue());
      ledger.append(ledgerLine(file.getKey(), file.getValue())).append('\n');
    }
    writeDurably(draft.resolve(LEDGER), ledger.toString().getBytes(StandardCharsets.UTF_8));
    renamer.rename(draft, committed);
  }

  /** Safe to repeat from any point, since the ledger moves last. */
  private void install() throws IOException {
    if (Files.exists(committed.resolve(LEDGER))) {
      List<String> arriving =
          names(committed).stream().filter(name -> !name.equals(LEDGER)).toList();
      refuseForeign(
          arriving, "The new result waits in " + committed + " until that file is moved away.");
      List<String> kept = ledgerNames(committed);
      List<String> leaving = new ArrayList<>();
      for (String name : ledgerNames(state)) {
        if (!kept.contains(name) && isOurs(name)) {
          leaving.add(name);
        }
      }
      switchover.show(Stream.concat(arriving.stream(), leaving.stream()).toList(), committed);
      for (String name : arriving) {
        renamer.rename(committed.resolve(name), folder.resolve(name));
      }
      for (String name : leaving) {
        Files.delete(folder.resolve(name));
      }
      switchover.clear();
      renamer.rename(committed.resolve(LEDGER), state.resolve(LEDGER));
    }

    Files.deleteIfExists(committed);
  }

  private void refuseForeign(Collection<String> names, String advice) throws IOException {
    for (String name : names) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS) && !isOurs(name)) {
        throw new BadInputException(
            folder.resolve(name)
                + " is not as an earlier result left it, so it will not be replaced. "
                + advice);
      }
    }
  }

  private boolean isOurs(String name) throws IOException {
    if (switchover.isLink(name)) {
      return true;
    }
    Path file = folder.resolve(name);
    List<String> ledger = ledger(state);
    // The length is compared first, since a user's own file may be of any size.
    String start =
        Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
            ? name + " " + Files.size(file) + " "
            : null;
    return start != null
        && ledger.stream().anyMatch(line -> line.startsWith(start))
        && ledger.contains(ledgerLine(name, Files.readAllBytes(file)));
  }

  private static String ledgerLine(String name, byte[] contents) {
    var checksum = new CRC32C();
    checksum.update(contents);
    return name + " " + contents.length + " " + Long.toHexString(checksum.getValue());
  }

  private static List<String> ledger(Path place) throws IOException {
    Path ledger = place.resolve(LEDGER);
    return Files.exists(ledger)
        ? Files.readAllLines(ledger, StandardCharsets.ISO_8859_1)
        : List.of();
  }

  private static List<String> ledgerNames(Path place) throws IOException {
    return ledger(place).stream()
        .map(line -> line.split(" ", 2)[0])
        .filter(PLAIN_NAME.asMatchPredicate())
        .toList();
  }

  private static List<String> names(Path place) throws IOException {
    try (Stream<Path> files = Files.list(place)) {
      return files.map(file -> String.valueOf(file.getFileName())).sorted().toList();
    }
  }

  private static void writeDurably(Path file, byte[] contents) throws IOException {
    Files.write(file, contents, StandardOpenOption.CREATE_NEW, StandardOpenOption.DSYNC);
  }

  /** Removes a folder of plain files, if it is there. */
  static void remove(Path place) throws IOException {
    if (Files.exists(place)) {
      for (String name : names(place)) {
        Files.delete(place.resolve(name));
      }
      Files.delete(place);
    }
  }

  /** Keeps out other commands, and makes Ctrl-C wait, until the change is made. */
  private void exclusively(Change change) {
    try {
      Files.createDirectories(state);
      try (var lock =
          FileChannel.open(
              state.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        var done = new CompletableFuture<Boolean>();
        var hook = new Thread(done::join);
        Runtime.getRuntime().addShutdownHook(hook);
        try {
          change.make();
        } finally {
          done.complete(true);
          forget(hook);
        }
      }
    } catch (IOException e) {
      throw FileFaults.of("write the result to", folder, e);
    }
  }

  private static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The process is ending, and the hook has done its work.
    }
  }

  private interface Change {
    void make() throws IOException;
  }
}
