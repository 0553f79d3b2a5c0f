package dev.quorate.api.status;

import dev.quorate.api.schema.Meaning;
import org.jspecify.annotations.Nullable;

/** How far a running job has come. */
public record Progress(
    @Meaning("The part of the data that has been read, from 0 to 1.") double loaded,
    @Meaning("The last round that closed; 0 while the data loads.") int round,
    @Meaning("The shares that closed it, out of workers.") double gamma,
    @Meaning("The workers that the job has.") int workers,
    @Meaning("The mean loss with the penalties.") @Nullable Double objective,
    @Meaning("An estimate of the objective's relative distance from its optimum.")
        @Nullable Double gap) {}
