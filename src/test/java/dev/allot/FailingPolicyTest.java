package dev.allot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A policy that throws at any point of any question leaves the scheduler as it was. */
class FailingPolicyTest {
    private static final class Brittle implements MatchPolicy {
        private long callsLeft = Long.MAX_VALUE;

        @Override
        public String name() {
            return "brittle";
        }

        @Override
        public long score(ResourceGraph graph, int vertex, int node) {
            if (callsLeft-- == 0) {
                throw new IllegalStateException("no more");
            }
            return graph.id(vertex);
        }
    }

    static Stream<BiConsumer<Scheduler, Jobspec>> entryPoints() {
        Bounds later = new Bounds(null, 5, 500);
        return Stream.of(
                Scheduler::explain,
                Scheduler::explainBriefly,
                Scheduler::explainInFull,
                Scheduler::allocate,
                Scheduler::allocateOrReserve,
                Scheduler::match,
                Scheduler::matchEarliest,
                Scheduler::matchAnyTime,
                (scheduler, job) -> scheduler.allocateWithin(job, later),
                (scheduler, job) -> scheduler.matchWithout(job, List.of(1L)),
                (scheduler, job) -> scheduler.explainWithout(job, List.of(1L)));
    }

    @ParameterizedTest
    @MethodSource("entryPoints")
    void nothingStaysBehind(BiConsumer<Scheduler, Jobspec> entryPoint) {
        ResourceGraph graph = Scheduler.readGraph(Path.of("graphs/rabbit.json"));
        int failures = 0;
        for (String shape :
                List.of("slot=16/[node;ssd]", "[slot=3{a}/socket/core;slot=15{b}/node]", "slot=4/[core=2;gpu]")) {
            for (int calls = 0; calls < 200; calls += 3) {
                Brittle policy = new Brittle();
                Scheduler scheduler = Scheduler.of(graph, Settings.DEFAULT.withPolicy(policy));
                scheduler.allocate(Machines.job("slot/node").withDuration(100));
                policy.callsLeft = calls;
                if (catchThrowable(() -> entryPoint.accept(scheduler, Machines.job(shape)))
                        instanceof PolicyException) {
                    failures++;
                    assertThat(scheduler.nextJobId()).isEqualTo(2);
                    assertThat(scheduler.match(Machines.job("slot=16/node"))).isInstanceOf(Outcome.Busy.class);
                    assertThat(scheduler
                                    .match(Machines.job("slot=15/[node;ssd]"))
                                    .orElseThrow()
                                    .hosts())
                            .hasToString("hare[1-15]");
                }
            }
        }
        assertThat(failures).isPositive();
    }
}
