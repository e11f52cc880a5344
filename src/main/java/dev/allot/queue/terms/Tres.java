package dev.allot.queue.terms;

import dev.allot.engine.Footprint;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Priorities;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job's trackable resources (Slurm's TRES), as limits and bills count them.
 *
 * @param cpus threads, if the cores have several
 * @param memory in MiB
 * @param gpuType empty if unknown
 */
public record Tres(long cpus, long memory, long nodes, long gpus, String gpuType) {
    /** Returns the least that a request can be given. */
    public static Tres leastOf(Jobspec jobspec, Inventory machine) {
        long nodes = Math.max(1, total(jobspec.resources(), "node", Resource::count));
        long memory = total(
                jobspec.resources(), "memory", entry -> Count.of(Math.max(1, TaskRequests.mebibytes(entry, machine))));
        long cores = total(jobspec.resources(), "core", Resource::count);
        return new Tres(Math.max(nodes, cores), memory, nodes, total(jobspec.resources(), "gpu", Resource::count), "");
    }

    /** Adds up what a job holds. One on whole nodes is charged only the memory that it asks for, if it asks for any. */
    public static Tres of(Footprint held, Inventory machine, @Nullable TaskRequest asked) {
        long cpus = 0;
        long memory = 0;
        long nodes = 0;
        long gpus = 0;
        String gpuType = "";
        for (Footprint.Share share : held.shares()) {
            Inventory.Build build = machine.build(share.first());
            int cores = share.whole() ? build.cores() : (int) share.cores();
            long mebibytes = share.whole() ? build.memory() : machine.mebibytes(share.memory());
            long ownGpus = share.whole() ? build.gpus() : share.gpus();
            long wanted = asked != null && asked.exclusive() ? asked.memoryOn(build, cores) : 0;
            cpus += (long) share.nodes() * cores * build.threads();
            memory += share.nodes() * (wanted > 0 ? Math.min(wanted, mebibytes) : mebibytes);
            nodes += share.nodes();
            gpus += share.nodes() * ownGpus;
            gpuType = gpuType.isEmpty() && ownGpus > 0 ? build.gpuType() : gpuType;
        }
        return new Tres(cpus, memory, nodes, gpus, gpuType);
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
            case Limits.JOBS -> 1;
            case Limits.CPU -> cpus;
            case Limits.MEMORY -> memory;
            case Limits.NODE -> nodes;
            case Limits.GPU -> gpus;
            default -> gpus > 0 && resource.equalsIgnoreCase(Limits.gpuOfType(gpuType)) ? gpus : 0;
        };
    }

    /** Returns what it costs a second: the sum of the weighted amounts, or the {@code largest}. */
    private double bill(Map<String, Double> weights, boolean largest) {
        double bill = weights.isEmpty() ? cpus : 0;
        for (Map.Entry<String, Double> weight : weights.entrySet()) {
            double cost = weight.getValue() * of(weight.getKey());
            bill = largest ? Math.max(bill, cost) : bill + cost;
        }
        return bill;
    }
}
