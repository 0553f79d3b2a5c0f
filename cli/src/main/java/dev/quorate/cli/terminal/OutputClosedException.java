package dev.quorate.cli.terminal;

/** The reader of standard output has seen enough, as {@code head} does. */
public final class OutputClosedException extends RuntimeException {}
