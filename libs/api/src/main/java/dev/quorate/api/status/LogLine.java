package dev.quorate.api.status;

/**
 * A line of a job's log.
 *
 * @param time in ISO 8601
 */
public record LogLine(String time, String text) {}
