package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.emit.Format;
import dev.allot.engine.Grant;
import dev.allot.io.Document;
import dev.allot.notation.IdSet;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.Traces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random traces on random heterogeneous machines. {@code -Dallot.fuzz=N} sets the number for each queue policy. */
class SafetyPropertiesTest {
    private static final int SEEDS = Integer.getInteger("allot.fuzz", 12);
    private static final List<String> MATCH_POLICIES = List.of("first", "low", "hinode", "lonodex");
    private static final List<String> SHAPES = List.of(
            "slot=N/node",
            "slot=N/core",
            "slot=N/core=2",
            "slot=N/[core;gpu]",
            "slot=N/[node;ssd]",
            "slot=N/ssd",
            "node=N/slot/core=3",
            "slot/rack",
            "slot=N/node/gpu");

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "hybrid", "conservative", "conservative-compress"})
    void nothingIsHeldTwiceAndNoJobStartsOnADownNode(String queue) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Machine machine = Replays.heterogeneous(random);
            Trace trace = Traces.of(randomJobs(random) + """
                    {"at": 30, "down": "/cluster0/rack1/node2"}
                    {"at": 90, "up": "/cluster0/rack1/node2"}
                    """);
            Witness witness = new Witness(queue, "seed " + seed);

            List<JobRecord> ran = witness.watch(machine, trace, random);

            witness.assertDisjoint(witness.started, true);
            for (JobRecord job : ran) {
                assertThat(job.waited()).isNotNegative();
                assertThat(job.start() >= 30
                                && job.start() < 90
                                && job.placement().hosts().contains("node2"))
                        .as("seed %d, job %s", seed, job.job().id())
                        .isFalse();
                assertWithinTotals(machine, ran, job.start());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "hybrid", "conservative", "conservative-compress"})
    void backfillingNeverDelaysAProtectedJob(String queue) {
        long backfilled = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Witness witness = new Witness(queue, "seed " + seed);

            List<JobRecord> ran = witness.watch(Replays.heterogeneous(random), Traces.of(randomJobs(random)), random);

            assertThat(witness.promises).isNotEmpty();
            witness.promises.forEach(
                    (job, promise) -> assertThat(witness.started.get(job).start())
                            .as("%s, job %s", witness.label, job.id())
                            .isBetween(0L, promise));
            backfilled += ran.stream().filter(JobRecord::backfilled).count();
        }
        assertThat(backfilled).isGreaterThan(SEEDS);
    }

    /** R does not name a rack's ssds, so every type is also checked by amount. */
    private static void assertWithinTotals(Machine machine, List<JobRecord> ran, long time) {
        for (int type = 0; type < machine.meteredTypes().size(); type++) {
            long held = 0;
            for (JobRecord job : ran) {
                held += job.start() <= time && time < job.end()
                        ? job.placement().amount(type)
                        : 0;
            }
            assertThat(held)
                    .isLessThanOrEqualTo(machine.total(machine.meteredTypes().get(type)));
        }
    }

    private static String randomJobs(Random random) {
        StringBuilder jobs = new StringBuilder();
        for (int id = 0, submit = 0; id < 40; id++, submit += random.nextInt(5)) {
            int estimate = 1 + random.nextInt(30);
            int run = random.nextBoolean() ? estimate : 1 + random.nextInt(estimate);
            String shape = SHAPES.get(random.nextInt(SHAPES.size())).replace("N", "" + (1 + random.nextInt(4)));
            String constraint = random.nextInt(5) == 0 ? ", \"constraints\": \"fast\"" : "";
            jobs.append("{\"submit\": " + submit + ", \"run\": " + run + ", \"estimate\": " + estimate
                    + ", \"shape\": \"" + shape + "\"" + constraint + "}\n");
        }
        return jobs.toString();
    }

    /** Stands between the simulator and a policy, noting what each job is promised and given. */
    private static final class Witness implements QueuePolicy {
        private final QueuePolicy policy;
        private final String label;
        private final Set<Ticket> seen = new LinkedHashSet<>();
        private final Map<Ticket, Grant> started = new HashMap<>();
        private final Map<Ticket, Long> promises = new HashMap<>();
        private final Map<Grant, Set<String>> holdings = new IdentityHashMap<>();

        private List<JobRecord> records = List.of();

        Witness(String queue, String label) {
            this.policy = QueuePolicy.named(queue);
            this.label = label;
        }

        /** Simulates, and returns the jobs that ran, which must be all that were not unsatisfiable. */
        List<JobRecord> watch(Machine machine, Trace trace, Random random) {
            String match = MATCH_POLICIES.get(random.nextInt(MATCH_POLICIES.size()));
            Scenario scenario = Replays.scenario(match, this, Reservations.AUTO, Replays.ALL);
            List<JobRecord> jobs = Simulation.run(
                            machine, Replay.of(trace), scenario, new Recording(true, false, this::noteStarts))
                    .jobs();
            assertThat(jobs).as(label).allMatch(job -> job.ran() || job.reason().startsWith("unsatisfiable"));
            List<JobRecord> ran = jobs.stream().filter(JobRecord::ran).toList();
            assertThat(started).hasSameSizeAs(ran);
            records = jobs;
            return ran;
        }

        private void noteStarts() {
            seen.stream().filter(Ticket::hasStarted).forEach(job -> started.putIfAbsent(job, job.grant()));
        }

        @Override
        public String name() {
            return policy.name();
        }

        @Override
        public PassTiming timing() {
            return policy.timing();
        }

        @Override
        public void pass(JobQueue queue) {
            for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
                seen.add((Ticket) job);
            }
            boolean lasting = name().endsWith("compress");
            if (!lasting) {
                // What the head could get is worked out here, before the policy has had a chance to backfill.
                queue.dropReservations();
                QueuePolicy.named("fcfs").pass(queue);
                if (queue.first() instanceof Ticket head && queue.reserve(head)) {
                    promises.merge(head, head.reservedStart(), Math::min);
                }
                queue.dropReservations();
            }
            policy.pass(queue);
            Map<Ticket, Grant> booked = new HashMap<>();
            for (Ticket job : seen) {
                if (job.grant() != null) {
                    booked.put(job, job.grant());
                }
                if (lasting && job.reservedStart() != QueuedJob.UNRESERVED) {
                    promises.merge(job, job.reservedStart(), Math::min);
                }
            }
            // No job that has started stands in the way of any reservation, even if it runs to its estimate.
            assertDisjoint(booked, false);
        }

        void assertDisjoint(Map<Ticket, Grant> bookings, boolean asRun) {
            Map<String, List<long[]>> intervals = new HashMap<>();
            bookings.forEach((job, allocation) -> {
                long[] span = {
                    allocation.start(), asRun ? records.get((int) job.arrival()).end() : allocation.end()
                };
                for (String resource : holdings.computeIfAbsent(allocation, Witness::resourcesInR)) {
                    List<long[]> others = intervals.computeIfAbsent(resource, unused -> new ArrayList<>());
                    if (others.stream().anyMatch(other -> other[0] < span[1] && span[0] < other[1])) {
                        throw new AssertionError(label + ": job " + job.id() + " shares " + resource);
                    }
                    others.add(span);
                }
            });
        }

        private static Set<String> resourcesInR(Grant allocation) {
            Set<String> resources = new HashSet<>();
            Document execution =
                    Document.parse(allocation.print(Format.RV1_NOSCHED), "R").require("execution");
            for (Document entry : execution.require("R_lite").items()) {
                entry.require("rank").as(IdSet::parse).stream()
                        .forEach(rank -> entry.require("children")
                                .entries()
                                .forEach((type, ids) -> ids.as(IdSet::parse).stream()
                                        .forEach(id -> resources.add(type + id + " of rank " + rank))));
            }
            assertThat(resources.stream().filter(name -> name.startsWith("core")))
                    .hasSize((int) allocation.amount("core"));
            return resources;
        }
    }
}
