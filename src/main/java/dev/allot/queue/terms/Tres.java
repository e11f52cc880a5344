package dev.allot.queue.terms;

import dev.allot.engine.Footprint;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Priorities;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job's trackable resources (Slurm's TRES), as limits and bills count them.
 *
 * @param cpus threads, if the cores have several
 * @param memory in MiB
 * @param counts its generic resources, in all and by model, and its licences, by their names in lower case
 */
public record Tres(long cpus, long memory, long nodes, Map<String, Long> counts) {
    /** Adds to the count of a resource, and to that of its kind if it is of one model. */
    public static void count(String name, long amount, Map<String, Long> counts) {
        counts.merge(name.toLowerCase(Locale.ROOT), amount, Long::sum);
        if (Gres.isOne(name) && !name.equals(Gres.kindOf(name))) {
            counts.merge(Gres.kindOf(name), amount, Long::sum);
        }
    }

    public long gpus() {
        return of(Gres.GPU);
    }

    public Tres withLicences(Map<String, Long> licences) {
        if (licences.isEmpty()) {
            return this;
        }
        Map<String, Long> all = new HashMap<>(counts);
        all.putAll(licences);
        return new Tres(cpus, memory, nodes, all);
    }

    /** Returns the least that a request can be given. */
    public static Tres leastOf(Jobspec jobspec, Inventory machine) {
        long nodes = Math.max(1, total(jobspec.resources(), "node", Resource::count));
        long memory = total(
                jobspec.resources(), "memory", entry -> Count.of(Math.max(1, TaskRequests.mebibytes(entry, machine))));
        long cores = total(jobspec.resources(), "core", Resource::count);
        Map<String, Long> counts = new HashMap<>();
        countDevices(jobspec.resources(), 1, "", counts);
        return new Tres(Math.max(nodes, cores), memory, nodes, counts);
    }

    private static void countDevices(List<Resource> entries, double times, String above, Map<String, Long> counts) {
        for (Resource entry : entries) {
            double amount = Math.min(1e15, times * entry.count().min());
            boolean isOnTheWay =
                    !entry.with().isEmpty() && (entry.type().contains(":") || Boolean.FALSE.equals(entry.exclusive()));
            if (Gres.isOne(entry.type()) && !isOnTheWay) {
                count(Gres.kindOf(above).equals(entry.type()) ? above : entry.type(), (long) amount, counts);
            } else {
                countDevices(entry.with(), amount, entry.type(), counts);
            }
        }
    }

    /** Adds up what a job holds. One on whole nodes is charged only the memory that it asks for, if it asks for any. */
    public static Tres of(Footprint held, Inventory machine, @Nullable TaskRequest asked) {
        long cpus = 0;
        long memory = 0;
        long nodes = 0;
        Map<String, Long> counts = new HashMap<>();
        held.forEachDevice((name, amount) -> count(name, amount, counts));
        // The shares have all GPUs. Those that lie in no vertex of their model are of their node's.
        counts.remove(Gres.GPU);
        for (Footprint.Share share : held.shares()) {
            Inventory.Build build = machine.build(share.first());
            int cores = share.whole() ? build.cores() : (int) share.cores();
            long mebibytes = share.whole() ? build.memory() : machine.mebibytes(share.memory());

            long wanted = asked != null && asked.exclusive() ? asked.memoryOn(build, cores) : 0;
            cpus += (long) share.nodes() * cores * build.threads();
            memory += share.nodes() * (wanted > 0 ? Math.min(wanted, mebibytes) : mebibytes);
            nodes += share.nodes();
            for (Map.Entry<String, Long> gres : build.gres().entrySet()) {
                String kind = Gres.kindOf(gres.getKey());
                boolean isEveryGpu = gres.getKey().equals(Gres.GPU)
                        || (kind.equals(Gres.GPU) && machine.graph().typeNamed(gres.getKey()) < 0);
                long each = share.whole() ? gres.getValue() : isEveryGpu ? share.gpus() : 0;
                if (each > 0 && !Gres.isShareOfGpu(kind)) {
                    counts.merge(gres.getKey(), share.nodes() * each, Long::sum);
                }
            }
        }
        return new Tres(cpus, memory, nodes, counts);
    }

    private static long total(List<Resource> entries, String type, Function<Resource, Count> amount) {
        double total = 0;
        for (Resource entry : entries) {
            total += entry.type().equals(type)
                    ? amount.apply(entry).min()
                    : (double) entry.count().min() * total(entry.with(), type, amount);
        }
        return (long) Math.min(total, 1e15);
    }

    /** Returns the amount of a resource that {@link Limits} names, other than time, for a job in a queue. */
    public double counted(String resource, Partition queue, Priorities settings) {
        return resource.equals(Limits.BILLING) ? bill(queue.billing(), settings.billsLargest()) : of(resource);
    }

    private long of(String resource) {
        return switch (resource) {
            case Limits.JOBS, Limits.SUBMITTED -> 1;
            case Limits.CPU -> cpus;
            case Limits.MEMORY -> memory;
            case Limits.NODE -> nodes;
            default -> counts.getOrDefault(resource.toLowerCase(Locale.ROOT), 0L);
        };
    }

    /** Returns what it costs a second: the sum of the weighted amounts, or of its licences and the {@code largest} other. */
    private double bill(Map<String, Double> weights, boolean largest) {
        double bill = weights.isEmpty() ? cpus : 0;
        double licences = 0;
        for (Map.Entry<String, Double> weight : weights.entrySet()) {
            double cost = weight.getValue() * of(weight.getKey());
            if (weight.getKey().startsWith(Gres.LICENCE)) {
                licences += cost;
            } else {
                bill = largest ? Math.max(bill, cost) : bill + cost;
            }
        }
        return bill + licences;
    }
}
