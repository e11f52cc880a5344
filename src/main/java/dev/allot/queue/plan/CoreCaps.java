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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
    private final Map<Integer, List<Tenant>> tenants = new HashMap<>();

    private boolean isWatching;
    private int owners;

    private record Tenant(Ticket job, long cores, boolean whole) {
        Booking booking() {
            return requireNonNull(job.booking());
        }
    }

    CoreCaps(Inventory machine, AccessRule access) {
        this.machine = machine;
        this.access = access;
        sharesCores = machine.builds().stream().anyMatch(build -> build.jobsPerCore() > 1);
        reservesCores = access.setAside(0).stream().anyMatch(each -> each.cpus() > 0);
        isWatching = reservesCores;
    }

    /** Returns whether a job may be capped by more than a reservation. */
    boolean binds(Ticket job) {
        return sharesCores || owners > 0 || !job.membership().queue().sharing().isPlain() || owns(job);
    }

    boolean mayCap(Ticket job) {
        return isWatching && (reservesCores || binds(job));
    }

    private static boolean owns(Ticket job) {
        return job.kind().grouping().ownsNodes()
                || job.membership().queue().sharing().byUser();
    }

    /** Hears of a new job, and of those that have bookings. */
    void expect(Ticket job, Supplier<Stream<Ticket>> booked) {
        if (!isWatching && binds(job)) {
            isWatching = true;
            booked.get().forEach(other -> change(other, 1));
        }
    }

    /** Hears that a job has got its booking (+1), or is about to lose it (-1). */
    void change(Ticket job, int sign) {
        if (!isWatching || job.booking() == null) {
            return;
        }
        owners += owns(job) ? sign : 0;
        for (Footprint.Share share : job.footprint().shares()) {
            for (int node = share.first(); node < share.end(); node++) {
                List<Tenant> all = tenants.computeIfAbsent(node, same -> new ArrayList<>());
                if (sign > 0) {
                    all.add(new Tenant(
                            job, share.whole() ? machine.build(node).cores() : share.cores(), share.whole()));
                } else {
                    all.removeIf(tenant -> tenant.job.equals(job));
                }
            }
        }
    }

    /** Returns the cores that a job may have of an idle node. */
    long whenIdle(Ticket job, int node, boolean whole) {
        Inventory.Build build = machine.build(node);
        long cpus = job.membership().queue().sharing().cpusPerNode();
        return cpus == 0 || whole ? build.cores() : Math.min(build.cores(), cpus / build.threads());
    }

    Window of(Ticket job, long start) {
        return new Window(job, start);
    }

    /** The caps on one job from one start. Jobs that meet the window at any time count as if they did throughout. */
    final class Window {
        private final Ticket job;
        private final long start;
        private final long end;
        private final List<AccessRule.SetAside> reserved;

        /** No cap that has been found is higher for a start before this. */
        long nextChange = Sheet.NEVER;

        /** The rule behind the last cap that left less than a node has. */
        String rule = "";

        private Window(Ticket job, long start) {
            this.job = job;
            this.start = start;
            end = start + job.estimate();
            reserved = !reservesCores
                    ? List.of()
                    : access.setAside(0).stream()
                            .filter(each -> each.cpus() > 0 && each.from() < end && each.to() > start)
                            .toList();
        }

        /** With {@code unshared}, only the cores count that no other job has. */
        long cap(int node, boolean whole, boolean unshared) {
            List<Tenant> others = new ArrayList<>();
            for (Tenant tenant : tenants.getOrDefault(node, List.of())) {
                if (tenant.booking().start() < end && tenant.booking().end() > start) {
                    others.add(tenant);
                    nextChange = Math.min(nextChange, tenant.booking().end());
                }
            }
            Inventory.Build build = machine.build(node);
            boolean isAnothers = others.stream()
                    .anyMatch(other -> !other.job.user().equals(job.user()) && (owns(job) || owns(other.job)));
            long cap = lowered(build.cores(), isAnothers ? 0 : build.cores(), "nodes that other users have");
            if (job.membership().queue().sharing().cpusPerNode() > 0 && !whole) {
                long inQueue = coresOf(
                        others,
                        other -> other.job.membership().queueIndex()
                                == job.membership().queueIndex());
                cap = lowered(cap, whenIdle(job, node, false) - inQueue, "the CPUs that its queue may have of a node");
            }
            if (build.jobsPerCore() > 1) {
                cap = lowered(
                        cap,
                        besideSharers(build.cores(), others, unshared || whole),
                        "cores that have their most jobs");
            }
            return Math.max(0, besideReservations(cap, node, others));
        }

        private long lowered(long cap, long other, String itsRule) {
            rule = other < cap ? itsRule : rule;
            return Math.min(cap, other);
        }

        /** The jobs that share cores lie in as many rows as may have one. A job needs room in a single row. */
        private long besideSharers(long cores, List<Tenant> others, boolean unshared) {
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
            return room - Arrays.stream(rows).min().orElseThrow();
        }

        private long besideReservations(long cap, int node, List<Tenant> others) {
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
