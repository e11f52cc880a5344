package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.plan.Reservations;
import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Closure;
import dev.allot.site.Limits;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random sites and jobs. {@code -Dallot.sites=N} sets how many. */
class SitePropertiesTest {
    private static final int MEMORY = 8;
    private static final int CORES = 4;
    private static final List<String> QUEUES =
            List.of("fcfs", "easy", "hybrid", "conservative", "conservative-compress", "slurm");
    private static final List<String> MATCHES = List.of("slurm", "first", "lonode", "pack");

    /** Here jobs could preempt by turns for ever: two that a limit holds, and one from each of its queues. */
    private static final int[] PREEMPTING_BY_TURNS = {1021, 2347};

    static IntStream seeds() {
        return IntStream.concat(
                IntStream.rangeClosed(1, Integer.getInteger("allot.sites", 60)), IntStream.of(PREEMPTING_BY_TURNS));
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Site site(Random random) {
        return Sites.of("""
                nodes: {"n[1-6]": {cores: 4, memory: 8}, "n[7-8]": {cores: 4, memory: 8, gpus: 2, weight: 2}}
                switches: %s
                queues: {a: {nodes: "n[1-5]"}, b: {nodes: "n[%d-8]", tier: %d}}
                default_queue: a
                priority: {age: 100, max_age: 10m, fair_share: %d, size: 50, period: 1m, half_life: 10m}
                qos:
                  normal: {limits: {user: {jobs: %d}}}
                  capped: {limits: {total: {cpu: %d, node: 4}}, preempts: [normal]}
                accounts: {top: {limits: {total: {jobs: %d}}}, x: {parent: top}, y: {parent: top}, z: {}}
                preemption: {by: %s, mode: %s, exit: %d}
                jobs: {requeue_delay: %d}
                backfill: {interval: 20, resolution: %d, window: %s, depth_per_user: %d}
                reservations: %s
                outages: [{nodes: n3, from: 300, to: 500}, {nodes: n3, from: 400, to: 700}]
                """.formatted(
                        oneOf(random, "{}", "{s1: {nodes: \"n[1-4]\"}, s2: {nodes: \"n[5-8]\"}}"),
                        4 + random.nextInt(3),
                        1 + random.nextInt(2),
                        random.nextInt(300),
                        2 + random.nextInt(5),
                        12 + random.nextInt(8),
                        3 + random.nextInt(8),
                        oneOf(random, "none", "none", "queue", "qos"),
                        oneOf(random, "requeue", "cancel"),
                        random.nextInt(4),
                        20 * random.nextInt(2),
                        1 + random.nextInt(60),
                        oneOf(random, "5m", "1d"),
                        3 + random.nextInt(20),
                        oneOf(random, "[]", "[{name: r, nodes: \"n[4-5]\", from: 600, to: 900}]")));
    }

    private static String jobs(Random random) {
        StringBuilder lines = new StringBuilder();
        int submit = 0;
        for (int id = 0; id < 70; ) {
            submit += random.nextInt(30);
            int kind = random.nextInt(12);
            String shared = ", \"user\": \"u%d\", \"account\": \"%s\", \"qos\": \"%s\", \"queue\": %s"
                    .formatted(
                            random.nextInt(4),
                            oneOf(random, "x", "y", "z"),
                            oneOf(random, "normal", "normal", "capped"),
                            oneOf(random, "\"a\"", "\"b\"", "[\"a\", \"b\"]"));
            shared += switch (kind) {
                case 0 -> ", \"array\": \"A" + id + "\", \"array_limit\": 2";
                case 1 -> ", \"group\": \"G" + id + "\"";
                case 2, 3 ->
                    id == 0
                            ? ""
                            : ", \"dependency\": \"" + oneOf(random, "afterok", "afterany", "after") + ":"
                                    + random.nextInt(id) + "\"";
                case 4 -> ", \"begin\": " + (submit + random.nextInt(200));
                case 5 -> ", \"cancel\": " + (submit + random.nextInt(200));
                case 6 -> ", \"reservation\": \"r\"";
                default -> "";
            };
            for (int copy = kind == 0 ? 5 : kind == 1 ? 2 : 1; copy > 0; copy--) {
                int run = 5 + random.nextInt(150);
                int nodes = kind == 1 ? 1 : 1 + random.nextInt(3);
                String shape = oneOf(
                        random,
                        "slot=%d/node",
                        "node=%d/slot/core=2",
                        "node=%d/slot/[core;memory=3{-x}]",
                        "node=%d/socket/slot/core=3");
                lines.append(
                        "{\"id\": \"%d\", \"submit\": %d, \"run\": %d, \"estimate\": %d, \"fails\": %b, \"shape\": \"%s\"%s}\n"
                                .formatted(
                                        id++,
                                        submit,
                                        run,
                                        run + random.nextInt(3) * 100,
                                        random.nextInt(8) == 0,
                                        shape.formatted(nodes),
                                        shared));
            }
        }
        return lines.toString();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noRuleIsBrokenAndNothingIsHeldTwice(int seed) {
        Random random = new Random(seed);
        Site site = site(random);
        Machine machine = Sites.machine(site);
        Trace trace = Sites.trace(jobs(random), site, machine);
        for (String queue : QUEUES) {
            String match = MATCHES.get(random.nextInt(MATCHES.size()));
            Schedule schedule = Replays.run(
                    machine, trace, Replays.scenario(match, QueuePolicy.named(queue), Reservations.AUTO, Replays.ALL));
            List<JobRecord> ran =
                    schedule.jobs().stream().filter(JobRecord::ran).toList();

            assertThat(ran).as(queue).hasSizeGreaterThan(35);
            assertThat(schedule.jobs().stream()
                            .map(JobRecord::reason)
                            .filter(reason -> reason.startsWith("still waiting")))
                    .as(queue)
                    .isEmpty();
            for (JobRecord job : ran) {
                String what = queue + ", " + match + ", job " + job.job().id();
                List<JobRecord> beside = ran.stream()
                        .filter(other -> other.start() <= job.start() && job.start() < other.end())
                        .toList();
                checkLimits(job, beside, site, machine, what);
                checkNodes(job, beside, site, machine, what);
                checkWaits(job, schedule.jobs(), what);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void puttingReservationsOffChangesNoStart(int seed) {
        Random random = new Random(-seed);
        Site site = site(random);
        Machine machine = Sites.machine(site);
        Trace trace = Sites.trace(jobs(random), site, machine);
        Function<Boolean, List<String>> placements = shortcuts -> Replays.run(
                        machine,
                        trace,
                        Replays.scenario("slurm", new SlurmPolicy(shortcuts), Reservations.AUTO, Replays.ALL))
                .jobs()
                .stream()
                .map(job -> job.start() + " " + job.placement().hosts())
                .toList();

        assertThat(placements.apply(true)).isEqualTo(placements.apply(false));
    }

    private static void checkLimits(JobRecord job, List<JobRecord> beside, Site site, Machine machine, String what) {
        Function<Predicate<TraceJob>, List<JobRecord>> among =
                test -> beside.stream().filter(other -> test.test(other.job())).toList();
        List<JobRecord> capped = among.apply(other -> other.terms().qos().equals("capped"));
        int cores = machine.meteredTypes().indexOf("core");

        assertThat((long) among.apply(other -> other.terms().qos().equals("normal")
                                && other.user().equals(job.job().user()))
                        .size())
                .as(what)
                .isLessThanOrEqualTo(
                        site.qos("normal").limits().amounts(Limits.Scope.USER).get("jobs"));
        assertThat((long) among.apply(other -> !other.terms().account().equals("z"))
                        .size())
                .as(what)
                .isLessThanOrEqualTo(site.accounts()
                        .get("top")
                        .standing()
                        .limits()
                        .amounts(Limits.Scope.TOTAL)
                        .get("jobs"));
        assertThat(capped.stream()
                        .mapToLong(other -> other.placement().amount(cores))
                        .sum())
                .as(what)
                .isLessThanOrEqualTo(
                        site.qos("capped").limits().amounts(Limits.Scope.TOTAL).get("cpu"));
        assertThat(capped.stream().flatMap(other -> hostsOf(other).stream()).distinct())
                .as(what)
                .hasSizeLessThanOrEqualTo(4);
        assertThat(among.apply(other -> !other.terms().array().isEmpty()
                        && other.terms().array().equals(job.job().terms().array())))
                .as(what)
                .hasSizeLessThanOrEqualTo(2);
    }

    private static void checkNodes(JobRecord job, List<JobRecord> beside, Site site, Machine machine, String what) {
        JobTerms terms = job.job().terms();
        for (String host : hostsOf(job)) {
            List<JobRecord> sharing = beside.stream()
                    .filter(other -> hostsOf(other).contains(host))
                    .toList();
            Map.of("core", CORES, "memory", MEMORY)
                    .forEach((type, most) -> assertThat(sharing.stream()
                                    .mapToLong(other -> other.placement()
                                                    .amount(machine.meteredTypes()
                                                            .indexOf(type))
                                            / other.placement().nodes())
                                    .sum())
                            .as(what)
                            .isLessThanOrEqualTo(most));
            assertThat(host.equals("n3") && job.start() >= 300 && job.start() < 700)
                    .as(what)
                    .isFalse();
            for (Closure reservation : site.reservations()) {
                boolean isOwn = terms.reservation().equals("r") && job.start() < reservation.to();
                boolean overlaps = job.start() < reservation.to()
                        && job.start() + job.job().estimate() > reservation.from();
                assertThat(
                                isOwn
                                        ? job.start() >= reservation.from()
                                                && reservation.hosts().contains(host)
                                        : !(overlaps && reservation.hosts().contains(host)))
                        .as(what)
                        .isTrue();
            }
        }
        assertThat(terms.queues())
                .as(what)
                .anyMatch(queue -> hostsOf(job).stream()
                        .allMatch(host -> site.queue(queue).nodes().matches(host, 0, Map.of())));
    }

    private static void checkWaits(JobRecord job, List<JobRecord> all, String what) {
        JobTerms terms = job.job().terms();
        assertThat(job.start())
                .as(what)
                .isGreaterThanOrEqualTo(Math.max(job.job().submit(), terms.begin()));
        for (Dependency dependency : terms.dependencies()) {
            JobRecord parent = all.stream()
                    .filter(other -> other.job().id().equals(dependency.job()))
                    .findFirst()
                    .orElseThrow();
            if (dependency.kind() == Dependency.Kind.AFTEROK) {
                assertThat(parent.ran()
                                && !parent.job().course().fails()
                                && parent.runTime() == parent.job().runTime())
                        .as(what)
                        .isTrue();
            }
            if (parent.ran()
                    && (dependency.kind() != Dependency.Kind.AFTER
                            || !parent.reason().startsWith("preempted"))) {
                assertThat(job.start())
                        .as(what)
                        .isGreaterThanOrEqualTo(
                                dependency.kind() == Dependency.Kind.AFTER ? parent.start() : parent.end());
            }
        }
        assertThat(all)
                .as(what)
                .filteredOn(other ->
                        !terms.group().isEmpty() && other.job().terms().group().equals(terms.group()))
                // A part that had ended when the others were preempted does not run again.
                .allMatch(other -> other.start() == job.start()
                        || Stream.of(job, other)
                                .anyMatch(part -> part.reason().startsWith("preempted") || part.cancelled()));
    }

    private static List<String> hostsOf(JobRecord job) {
        List<String> hosts = new ArrayList<>();
        job.placement().hosts().forEach(hosts::add);
        return hosts;
    }
}
