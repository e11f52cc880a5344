package dev.allot.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Machines;
import dev.allot.engine.Engine;
import dev.allot.engine.EngineOptions;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.PruneFilters;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no budget, a request is undecided where neither the policy's first choices nor counts by node settle it. */
class UndecidedJobTest {
    private static final String HARD = "[socket=10/slot{a}/core=5;node=8/socket/slot{b}/core=4]";

    private final List<String> undecided = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"easy", "hybrid", "conservative", "conservative-compress"})
    void itKeepsItsProtection(String policy) {
        MatchRules rules = new MatchRules(
                new CheckedPolicy(MatchPolicy.named("lonode")), false, false, true, new PruneFilters(""), 0);
        Engine engine = Engine.of(Machines.RABBIT, EngineOptions.DEFAULT.withRules(rules), 0);
        MatchMeter meter = new MatchMeter() {
            @Override
            public void jobUndecided() {
                undecided.add(policy);
            }
        };
        QueueSettings settings = new QueueSettings(
                QueuePolicy.named(policy), PassTiming.EVENT, 100, 1, QueueRules.PLAIN, Reservations.PINNED);
        Dispatcher queue = new Dispatcher(engine, settings, meter);
        Ticket running = queue.submitted(job("running", "node=16/slot/core=6", 100));
        Ticket head = queue.submitted(job("head", HARD, 100));
        queue.submitted(job("long", "node=16/slot/core=10", 1000));
        Ticket brief = queue.submitted(job("short", "node=16/slot/core=10", 100));

        assertThat(started(queue)).containsExactly("running", "short");
        assertThat(undecided).hasSize(1);
        assertThat(queue.forecast(9)).containsEntry(head, 100L);
        queue.released(running);
        queue.released(brief);
        queue.timePassed(100);
        queue.ended(running, Ending.COMPLETED);
        assertThat(started(queue)).containsExactly("head");
    }

    private static Submission job(String id, String shape, long estimate) {
        return new Submission(id, 0, estimate, new RequestKind(Jobspec.ofShape(shape)));
    }

    private static List<String> started(Dispatcher queue) {
        return queue.caughtUp().stream().map(decision -> decision.job().id()).toList();
    }
}
