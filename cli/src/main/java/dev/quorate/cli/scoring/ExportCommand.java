package dev.quorate.cli.scoring;

import static java.util.Objects.requireNonNull;

import dev.quorate.api.BadInputException;
import dev.quorate.api.FileFaults;
import dev.quorate.cli.terminal.Terminal;
import dev.quorate.data.models.CsvExport;
import dev.quorate.data.models.Model;
import dev.quorate.data.models.ModelFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code quorate export}. */
@Command(
    description = "Write a model's weights for other programs.",
    footer = "  quorate export churn --format csv --output weights.csv")
public final class ExportCommand extends ModelCommand {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, the default: a row for each feature.")
  private String format = "csv";

  @Option(names = "--output", paramLabel = "FILE", description = "Default: standard output.")
  private @Nullable Path output;

  @Override
  void use(Model model, Terminal terminal) {
    if (!format.equals("csv")) {
      throw new BadInputException("--format: \"" + format + "\" is not supported. Use csv.");
    }
    if (output == null) {
      CsvExport.write(model, terminal.out());
      return;
    }
    if (output.endsWith(ModelFiles.FILE)) {
      throw new BadInputException(
          "--output: " + output + " is the name of a model. Choose another.");
    }
    try (Writer out = Files.newBufferedWriter(output)) {
      CsvExport.write(model, out);
    } catch (IOException e) {
      throw FileFaults.of("write", output, e);
    } catch (UncheckedIOException e) {
      throw FileFaults.of("write", output, requireNonNull(e.getCause()));
    }
  }
}
