package dev.quorate.data.raw;

/** A table's column that is used as an input. */
public record Column(String name, Type type) {
  public boolean isNumeric() {
    return type == Type.NUMERIC;
  }

  /** How the cells are read. */
  public enum Type {
    NUMERIC,
    /** Categorical because its cells are words. */
    TEXT,
    /** Categorical because the job says so. */
    CATEGORICAL
  }
}
