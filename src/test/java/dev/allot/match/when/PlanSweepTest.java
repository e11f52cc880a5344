package dev.allot.match.when;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.calendar.Plan;
import dev.allot.calendar.Sheet;
import dev.allot.match.Workbench;
import dev.allot.match.need.NodeShare;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** Holds both sweeps of a plan, which go on while closures and jobs are added, to a look at every node in every second. */
class PlanSweepTest {
    private static final int NODES = 16;
    private static final int HORIZON = 400;

    private final Workbench bench = new Workbench("lonode");
    private final Plan plan = new Plan(bench.calendar);
    private final NodeShare share = bench.group("node/slot/core=9").needs[0].share();
    private final Openings openings = bench.orders.openings().of(share, 1);
    private final BitSet[] closed = Stream.generate(BitSet::new).limit(NODES).toArray(BitSet[]::new);
    private final long[] busyUntil = new long[NODES];

    @RepeatedTest(200)
    void findsTheFirstStartAndAllItsNodes(RepetitionInfo repetition) {
        Random random = new Random(repetition.getCurrentRepetition() * 7919L);
        for (int node = 0; node < NODES; node += 1 + random.nextInt(2)) {
            occupy(node, 1 + random.nextInt(60));
        }
        int nodes = 1 + random.nextInt(6);
        long duration = 1 + random.nextInt(50);
        closeSome(random, random.nextInt(60));
        List<NodeStarts> sweeps = List.of(
                StartTimes.ofNodes(plan.runs(), share, openings, bench.anyNode(), nodes, nodes, duration),
                new MaskedOpenings(plan, share, openings, bench.anyNode(), nodes, nodes, duration));

        for (long from = 0; from <= HORIZON; ) {
            long until = from + random.nextInt(40);
            long start = firstStart(from, until, nodes, duration);
            for (NodeStarts times : sweeps) {
                assertThat(times.firstFrom(from, until)).isEqualTo(start);
                if (start == Sheet.NEVER) {
                    assertThat(times.nextChange()).isLessThanOrEqualTo(firstStart(from, 2 * HORIZON, nodes, duration));
                } else {
                    BitSet givers = new BitSet();
                    times.forEachGiver((first, end, each) -> givers.set(first, end));
                    assertThat(givers).isEqualTo(free(start, duration));
                }
            }
            from = Math.min(start, until) + 1;
            closeSome(random, random.nextInt(3));
            int node = random.nextInt(NODES);
            if (busyUntil[node] == 0) {
                occupy(node, 1 + random.nextInt(HORIZON));
            }
        }
    }

    private void occupy(int node, long end) {
        busyUntil[node] = end;
        plan.follow(bench.hold(0, end, "chassis" + node / 4 + "/hare" + node + "/socket0"));
    }

    private void closeSome(Random random, int closures) {
        for (int i = 0; i < closures; i++) {
            BitSet nodes = new BitSet();
            random.ints(1 + random.nextInt(3), 0, NODES).forEach(nodes::set);
            long from = random.nextInt(HORIZON / 2);
            long to = from + 1 + random.nextInt(60);
            plan.close(nodes, from, to);
            nodes.stream().forEach(node -> closed[node].set((int) from, (int) to));
        }
    }

    private long firstStart(long from, long until, int nodes, long duration) {
        return LongStream.rangeClosed(from, until)
                .filter(start -> free(start, duration).cardinality() >= nodes)
                .findFirst()
                .orElse(Sheet.NEVER);
    }

    private BitSet free(long start, long duration) {
        BitSet free = new BitSet();
        IntStream.range(0, NODES)
                .filter(node -> busyUntil[node] <= start
                        && closed[node]
                                .get((int) start, (int) (start + duration))
                                .isEmpty())
                .forEach(free::set);
        return free;
    }
}
