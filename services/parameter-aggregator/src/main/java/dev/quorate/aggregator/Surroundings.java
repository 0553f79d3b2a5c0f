package dev.quorate.aggregator;

import dev.quorate.runtime.bus.Bus;
import dev.quorate.runtime.links.Links;
import jakarta.inject.Singleton;

/** What every attempt in this process shares. */
@Singleton
record Surroundings(AggregatorSettings settings, Bus bus, Links links, RoundMeters meters) {}
