package dev.quorate.packaging.images;

import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import dev.quorate.api.Version;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files of each image, in layers from the one that changes least to the one that changes most.
 */
final class Layers {
  /** The conventional "nonroot". A number, so that the kubelet can tell that it is not root. */
  static final String USER = "65532:65532";

  private static final AbsoluteUnixPath HOME = AbsoluteUnixPath.get(Service.HOME);
  private static final FilePermissions EXECUTABLE = FilePermissions.fromOctalString("755");

  private final Path root;

  /** The libraries that all images have, and that a node therefore pulls once. */
  private final Set<Path> shared;

  Layers(Path root) throws IOException {
    this.root = root;
    shared = new HashSet<>(files(Service.WORKER));
    shared.removeIf(file -> !isLibrary(file));
    for (Service service : Service.values()) {
      shared.retainAll(files(service));
    }
  }

  List<FileEntriesLayer> of(Service service) throws IOException {
    var common = FileEntriesLayer.builder().setName("shared libraries");
    var libraries = FileEntriesLayer.builder().setName("libraries");
    var own = FileEntriesLayer.builder().setName("Quorate");
    for (Path file : files(service)) {
      var layer = shared.contains(file) ? common : isLibrary(file) ? libraries : own;
      layer.addEntry(root.resolve(service.application()).resolve(file), HOME.resolve(file));
    }
    own.addEntry(
        root.resolve("scripts/compiler.directives"), AbsoluteUnixPath.get(Service.DIRECTIVES));
    // An entry for a folder makes it empty, whatever its source holds.
    own.addEntry(
        root,
        AbsoluteUnixPath.get(Service.STATE),
        EXECUTABLE,
        FileEntriesLayer.DEFAULT_MODIFICATION_TIME,
        USER);
    if (service == Service.SCHEDULER) {
      addClient(own);
    }
    return Stream.of(common, libraries, own)
        .map(FileEntriesLayer.Builder::build)
        .filter(layer -> !layer.getEntries().isEmpty())
        .toList();
  }

  private void addClient(FileEntriesLayer.Builder layer) throws IOException {
    Path built = root.resolve("cli/target");
    String dependencies = Files.readString(built.resolve("dependencies.classpath")).strip();
    Stream.concat(
            Stream.of(built.resolve("quorate-cli-" + Version.current() + ".jar")),
            Stream.of(dependencies.split(File.pathSeparator)).map(Path::of))
        .forEach(jar -> layer.addEntry(jar, HOME.resolve("client").resolve(jar.getFileName())));
    layer.addEntry(
        root.resolve("packaging/src/main/image/quorate"),
        AbsoluteUnixPath.get("/usr/bin/quorate"),
        EXECUTABLE);
  }

  private List<Path> files(Service service) throws IOException {
    Path application = root.resolve(service.application());
    try (Stream<Path> files = Files.walk(application)) {
      return files.filter(Files::isRegularFile).map(application::relativize).toList();
    }
  }

  private static boolean isLibrary(Path file) {
    return file.startsWith("lib") && !file.getFileName().toString().startsWith("dev.quorate.");
  }
}
