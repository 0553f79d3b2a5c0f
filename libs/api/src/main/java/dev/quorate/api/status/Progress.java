package dev.quorate.api.status;

import org.jspecify.annotations.Nullable;

/**
 * How far a running job has come.
 *
 * @param loaded the part of the data that has been read, from 0 to 1
 * @param round 0 while the data loads
 * @param gamma the shares that closed the last round, out of {@code workers}
 * @param gap an estimate of the objective's relative distance from its optimum
 */
public record Progress(
    double loaded,
    int round,
    double gamma,
    int workers,
    @Nullable Double objective,
    @Nullable Double gap) {}
