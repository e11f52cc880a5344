package dev.allot.queue.plan;

import dev.allot.queue.rule.AccessRule;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a job may start, beyond its own constraint.
 *
 * @param nodes by number; null for any. The set must not be changed.
 * @param until the latest start
 */
record StartRange(@Nullable BitSet nodes, long from, long until) {
    static StartRange at(long start, @Nullable BitSet nodes) {
        return new StartRange(nodes, start, start);
    }

    /** Keeps to those of its nodes that are among some others; null stands for all. */
    StartRange among(@Nullable BitSet others) {
        return new StartRange(AccessRule.both(nodes, others), from, until);
    }

    StartRange between(long first, long last) {
        return new StartRange(nodes, first, last);
    }
}
