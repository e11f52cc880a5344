package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Allocation;
import dev.allot.Machines;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests of two entries that compete, on machines far too large and busy for the brute force. */
class CompetingEntriesTest {
    private static final String[] SMALL_JOBS = {
        "slot/core=4",
        "slot/core=32",
        "slot/core=64",
        "slot/[core=48;gpu=2]",
        "slot/[core=8;gpu]",
        "slot/node",
        "slot/[node;ssd=700]",
        "slot/[node;ssd=6000]"
    };

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"2, lonode, 60", "8, first, 40", "16, hinode, 20"})
    void eachGetsOneVerdictInEitherOrder(int chassis, String policy, int requests) throws IOException {
        Random random = new Random(chassis);
        Scheduler scheduler = busy(machine(chassis), policy, chassis * 24, random);
        int reserved = 0;
        for (int i = 0; i < requests; i++) {
            long start = startInEitherOrder(scheduler, entry("a", chassis, random), entry("b", chassis, random));
            reserved += start > 0 ? 1 : 0;
        }
        assertThat(reserved).isGreaterThan(requests / 2);
    }

    @Test
    void twoKindsOfNodeAndDiskSlotAreDecidedOnABusyExascaleMachine() {
        Scheduler scheduler =
                busy(Scheduler.readGraph(Path.of("graphs/exascale.yaml")), "first", 14_000, new Random(1));
        assertThat(startInEitherOrder(scheduler, "slot=900{a}/[node=2;ssd=700]", "slot=600{b}/[node=4;ssd=9000]"))
                .isPositive();
    }

    /** Also checks that the resources can be booked, and that a second earlier nothing fits. */
    private static long startInEitherOrder(Scheduler scheduler, String one, String other) {
        String shape = "[" + one + ";" + other + "]";
        Outcome outcome = scheduler.matchEarliest(Machines.job(shape));
        Outcome swapped = scheduler.matchEarliest(Machines.job("[" + other + ";" + one + "]"));
        assertThat(scheduler.searchesGivenUp()).as(shape).isZero();
        assertThat(swapped).as(shape).hasSameClassAs(outcome);
        if (!(outcome instanceof Outcome.Granted granted)) {
            return -1;
        }
        Allocation booked = scheduler.rebook(granted.allocation()).orElseThrow();
        scheduler.forget(booked.jobId());
        assertThat(booked.start()).as(shape).isEqualTo(granted.allocation().start());
        assertThat(swapped.orElseThrow().start()).as(shape).isEqualTo(booked.start());
        return booked.start();
    }

    private static String entry(String label, int chassis, Random random) {
        int nodes = 1 + random.nextInt(chassis * 7);
        int few = 1 + random.nextInt(7);
        String slot = "{" + label + "}/";
        return switch (random.nextInt(6)) {
            case 0 -> "slot=" + nodes + slot + "core=" + (8 + 12 * few);
            case 1 -> "slot=" + nodes * 2 + slot + "[core=" + 6 * few + ";gpu=" + (1 + few % 2) + "]";
            case 2 -> "slot=" + nodes + slot + "node";
            case 3 ->
                "slot=" + (1 + nodes / few) + slot + "[node=" + few + ";ssd=" + 700 * (1 + random.nextInt(12)) + "]";
            case 4 -> "chassis=" + (1 + random.nextInt(chassis)) + "/slot=" + few + slot + "node";
            default -> "node=" + nodes + "/slot" + slot + "core=" + 12 * few;
        };
    }

    private static Scheduler busy(ResourceGraph graph, String policy, int jobs, Random random) {
        Scheduler scheduler = Scheduler.of(graph, Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
        List<Jobspec> small = Arrays.stream(SMALL_JOBS).map(Jobspec::ofShape).toList();
        for (int i = 0; i < jobs; i++) {
            scheduler.allocate(small.get(random.nextInt(small.size())).withDuration(random.nextInt(600, 86_400)));
        }
        return scheduler;
    }

    private ResourceGraph machine(int chassis) throws IOException {
        return Scheduler.readGraph(Files.writeString(folder.resolve("machine.yaml"), """
                type: cluster
                with:
                  - type: chassis
                    count: %d
                    with:
                      - {type: ssd, count: 36, size: 793, unit: GiB}
                      - {type: node, count: 16, with: [{type: core, count: 96}, {type: gpu, count: 4}]}
                """.formatted(chassis)));
    }
}
