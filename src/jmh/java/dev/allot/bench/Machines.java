package dev.allot.bench;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The machine that the benchmarks share: racks of 25 nodes, each with two sockets of 16 cores and 2 GPUs. */
final class Machines {
    static final long HOUR = 3600;

    private Machines() {}

    static String descriptor(int nodes) {
        return """
                type: cluster
                with:
                  - type: rack
                    count: %d
                    with:
                      - type: node
                        count: 25
                        with:
                          - {type: socket, count: 2, with: [{type: core, count: 16}, {type: gpu, count: 2}]}
                host_properties:
                  fast: node[0-%d]
                """.formatted(nodes / 25, nodes / 2 - 1);
    }

    static ResourceGraph graph(int nodes) {
        try {
            Path file = Files.writeString(Files.createTempFile("machine", ".yaml"), descriptor(nodes));
            ResourceGraph graph = Scheduler.readGraph(file);
            Files.delete(file);
            return graph;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static Scheduler scheduler(int nodes, String policy) {
        return Scheduler.of(graph(nodes), Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
    }

    static Jobspec job(String shape) {
        return Jobspec.ofShape(shape).withDuration(HOUR);
    }

    /** Fills a share of the nodes, the very ones that the policy prefers, so that a search must get past them all. */
    static void fill(Scheduler scheduler, int nodes, int percent) {
        Jobspec block = job("node=10{x}");
        for (int held = 0; held < nodes / 100 * percent; held += 10) {
            scheduler.allocate(block).orElseThrow();
        }
    }

    /** Fills the machine with jobs of 8 cores, then cancels a random half of them. */
    static void fragment(Scheduler scheduler) {
        Jobspec quarter = job("node/slot/core=8");
        List<Long> jobs = new ArrayList<>();
        while (scheduler.allocate(quarter) instanceof Outcome.Granted granted) {
            jobs.add(granted.allocation().jobId());
        }
        Random random = new Random(1);
        for (long job : jobs) {
            if (random.nextBoolean()) {
                scheduler.forget(job);
            }
        }
    }

    /** Books a request, which must fit, and frees it again. */
    static Allocation matchAndCancel(Scheduler scheduler, Jobspec jobspec) {
        Allocation allocation = scheduler.allocate(jobspec).orElseThrow();
        scheduler.forget(allocation.jobId());
        return allocation;
    }
}
