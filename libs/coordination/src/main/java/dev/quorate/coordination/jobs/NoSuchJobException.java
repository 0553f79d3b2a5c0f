package dev.quorate.coordination.jobs;

/** No job has the name that was asked for. */
public final class NoSuchJobException extends RefusedException {
  public NoSuchJobException(String name) {
    super("There is no job named \"" + name + "\".");
  }
}
