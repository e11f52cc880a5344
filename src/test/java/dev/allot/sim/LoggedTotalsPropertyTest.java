package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.plan.Reservations;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a machine that can hold it, a replayed job holds what its row says, whatever its command line says. */
class LoggedTotalsPropertyTest {
    private static final int SITES = Integer.getInteger("allot.sites", 60);
    private static final int JOBS = 25;
    private static final List<String> OPTIONS = List.of(
            "-n 2",
            "-n 6",
            "-N 2",
            "-N 1-3",
            "-c 3",
            "--ntasks-per-node=2",
            "--hint=nomultithread",
            "--exclusive",
            "--mem=0",
            "--mem=12G",
            "--mem-per-cpu=700",
            "--gres=gpu:1",
            "--gpus=3",
            "--gpus-per-task=1",
            "-w n1",
            "-x n[1-2]",
            "--wrap srun --exclusive -n1");

    private record Node(int cores, int memory, int gpus) {}

    /** What a job really held. */
    private record Held(long nodes, long cores, long memory, long gpus) {}

    @ParameterizedTest
    @ValueSource(strings = {"slurm", "easy", "conservative"})
    void aJobHoldsWhatItsRowSays(String queue) {
        for (int seed = 1; seed <= SITES; seed++) {
            Random random = new Random(seed);
            int threads = 1 + random.nextInt(2);
            List<Node> nodes = nodes(random);
            Site site = Sites.of(describe(nodes, threads));
            List<Held> rows =
                    Stream.generate(() -> place(nodes, random)).limit(JOBS).toList();
            List<String> log = IntStream.range(0, JOBS)
                    .mapToObj(id -> row(id, rows.get(id), threads, random))
                    .toList();
            Machine machine = Sites.machine(site);
            Trace trace = Sites.trace(
                    "JobID|Submit|Elapsed|ReqTRES|AllocTRES|SubmitLine\n" + String.join("\n", log), site, machine);

            Schedule schedule = Replays.run(
                    machine,
                    trace,
                    Replays.scenario("slurm", QueuePolicy.named(queue), Reservations.AUTO, Replays.ALL));

            assertThat(schedule.jobs()).hasSize(JOBS);
            for (JobRecord job : schedule.jobs()) {
                int id = Integer.parseInt(job.job().id());
                check(
                        job,
                        rows.get(id),
                        machine,
                        threads,
                        "seed " + seed + "\n" + describe(nodes, threads) + log.get(id) + "\n"
                                + job.job().request().label() + " "
                                + job.job().request().tasks() + "\n" + job.reason());
            }
        }
    }

    private static void check(JobRecord job, Held row, Machine machine, int threads, String about) {
        ToLongFunction<String> held = type -> machine.total(type) == 0
                ? 0
                : job.placement().amount(machine.meteredTypes().indexOf(type));
        TaskRequest tasks = job.job().request().tasks();
        assertThat(job.ran()).as(about).isTrue();
        assertThat(held.applyAsLong("core")).as(about).isEqualTo(row.cores);
        if (tasks == null || tasks.maxNodes() != TaskRequest.ANY) {
            assertThat(job.placement().nodes()).as(about).isEqualTo(row.nodes);
        }
        // Nothing else can use the rest of a node whose cores are all held.
        boolean whole = tasks != null && tasks.exclusive();
        assertThat(held.applyAsLong("gpu")).as(about).isBetween(row.gpus, whole ? Long.MAX_VALUE : row.gpus);
        assertThat(held.applyAsLong("memory"))
                .as(about)
                .isBetween(row.memory - row.cores * threads, whole ? Long.MAX_VALUE : row.memory);
    }

    private static List<Node> nodes(Random random) {
        List<Node> nodes = new ArrayList<>();
        for (int kinds = 1 + random.nextInt(3); kinds > 0; kinds--) {
            Node kind = new Node(4 << random.nextInt(3), 8000 << random.nextInt(3), random.nextInt(3) * 2);
            nodes.addAll(Collections.nCopies(1 + random.nextInt(3), kind));
        }
        return nodes;
    }

    private static String describe(List<Node> nodes, int threads) {
        StringBuilder site = new StringBuilder("slurm: true\njobs: {logs_gpus: true}\nnodes:\n");
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            site.append("  n%s: {cores: %s, threads: %s, memory: %s, gpus: %s}\n"
                    .formatted(i + 1, node.cores, threads, node.memory, node.gpus));
        }
        return site.toString();
    }

    /** Takes whole nodes, or any part of each. */
    private static Held place(List<Node> nodes, Random random) {
        List<Node> shuffled = new ArrayList<>(nodes);
        Collections.shuffle(shuffled, random);
        boolean whole = random.nextInt(4) == 0;
        boolean withGpus = random.nextBoolean();
        int perCore = random.nextBoolean() ? 250 : 0;
        Held held = new Held(0, 0, 0, 0);
        for (Node node : shuffled.subList(0, 1 + random.nextInt(Math.min(4, nodes.size())))) {
            int cores = whole ? node.cores : 1 + random.nextInt(node.cores);
            held = new Held(
                    held.nodes + 1,
                    held.cores + cores,
                    held.memory
                            + (perCore > 0
                                    ? perCore * cores
                                    : whole ? node.memory : 100 + random.nextInt(node.memory - 100)),
                    held.gpus + (whole ? node.gpus : withGpus ? random.nextInt(node.gpus + 1) : 0));
        }
        return held;
    }

    private static String row(int id, Held held, int threads, Random random) {
        Held asked = random.nextBoolean()
                ? held
                : new Held(
                        1 + random.nextLong(held.nodes),
                        held.nodes + random.nextLong(held.cores - held.nodes + 1),
                        held.memory / (1 + random.nextLong(held.nodes)),
                        random.nextLong(held.gpus + 1));
        String options = Stream.generate(() -> OPTIONS.get(random.nextInt(OPTIONS.size())))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(" "));
        String tasks = random.nextInt(3) == 0 ? "-n " + asked.cores * threads + " " : "";
        return "%s|%s|10:00|%s|%s|sbatch %s x"
                .formatted(id, 1_700_000_000 + 100 * id, tres(asked, threads), tres(held, threads), tasks + options);
    }

    private static String tres(Held held, int threads) {
        return "cpu=" + held.cores * threads + (held.gpus == 0 ? "" : ",gres/gpu=" + held.gpus) + ",mem=" + held.memory
                + "M,node=" + held.nodes;
    }
}
