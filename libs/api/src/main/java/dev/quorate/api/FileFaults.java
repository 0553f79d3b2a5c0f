package dev.quorate.api;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the system's refusal of a user's file into words. */
public final class FileFaults {
  private FileFaults() {}

  /** Such as "Cannot read job.yaml: permission denied." */
  public static BadInputException of(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException refusal when refusal.getReason() != null -> refusal.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return new BadInputException("Cannot " + verb + " " + file + ": " + reason + ".", cause);
  }
}
