package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing that happens later changes an earlier start, and an event that changes nothing moves nothing. */
class CausalityPropertyTest {
    private static final int SEEDS = Integer.getInteger("allot.fuzz", 12);
    private static final int JOBS = 60;
    private static final String NODES = "nodes: {\"n[1-6]\": {cores: 4, memory: 8}}\n";
    private static final List<String> RULES = List.of(
            "",
            "priority: {age: 100, max_age: 10m, fair_share: 100, period: 1m}\njobs: {overrun: 50}",
            "qos: {normal: {limits: {user: {jobs: 3}}}, urgent: {preempts: [normal]}}\npreemption: {by: qos}");
    private static final List<List<String>> FORMS = List.of(
            List.of("slot=%d/node"),
            List.of("slot=1%d/core"),
            List.of("slot=%d/node", "node=%d/slot/[core=2;memory=3{-x}]"));
    private static final List<String> EVENTS = List.of(
            "{'submit': %d, 'run': 50, 'shape': 'node=2/slot/core=3'}",
            "{'submit': %d, 'run': 50, 'shape': 'slot/node', 'qos': 'urgent', 'priority': 9}",
            "{'submit': %d, 'run': 50, 'shape': 'slot/node', 'array': 'a', 'array_limit': 1, 'dependency': 'afterany:1'}",
            "{'submit': %1$d, 'run': 5, 'shape': 'slot/node', 'group': 'g'}\n{'submit': %1$d, 'run': 5, 'shape': 'slot/core', 'group': 'g'}",
            "{'at': %d, 'down': 'n1'}");
    private static final List<String> IDLE_EVENTS =
            List.of("{'at': %d, 'up': 'n1'}", "{'at': %1$d, 'down': 'n2'}\n{'at': %1$d, 'up': 'n2'}");

    private static final String UNSATISFIABLE = "{'submit': %d, 'run': 50, 'shape': 'slot=99/node'}";

    static List<String> queues() {
        return QueuePolicy.names();
    }

    @ParameterizedTest
    @MethodSource("queues")
    void theFutureLeavesThePastAlone(String queue) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            String rules = RULES.get(random.nextInt(RULES.size()));
            String match = List.of("first", "lonode", "pack").get(random.nextInt(3));
            String jobs = jobs(random);
            Map<String, Long> plain = firstStarts(rules, jobs, queue, match);
            int time = 100 + random.nextInt(1500);
            String about = "seed " + seed + ": ";

            for (String event : EVENTS) {
                Map<String, Long> starts = firstStarts(rules, jobs + event.formatted(time), queue, match);
                assertThat(before(time, starts)).as(about + event).isEqualTo(before(time, plain));
            }
            for (String event : IDLE_EVENTS) {
                assertThat(firstStarts(rules, jobs + event.formatted(time), queue, match))
                        .as(about + event)
                        .isEqualTo(plain);
            }
            // Any event renews the lease of a job that has overrun.
            if (!rules.contains("overrun")) {
                assertThat(firstStarts(rules, jobs + UNSATISFIABLE.formatted(time), queue, match))
                        .as(about + "a job that is rejected")
                        .isEqualTo(plain);
            }
            assertThat(firstStarts(rules + "\nreservations: [{name: r, nodes: n1, from: 300d}]", jobs, queue, match))
                    .as(about + "a later advance reservation")
                    .isEqualTo(plain);
        }
    }

    private static String jobs(Random random) {
        List<String> forms = FORMS.get(random.nextInt(FORMS.size()));
        StringBuilder lines = new StringBuilder();
        for (int id = 0, submit = 0; id < JOBS; id++, submit += random.nextInt(40)) {
            int run = 10 + random.nextInt(200);
            lines.append("{'id': '%d', 'user': 'u%d', 'submit': %d, 'run': %d, 'estimate': %d, 'shape': '%s'}\n"
                    .formatted(
                            id,
                            random.nextInt(3),
                            submit,
                            run,
                            Math.max(1, run - 20 + random.nextInt(300)),
                            forms.get(random.nextInt(forms.size())).formatted(1 + random.nextInt(4))));
        }
        return lines.toString();
    }

    /** The first start of each job that ran. */
    private static Map<String, Long> firstStarts(String rules, String lines, String queue, String match) {
        Site site = Sites.of(NODES + rules);
        Machine machine = Sites.machine(site);
        Trace trace = Sites.trace(lines.replace('\'', '"'), rules.isEmpty() ? Site.NONE : site, machine);
        Schedule schedule = Replays.run(
                machine, trace, Replays.scenario(match, QueuePolicy.named(queue), Reservations.AUTO, Replays.ALL));
        Map<String, Long> starts = new TreeMap<>();
        schedule.jobs().stream()
                .filter(JobRecord::ran)
                .forEach(job -> starts.put(job.job().id(), job.start()));
        schedule.earlierRuns().forEach(run -> starts.merge(run.job().id(), run.start(), Math::min));
        return starts;
    }

    private static Map<String, Long> before(long time, Map<String, Long> starts) {
        Map<String, Long> earlier = new TreeMap<>(starts);
        earlier.values().removeIf(start -> start >= time);
        return earlier;
    }
}
