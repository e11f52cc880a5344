package dev.allot.flux;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How an instance is scheduled. The policies and depths that are null are as its Fluxion was set, or else allot's defaults.
 *
 * @param queue makes a new queue policy each time that it is asked
 * @param timing null for the queue policy's own
 * @param graph null for the instance's own
 * @param record where what happens is written as a trace; null for nowhere
 */
public record LiveSettings(
        @Nullable MatchPolicy match,
        @Nullable Supplier<QueuePolicy> queue,
        @Nullable PassTiming timing,
        @Nullable Integer queueDepth,
        @Nullable Integer reservationDepth,
        @Nullable GivenGraph graph,
        @Nullable Path record) {}
