package dev.quorate.api.jobs;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rows are and how to read them. Exactly one of train and generate is set. */
public record DataSpec(
    @Nullable String train,
    @Nullable Generate generate,
    @Nullable String test,
    Format format,
    @Nullable String label,
    @Nullable String positive,
    List<String> ignore,
    List<String> categorical,
    Missing missing) {

  public DataSpec {
    format = requireNonNullElse(format, Format.AUTO);
    ignore = requireNonNullElse(ignore, List.of());
    categorical = requireNonNullElse(categorical, List.of());
    missing = requireNonNullElse(missing, Missing.MEAN);
  }

  /** A file's format. */
  public enum Format {
    @JsonProperty("auto")
    AUTO,
    @JsonProperty("csv")
    CSV,
    @JsonProperty("libsvm")
    LIBSVM
  }

  /** What an empty cell in a numeric column becomes. */
  public enum Missing {
    @JsonProperty("mean")
    MEAN,
    @JsonProperty("zero")
    ZERO,
    @JsonProperty("error")
    ERROR
  }

  /** Synthetic rows, which each worker makes for itself from the job's seed. */
  public record Generate(Kind kind, Long rows, Integer features) {
    /** How many of a row's features are set. */
    public enum Kind {
      @JsonProperty("dense")
      DENSE,
      @JsonProperty("sparse")
      SPARSE
    }
  }
}
