package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which nodes a job may start on when, as advance reservations have it. */
public interface AccessRule {
    AccessRule ANY_NODE = (job, start) -> Access.FULL;

    /**
     * What holds for the starts from one time on.
     *
     * @param nodes by number; null for all. The set must not be changed.
     * @param until the last start for which it holds
     * @param reason the reservation that it is due to
     */
    record Access(@Nullable BitSet nodes, long until, String reason) {
        public static final Access FULL = new Access(null, Long.MAX_VALUE, "");
    }

    /** Nodes that are set aside for a half-open interval: whole, or if {@code cpus} is above 0, so many of each. */
    record SetAside(String name, BitSet nodes, long from, long to, long cpus, int rank) {
        /** Returns whether the jobs of this reservation keep off the whole nodes of another. */
        public boolean yieldsTo(SetAside other) {
            return other.cpus == 0 && !name.equals(other.name) && (rank == 0 || other.rank > rank);
        }
    }

    Access at(Ticket job, long start);

    /** Returns the nodes that are in two sets, of which null stands for all. The result must not be changed. */
    static @Nullable BitSet both(@Nullable BitSet some, @Nullable BitSet others) {
        if (some == null || others == null) {
            return some == null ? others : some;
        }
        BitSet both = (BitSet) some.clone();
        both.and(others);
        return both;
    }

    /** Returns whether the job's own reservation is under way or still to come. */
    default boolean isInReservation(Ticket job, long now) {
        return !job.reservation().isEmpty()
                && setAside(now).stream().anyMatch(each -> each.to > now && each.name.equals(job.reservation()));
    }

    /** Returns what is set aside now or later, soonest first. */
    default List<SetAside> setAside(long now) {
        return List.of();
    }

    /** Returns the first time after {@code now} at which some job gains access to a node. */
    default long nextChange(long now) {
        return Long.MAX_VALUE;
    }
}
