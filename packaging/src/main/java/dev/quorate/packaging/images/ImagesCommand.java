package dev.quorate.packaging.images;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.api.buildplan.Port;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import dev.quorate.api.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Puts the packaged services into images, with no container engine. */
@Command(
    name = "./build images",
    sortOptions = false,
    description = "Makes an image of each service, and pushes it or writes it as an archive.")
public final class ImagesCommand implements Callable<Integer> {
  private static final String ARCHIVE = "tar://";

  @Option(
      names = "--registry",
      required = true,
      paramLabel = "REGISTRY",
      description = "Images are named REGISTRY/quorate-SERVICE:VERSION.")
  private String registry = "";

  @Option(
      names = "--base",
      paramLabel = "IMAGE",
      description =
          "An image, or an archive of one, with java 25 and sh. Default: ${DEFAULT-VALUE}.")
  private String base = "eclipse-temurin:25-jdk";

  @Option(
      names = "--architecture",
      paramLabel = "NAME",
      description = "Of the nodes, such as arm64. Default: ${DEFAULT-VALUE}.")
  private String architecture = "amd64";

  @Option(
      names = "--tar",
      paramLabel = "FOLDER",
      description = "Write FOLDER/quorate-SERVICE.tar, and push nothing.")
  private @Nullable Path archives;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli acts on it
  private boolean help;

  private final Path root = Path.of(System.getProperty("quorate.root"));

  public static void main(String[] arguments) {
    var command = new CommandLine(new ImagesCommand());
    command.setExecutionExceptionHandler(
        (failure, _, _) -> {
          System.err.println("The images could not be made: " + failure.getMessage());
          return 1;
        });
    System.exit(command.execute(arguments));
  }

  @Override
  public Integer call()
      throws IOException,
          InterruptedException,
          ExecutionException,
          RegistryException,
          CacheDirectoryCreationException,
          InvalidImageReferenceException {
    var layers = new Layers(root);
    for (Service service : Service.values()) {
      String name = registry + "/" + service.imageName() + ":" + Version.current();
      JibContainerBuilder image =
          base()
              .setPlatforms(Set.of(new Platform(architecture, "linux")))
              .setFileEntriesLayers(layers.of(service))
              .setEntrypoint(service.entrypoint())
              .setEnvironment(service.environment())
              .setUser(Layers.USER)
              .setWorkingDirectory(AbsoluteUnixPath.get("/tmp"));
      service.ports().forEach(port -> image.addExposedPort(Port.tcp(port)));
      image.containerize(
          destination(service, name).setApplicationLayersCache(root.resolve("target/layers")));
      System.out.println(name);
    }
    return 0;
  }

  private JibContainerBuilder base() throws InvalidImageReferenceException, IOException {
    if (!base.startsWith(ARCHIVE) && !base.endsWith(".tar")) {
      return Jib.from(inRegistry(base));
    }
    Path archive = Path.of(base.startsWith(ARCHIVE) ? base.substring(ARCHIVE.length()) : base);
    if (!Files.isRegularFile(archive)) {
      throw new IOException("--base: there is no file " + archive + ".");
    }
    return Jib.from(TarImage.at(archive));
  }

  private Containerizer destination(Service service, String name)
      throws InvalidImageReferenceException, IOException {
    if (archives == null) {
      return Containerizer.to(inRegistry(name));
    }
    Path archive = Files.createDirectories(archives).resolve(service.imageName() + ".tar");
    return Containerizer.to(TarImage.at(archive).named(name));
  }

  /** With whatever {@code docker login} has stored for its registry. */
  private static RegistryImage inRegistry(String name) throws InvalidImageReferenceException {
    ImageReference reference = ImageReference.parse(name);
    return RegistryImage.named(reference)
        .addCredentialRetriever(
            CredentialRetrieverFactory.forImage(reference, _ -> {}).dockerConfig());
  }
}
