package dev.quorate.api.status;

import java.util.List;

/**
 * A worker as the scheduler reports it.
 *
 * @param speed values computed a second, as measured; 0 until it has worked
 * @param jobs the names of the jobs that it is working on
 */
public record NodeStatus(
    String name,
    String role,
    String pool,
    int threads,
    long memoryBytes,
    double speed,
    List<String> jobs) {}
