package dev.quorate.api.events;

import org.jspecify.annotations.Nullable;

/**
 * What a worker needs in order to load any shard of a job.
 *
 * @param encoding absent until the survey of the rows has settled it
 */
public record Brief(Payload layout, @Nullable Payload encoding) {}
