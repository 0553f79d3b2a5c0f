package dev.quorate.api.events;

/** One run of a job. The epoch rises at each failover or pre-emption, and fences the older ones. */
public record Attempt(String jobId, int epoch) {}
