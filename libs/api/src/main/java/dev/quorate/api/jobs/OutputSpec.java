package dev.quorate.api.jobs;

import dev.quorate.api.schema.Meaning;

/** Where a job's files go, so that they outlive it. */
public record OutputSpec(
    @Meaning(
            "A folder for the model and result.json, under the data volume. It is written before"
                + " the job is Complete. Only an earlier result's own files in it are replaced.")
        String path) {}
