package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.sim.queue.QueuePolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random sites with generic resources, licences, blocks and shared nodes. {@code -Dallot.sites=N} sets how many. */
class GpuSitePropertiesTest {
    private static final int JOBS = 50;
    private static final int CORES = 8;
    private static final int LICENCES = 3;
    private static final int CPUS_OF_SMALL = 5;

    @TempDir
    Path folder;

    private final List<Asked> asked = new ArrayList<>();
    private boolean inBlocks;

    /** What a job takes of each of its nodes, and its options. */
    private record Asked(int nodes, int cores, String user, String queue, String option) {
        long amountOf(String name) {
            return option.matches(".*" + name + ":\\d") ? option.charAt(option.length() - 1) - '0' : 0;
        }

        boolean ownsNodes() {
            return option.equals("--exclusive=user") || queue.equals("own");
        }
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("allot.sites", 60) / 6);
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private SlurmFolder site(Random random) {
        inBlocks = random.nextBoolean();
        SlurmFolder site = new SlurmFolder(
                        folder,
                        inBlocks ? "TopologyPlugin=topology/block" : "",
                        oneOf(random, "", "SchedulerParameters=bf_licenses"),
                        oneOf(random, "", "", "PreemptType=preempt/partition_prio\nPreemptMode=requeue"),
                        "Licenses=x:" + LICENCES,
                        "NodeName=n[1-2] CPUs=8 Feature=a Gres=gpu:big:1,gpu:small:2,fpga:2",
                        "NodeName=n[3-4] CPUs=8 Feature=b Gres=gpu:big:2,shard:8",
                        "NodeName=n[5-8] CPUs=8 Feature=b",
                        "PartitionName=main Nodes=ALL Default=YES",
                        "PartitionName=small Nodes=ALL PriorityTier=2 MaxCPUsPerNode=" + CPUS_OF_SMALL,
                        "PartitionName=own Nodes=ALL ExclusiveUser=YES",
                        "PartitionName=twice Nodes=n[5-8] OverSubscribe=FORCE:2")
                .file(
                        "topology.conf",
                        "BlockName=p Nodes=n[1-2]",
                        "BlockName=q Nodes=n[3-4]",
                        "BlockName=r Nodes=n[5-6]",
                        "BlockName=s Nodes=n[7-8]")
                .file(
                        "reservations.txt",
                        "Name|TimeStart|TimeEnd|NodeName|TRES",
                        "r|1700003601|1700007201|n[1-2]|cpu=4");
        for (int id = 0; id < JOBS; id++) {
            String queue = oneOf(random, "main", "main", "main", "small", "own", "twice");
            String option = queue.equals("twice")
                    ? oneOf(random, "--nice=0", "-L x:1")
                    : oneOf(
                            random,
                            "--nice=0",
                            "--gres=gpu:big:1",
                            "--gres=gpu:small:2",
                            "--gres=gpu:2",
                            "--gres=fpga:1",
                            "--gres=shard:3",
                            "-L x:2",
                            "-C [a|b]",
                            "-C a*1",
                            "--segment=1",
                            "--exclusive=user");
            Asked job = new Asked(
                    1 + random.nextInt(2), 1 + random.nextInt(CPUS_OF_SMALL), "u" + random.nextInt(3), queue, option);
            int minutes = 1 + random.nextInt(30);
            for (int copy = random.nextInt(4) == 0 ? 3 : 1; copy > 0; copy--) {
                asked.add(job);
                site.jobs("%d/%d %d %d --ntasks-per-node=%d -p%s --uid=%s %s"
                        .formatted(
                                minutes,
                                minutes + 10 * random.nextInt(2),
                                job.nodes,
                                job.nodes * job.cores,
                                job.cores,
                                queue,
                                job.user,
                                option));
            }
        }
        return site;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyJobRunsAndNoRuleIsBroken(int seed) {
        Random random = new Random(seed);
        SlurmFolder site = site(random);
        for (String queue : List.of("fcfs", "easy", "conservative", "conservative-compress", "slurm")) {
            String match = oneOf(random, "slurm", "first", "lonode", "pack");
            List<JobRecord> jobs =
                    site.under(QueuePolicy.named(queue), match).schedule().jobs();
            for (JobRecord job : jobs) {
                String what =
                        queue + ", " + match + ", job " + job.job().id() + " " + askedBy(job) + " " + job.reason();
                assertThat(job.ran()).as(what).isTrue();
                check(
                        job,
                        jobs.stream()
                                .filter(other -> other.start() <= job.start() && job.start() < other.end())
                                .toList(),
                        what);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void puttingReservationsOffChangesNoStart(int seed) {
        SlurmFolder site = site(new Random(-seed));
        Function<Boolean, List<String>> placements =
                shortcuts -> site.under(new SlurmPolicy(shortcuts), "slurm").schedule().jobs().stream()
                        .map(job -> job.start() + " " + job.placement().hosts())
                        .toList();

        assertThat(placements.apply(true)).isEqualTo(placements.apply(false));
    }

    private Asked askedBy(JobRecord job) {
        return asked.get(Integer.parseInt(job.job().id()) - 1);
    }

    private void check(JobRecord job, List<JobRecord> beside, String what) {
        Asked own = askedBy(job);
        List<Integer> nodes = IntStream.rangeClosed(1, 8)
                .filter(node -> job.placement().hosts().contains("n" + node))
                .boxed()
                .toList();
        assertThat(nodes).as(what).hasSize(own.nodes);
        assertThat(sum(beside.stream().map(this::askedBy).toList(), each -> each.amountOf("x")))
                .as(what)
                .isLessThanOrEqualTo(LICENCES);
        int first = nodes.get(0);
        int last = nodes.get(nodes.size() - 1);
        boolean areTogether = switch (own.option) {
            case "-C [a|b]" -> first <= 2 == last <= 2 && (!inBlocks || (first - 1) / 2 == (last - 1) / 2);
            case "-C a*1" -> first <= 2;
            default -> !inBlocks || own.option.equals("--segment=1") || (first - 1) / 2 == (last - 1) / 2;
        };
        assertThat(areTogether).as(what + " on " + nodes).isTrue();
        for (int node : nodes) {
            boolean isReserved = node <= 2 && job.start() >= 3600 && job.start() < 7200;
            checkNode(
                    node,
                    beside.stream()
                            .filter(other -> other.placement().hosts().contains("n" + node))
                            .map(this::askedBy)
                            .toList(),
                    isReserved,
                    what + " on n" + node);
        }
    }

    private static void checkNode(int node, List<Asked> jobs, boolean isReserved, String what) {
        long big = sum(jobs, job -> job.amountOf("gpu:big"));
        long small = sum(jobs, job -> job.amountOf("gpu:small"));
        long inShards = jobs.stream().filter(job -> job.amountOf("shard") > 0).count();
        assertThat(big).as(what).isLessThanOrEqualTo(node <= 2 ? 1 : node <= 4 ? 2 : 0);
        assertThat(small).as(what).isLessThanOrEqualTo(node <= 2 ? 2 : 0);
        assertThat(big + small + inShards + sum(jobs, job -> job.amountOf("gpu")))
                .as(what)
                .isLessThanOrEqualTo(node <= 2 ? 3 : node <= 4 ? 2 : 0);
        assertThat(sum(jobs, job -> job.amountOf("fpga"))).as(what).isLessThanOrEqualTo(node <= 2 ? 2 : 0);
        assertThat(sum(jobs, job -> job.queue.equals("small") ? job.cores : 0))
                .as(what)
                .isLessThanOrEqualTo(CPUS_OF_SMALL);
        assertThat(sum(jobs, job -> job.cores * (job.queue.equals("twice") ? 1 : 2)))
                .as(what)
                .isLessThanOrEqualTo(2 * (isReserved ? CORES - 2 : CORES));
        assertThat(
                        jobs.stream().anyMatch(Asked::ownsNodes)
                                ? jobs.stream().map(Asked::user).distinct().count()
                                : 1)
                .as(what)
                .isOne();
    }

    private static long sum(List<Asked> jobs, ToLongFunction<Asked> amount) {
        return jobs.stream().mapToLong(amount).sum();
    }
}
