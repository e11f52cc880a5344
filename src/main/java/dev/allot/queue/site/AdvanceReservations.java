package dev.allot.queue.site;

import static java.util.Objects.requireNonNullElse;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import dev.allot.site.Closure;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job off the nodes that are set aside at any time within its limit. A job of a reservation waits for that to
 * begin, and runs on those of its nodes that no other takes; once the last of that name is over, it is a job like any other.
 */
final class AdvanceReservations implements AccessRule {
    private final int nodeCount;
    private final List<SetAside> all;
    private final NavigableSet<Long> changes = new TreeSet<>();

    /** All before this are over. */
    private int current;

    /** Takes closures on the queue's clock. */
    AdvanceReservations(List<Closure> closures, Inventory machine) {
        nodeCount = machine.count();
        all = closures.stream()
                .sorted(Comparator.comparingLong(Closure::from))
                .map(each -> new SetAside(
                        each.name(),
                        machine.select(Constraint.hosts(each.hosts())),
                        each.from(),
                        each.to(),
                        each.cpus(),
                        each.rank()))
                .toList();
        all.forEach(each -> changes.addAll(List.of(each.from(), each.to())));
        changes.remove(Durations.END_OF_TIME);
    }

    @Override
    public Access at(Ticket job, long start) {
        for (int i = current; i < all.size() && !job.reservation().isEmpty(); i++) {
            SetAside own = all.get(i);
            if (own.to() > start && own.name().equals(job.reservation())) {
                return start < own.from()
                        ? new Access(new BitSet(), own.from() - 1, reason(own))
                        : outsideOthers(job, start, own);
            }
        }
        return outsideOthers(job, start, null);
    }

    private Access outsideOthers(Ticket job, long start, @Nullable SetAside own) {
        BitSet allowed = own == null ? null : (BitSet) own.nodes().clone();
        long until = own == null ? Long.MAX_VALUE : own.to() - 1;
        String reason = own == null ? "" : reason(own);
        for (SetAside other : all.subList(current, all.size())) {
            if (other.from() >= start + job.estimate()) {
                until = Math.min(until, other.from() - job.estimate());
                break;
            }
            if (other.to() > start && (own == null ? other.cpus() == 0 : own.yieldsTo(other))) {
                if (allowed == null) {
                    allowed = new BitSet();
                    allowed.set(0, nodeCount);
                    reason = reason(other);
                } else if (own != null && allowed.intersects(other.nodes())) {
                    reason = reason(other);
                }
                allowed.andNot(other.nodes());
                until = Math.min(until, other.to() - 1);
            }
        }
        return new Access(allowed, until, reason);
    }

    private static String reason(SetAside reservation) {
        return ("reservation " + reservation.name()).strip();
    }

    @Override
    public List<SetAside> setAside(long now) {
        while (current < all.size() && all.get(current).to() <= now) {
            current++;
        }
        return all.subList(current, all.size());
    }

    @Override
    public long nextChange(long now) {
        setAside(now);
        return requireNonNullElse(changes.higher(now), Long.MAX_VALUE);
    }
}
