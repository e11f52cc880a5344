package dev.allot.queue.slurm;

import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.machine.Inventory;
import java.util.Arrays;
import java.util.stream.Stream;

/** The jobs that run on a node, by when their limits end. Immutable, so the nodes with one history share one. */
final class Tenancy {
    final Inventory.Build build;
    private final Tenant[] tenants;

    // What is free once so many of the first tenants have gone.
    private final int[] cores;
    private final long[] memory;
    private final int[] gpus;

    record Tenant(long job, long end, int cores, long memory, int gpus) {}

    Tenancy(Inventory.Build build, Tenant... tenants) {
        this.build = build;
        this.tenants = tenants;
        cores = new int[tenants.length + 1];
        memory = new long[tenants.length + 1];
        gpus = new int[tenants.length + 1];
        cores[tenants.length] = build.cores();
        memory[tenants.length] = build.memory();
        gpus[tenants.length] = build.gpus();
        for (int i = tenants.length - 1; i >= 0; i--) {
            cores[i] = cores[i + 1] - tenants[i].cores;
            memory[i] = memory[i + 1] - tenants[i].memory;
            gpus[i] = gpus[i + 1] - tenants[i].gpus;
        }
    }

    Tenancy with(Tenant tenant) {
        Tenant[] more = Arrays.copyOf(tenants, tenants.length + 1);
        int at = tenants.length;
        for (; at > 0 && more[at - 1].end > tenant.end; at--) {
            more[at] = more[at - 1];
        }
        more[at] = tenant;
        return new Tenancy(build, more);
    }

    Tenancy without(long job, Tenancy idle) {
        return tenants.length == 1
                ? idle
                : new Tenancy(
                        build,
                        Stream.of(tenants).filter(each -> each.job != job).toArray(Tenant[]::new));
    }

    boolean hasRoom() {
        return cores[0] > 0;
    }

    boolean isIdle() {
        return tenants.length == 0;
    }

    /** Returns the first time at which a core is free. A job past its limit is taken to end in a second. */
    long firstRoom(long now) {
        return hasRoom() ? now : nextEnd(now, now);
    }

    /** Returns when the first tenant to outlast a time leaves, or {@link Long#MAX_VALUE}. */
    long nextEnd(long time, long now) {
        int gone = goneBy(time, now);
        return gone == tenants.length ? Long.MAX_VALUE : Math.max(now + 1, tenants[gone].end);
    }

    /** Returns how many tasks the node can take at a time. */
    int offer(TaskRequest request, long time, long now) {
        int gone = goneBy(time, now);
        return request.offer(build, cores[gone], memory[gone], gpus[gone]);
    }

    private int goneBy(long time, long now) {
        int gone = 0;
        while (time > now && gone < tenants.length && tenants[gone].end <= time) {
            gone++;
        }
        return gone;
    }
}
