package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Sheet;
import dev.allot.engine.Footprint;
import dev.allot.inventory.Inventory;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.AccessRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many cores of a node a job may take, where a rule leaves it fewer than are free. That depends on whose the others are: a node may
 * serve one user, a queue or a reservation may have only part of it, and a core may be given several times.
 */
final class CoreCaps {
    private final Inventory machine;
    private final AccessRule access;
    private final boolean sharesCores;
    private final boolean reservesCores;

    /** By node, the jobs that hold or have reserved some of it. Most sites have no such rule, and are spared the cost. */
    private final List<List<Tenant>> tenants = new ArrayList<>();

    private int owners;

    private record Tenant(Ticket job, long cores, boolean whole, boolean owns) {
        Booking booking() {
            return requireNonNull(job.booking());
        }
    }

    CoreCaps(Inventory machine, AccessRule access) {
        this.machine = machine;
        this.access = access;
        sharesCores = machine.builds().stream().anyMatch(build -> build.jobsPerCore() > 1);
        reservesCores = access.setAside(0).stream().anyMatch(each -> each.cpus() > 0);
        if (reservesCores) {
            watch();
        }
    }

    private void watch() {
        IntStream.range(0, machine.count()).forEach(node -> tenants.add(new ArrayList<>(0)));
    }

    /** Returns whether a job may be capped by more than a reservation. */
    boolean binds(Ticket job) {
        return sharesCores
                || hasOwners(job)
                || !job.membership().queue().sharing().isPlain();
    }

    boolean hasOwners(Ticket job) {
        return owners > 0 || owns(job);
    }

    boolean mayCap(Ticket job) {
        return !tenants.isEmpty() && (reservesCores || binds(job));
    }

    private static boolean owns(Ticket job) {
        return job.kind().grouping().ownsNodes()
                || job.membership().queue().sharing().byUser();
    }

    /** Hears of a new job, and of those that have bookings. */
    void expect(Ticket job, Supplier<Stream<Ticket>> booked) {
        if (tenants.isEmpty() && binds(job)) {
            watch();
            booked.get().forEach(other -> change(other, 1));
        }
    }

    /** Hears that a job has got its booking (+1), or is about to lose it (-1). */
    void change(Ticket job, int sign) {
        if (tenants.isEmpty() || job.booking() == null) {
            return;
        }
        owners += owns(job) ? sign : 0;
        for (Footprint.Share share : job.footprint().shares()) {
            for (int node = share.first(); node < share.end(); node++) {
                List<Tenant> all = tenants.get(node);
                if (sign > 0) {
                    all.add(new Tenant(
                            job,
                            share.whole() ? machine.build(node).cores() : share.cores(),
                            share.whole(),
                            owns(job)));
                } else {
                    all.removeIf(tenant -> tenant.job.equals(job));
                }
            }
        }
    }

    Window of(Ticket job, long start) {
        return new Window(job, start);
    }

    /** The caps on one job from one start. Jobs that meet the window at any time count as if they did throughout. */
    final class Window {
        private final Ticket job;
        private final long start;
        private final long end;
        private final boolean owns;
        private final List<Tenant> others = new ArrayList<>();
        private final List<AccessRule.SetAside> reserved;

        /** No cap that has been found is higher for a start before this. */
        long nextChange = Sheet.NEVER;

        /** The rule behind the last cap that left less than a node has. */
        String rule = "";

        private Window(Ticket job, long start) {
            this.job = job;
            this.start = start;
            end = start + job.estimate();
            owns = owns(job);
            reserved = !reservesCores
                    ? List.of()
                    : access.setAside(0).stream()
                            .filter(each -> each.cpus() > 0 && each.from() < end && each.to() > start)
                            .toList();
        }

        /** With {@code unshared}, only the cores count that no other job has. */
        long cap(int node, boolean whole, boolean unshared) {
            Inventory.Build build = machine.build(node);
            List<Tenant> all = tenants.get(node);
            long firstEnd = Sheet.NEVER;
            long closedUntil = 0;
            long inQueue = 0;
            others.clear();
            for (int i = 0; i < all.size(); i++) {
                Tenant other = all.get(i);
                Booking booking = other.booking();
                if (booking.start() < end && booking.end() > start) {
                    others.add(other);
                    firstEnd = Math.min(firstEnd, booking.end());
                    inQueue += other.job.membership().queueIndex()
                                    == job.membership().queueIndex()
                            ? other.cores
                            : 0;
                    boolean excludes = (owns || other.owns) && !other.job.user().equals(job.user());
                    closedUntil = Math.max(closedUntil, excludes ? booking.end() : 0);
                }
            }
            if (closedUntil > 0) {
                nextChange = Math.min(nextChange, closedUntil);
                return lowered(build.cores(), 0, "nodes that other users have");
            }
            long cap = build.cores();
            if (job.membership().queue().sharing().cpusPerNode() > 0 && !whole) {
                cap = lowered(
                        cap,
                        job.membership().queue().sharing().coresOf(build) - inQueue,
                        "the CPUs that its queue may have of a node");
            }
            if (build.jobsPerCore() > 1 && !others.isEmpty()) {
                cap = lowered(cap, besideSharers(build.cores(), unshared || whole), "cores that have their most jobs");
            }
            cap = reserved.isEmpty() ? cap : besideReservations(cap, node);
            nextChange = cap < build.cores() ? Math.min(nextChange, firstEnd) : nextChange;
            return Math.max(0, cap);
        }

        private long lowered(long cap, long other, String itsRule) {
            rule = other < cap ? itsRule : rule;
            return Math.min(cap, other);
        }

        /** The jobs that share cores lie in as many rows as may have one. A job needs room in a single row. */
        private long besideSharers(long cores, boolean unshared) {
            Predicate<Tenant> shares = other ->
                    !other.whole && other.job.membership().queue().sharing().jobsPerCore() > 1;
            long room = cores - coresOf(others, shares.negate());
            long[] rows =
                    new long[unshared ? 1 : job.membership().queue().sharing().jobsPerCore()];
            for (Tenant other : others.stream()
                    .filter(shares)
                    .sorted(Comparator.comparingLong(each -> -each.cores))
                    .toList()) {
                int row = 0;
                while (row + 1 < rows.length && rows[row] + other.cores > room) {
                    row++;
                }
                rows[row] += other.cores;
            }
            // If this packing overflows, the real one may have filled the gaps, so none is offered.
            return rows[rows.length - 1] > room
                    ? 0
                    : room - Arrays.stream(rows).min().orElseThrow();
        }

        private long besideReservations(long cap, int node) {
            Inventory.Build build = machine.build(node);
            long left = build.cores();
            Set<String> names = new HashSet<>();
            String name = "";
            for (AccessRule.SetAside each : reserved) {
                if (each.nodes().get(node) && names.add(each.name())) {
                    long cores = (each.cpus() + build.threads() - 1) / build.threads();
                    nextChange = Math.min(nextChange, each.to());
                    name = "reservation " + each.name();
                    if (each.name().equals(job.reservation())) {
                        return lowered(
                                cap,
                                cores
                                        - coresOf(
                                                others,
                                                other -> other.job.reservation().equals(each.name())),
                                name);
                    }
                    left -= cores;
                    others.removeIf(other -> other.job.reservation().equals(each.name())
                            || other.booking().end() <= each.from());
                }
            }
            return names.isEmpty() ? cap : lowered(cap, left - coresOf(others, other -> true), name);
        }
    }

    private static long coresOf(List<Tenant> tenants, Predicate<Tenant> counts) {
        return tenants.stream().filter(counts).mapToLong(Tenant::cores).sum();
    }
}
