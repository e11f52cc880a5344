package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.FeedsTest;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Traces;
import dev.allot.sim.whatif.NodeDesign;
import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.Testbed;
import dev.allot.site.slurm.SlurmValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kinds of node that are added and retired, on sites small enough to schedule on paper. Every job runs for 600 s. */
class ResizeTest {
    private static final String SITE = """
            SelectTypeParameters=CR_Core_Memory
            DefMemPerCPU=100
            NodeName=c[1-4] CPUs=4 RealMemory=8000 Features=old
            NodeName=g1 CPUs=4 RealMemory=8000 Gres=gpu:a100:2 Features=ib
            PartitionName=cpu Nodes=c[1-4] Default=YES
            PartitionName=gpu Nodes=g1
            PartitionName=all Nodes=ALL
            """;

    private static final String TWO_GPUS = "gpu|cpu=1,node=1,gres/gpu=2";
    private static final String TWO_A100 = TWO_GPUS + ",gres/gpu:a100=2";
    private static final String H100 = " --node-kind h100:cores=4,memory=8G,gpus=h100:2,features=nvlink,queues=gpu";

    @TempDir
    private Path folder;

    private String site = SITE;
    private String printed = "";

    /** Takes each job's queue, resources and perhaps constraint. Returns its host, with a + if it waited, or - if it never ran. */
    private List<String> logged(String options, String... jobs) throws IOException {
        StringBuilder log = new StringBuilder("JobID|Submit|Elapsed|Timelimit|Partition|ReqTRES|Constraints\n");
        for (int id = 0; id < jobs.length; id++) {
            log.append("%d|2025-01-01T00:00:00|00:10:00|00:10:00|%s%s\n"
                    .formatted(id + 1, jobs[id], jobs[id].split("\\|", -1).length < 3 ? "|" : ""));
        }
        return replay("slurm.conf", log.toString(), options).stream()
                .map(job -> job.get(2).isEmpty() ? "-" : job.get(9) + (Integer.parseInt(job.get(4)) < 600 ? "" : "+"))
                .toList();
    }

    /** Takes a site file's keys and each job's. Returns where and when each job ran. */
    private List<String> stated(String rules, String options, String... jobs) throws IOException {
        site = "version: 1\nnodes: {\"n[1-4]\": {cores: 1}, m1: {cores: 2}}\n" + rules;
        String trace = Arrays.stream(jobs)
                .map(job -> "{\"submit\": 0, \"run\": 600, " + job.replace('\'', '"') + "}\n")
                .collect(Collectors.joining());
        return replay("site.yaml", trace, options).stream()
                .map(job -> job.get(9) + "@" + job.get(2))
                .toList();
    }

    private List<List<String>> replay(String siteFile, String trace, String options) throws IOException {
        Path jobs = folder.resolve("jobs.csv");
        Path rules = Files.writeString(
                Files.createDirectories(folder.resolve("site")).resolve(siteFile), site);
        Ran ran = Ran.allot((Object[]) ("simulate " + Files.writeString(folder.resolve("log"), trace) + " --site "
                        + rules + " --jobs " + jobs + " " + options)
                .split(" "));
        printed = ran.out() + ran.err();
        return ran.status() != 0
                ? List.of()
                : Files.readAllLines(jobs).stream()
                        .skip(1)
                        .map(line -> SlurmValues.csvFields(line, ','))
                        .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hosts:g1=+1", "feature:ib=2", "queue:gpu=+100%", "feature:gpu:a100=+1"})
    void oneKindGrowsAndTheOthersStay(String resize) throws IOException {
        assertThat(logged("--resize " + resize, TWO_A100, TWO_A100, TWO_A100)).containsExactly("g1", "g2", "g1+");
        assertThat(printed).contains("6 node, 24 core");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Partition:all=+5 | the nodes added are 4 like c1, 1 like g1
            queue:cpu=-2 | the nodes retired are c[3-4]
            hosts:c[3-4]=0 | With c[3-4] retired,
            new:h=1 --node-kind h:cores=4,memory=64,queues=cpu | have only 64 MiB of memory, where c4 has 8,000
            """)
    void whatWasChosenOrMayBeASlipIsSaid(String resize, String said) throws IOException {
        Path log = Files.writeString(
                folder.resolve("log"),
                "JobID|Submit|Elapsed|Timelimit|NCPUS\n1|2025-01-01T00:00:00|00:10:00|00:10:00|1\n");
        Ran ran = Ran.allot((Object[]) ("compare " + log + " --site "
                        + Files.writeString(folder.resolve("slurm.conf"), SITE) + " --resize as-is," + resize)
                .split(" "));

        assertThat(ran.out() + ran.err()).contains(said);
    }

    @Test
    void jobsThatRunOnRetiredNodesAtAWarmStartAreCounted() throws IOException {
        replay("slurm.conf", """
                JobID|Submit|Start|End|Timelimit|State|NCPUS|NodeList
                1|2025-01-01T00:00:00|2025-01-01T00:00:00|2025-01-01T02:00:00|02:00:00|COMPLETED|1|c4
                2|2025-01-01T00:00:00|2025-01-01T00:00:00|2025-01-01T02:00:00|02:00:00|COMPLETED|1|c1
                3|2025-01-01T01:30:00|2025-01-01T01:30:00|2025-01-01T02:00:00|02:00:00|COMPLETED|1|c4
                """, "--warm-start 2025-01-01T01:00 --resize hosts:c4=0");

        assertThat(printed).contains("the retired nodes had 1 of the jobs that run at the warm start");
    }

    @Test
    void aNewKindDrawsPowerAsItsNeighbourDoes() {
        Testbed before = new Testbed(
                new Machine(FeedsTest.twoLevels()),
                Traces.of("{\"submit\": 0, \"run\": 1, \"shape\": \"slot/node\"}"),
                List.of());
        Testbed after = new Resize("new:x", "1", NodeDesign.parse("x:cores=4")).applyTo(before);

        assertThat(after.machine().inventory().topology().feeds().get(0).all())
                .extracting(feed -> feed.nodes().cardinality())
                .containsExactly(4, 5, 9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            feature:rome=+4 | t[01-08] | t[01-12]
            hosts:t[05-08]=0 | t[01-08] | t[01-04]
            feature:rome=-3 | t[01-08] | t[01-05]
            new:z=2 --node-kind z:cores=16,sockets=2,memory=128000,features=milan,queues=general | PartitionName=general | NodeName=z-[01-02] Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=128000 Features=milan;PartitionName=general
            """)
    void aBusySiteRunsAsIfItsFilesHadBeenChanged(String resize, String before, String after) throws IOException {
        Path edited = Files.createDirectory(folder.resolve("example"));
        for (String file : List.of("slurm.conf", "accounts.cfg", "qos.txt")) {
            Files.writeString(
                    edited.resolve(file),
                    Files.readString(Path.of("sites/example", file)).replace(before, after.replace(';', '\n')));
        }
        String replay = "simulate sites/example/jobs.txt --jobs " + folder + "/%s --site %s";
        Ran.allot((Object[]) replay.formatted("edited.csv", edited).split(" "));
        Ran.allot((Object[]) replay.formatted("resized.csv", "sites/example --resize " + resize)
                .split(" "));

        assertThat(placements("resized.csv")).hasSize(376).isEqualTo(placements("edited.csv"));
    }

    private List<List<String>> placements(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .map(line -> SlurmValues.csvFields(line, ',').subList(0, 10))
                .toList();
    }

    @Test
    void theCommasOfAHostlistPartNoItems() throws IOException {
        String job = "cpu|cpu=4,node=1";

        assertThat(logged("--resize hosts:c1,c[2,4]=0", job, job)).containsExactly("c3", "c3+");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --queue easy -P first"})
    void aNewKindServesOnlyItsQueuesAndTheJobsThatAskForWhatItHas(String policies) throws IOException {
        String anyQueue = TWO_GPUS.replace("gpu|", "all|");

        assertThat(logged("--resize new:h100=+2" + H100 + policies, TWO_A100, TWO_A100, anyQueue, TWO_GPUS, TWO_GPUS))
                .startsWith("g1", "g1+", "g1+")
                .contains("h100-01", "h100-02");
        assertThat(printed).contains("cannot run 2 of the 4 jobs of their queues", "gpu:a100");
    }

    @Test
    void aNewKindHasItsCoresMemoryAndFeatures() throws IOException {
        String kind = "--resize new:fat=1 --node-kind fat:cores=16,memory=64GiB,features=ib,big,queues=cpu,gpu";

        assertThat(logged(
                        kind,
                        "cpu|cpu=1,node=1,mem=60G",
                        "cpu|cpu=14,node=1",
                        "cpu|cpu=1,node=1|ib",
                        "cpu|cpu=1,node=1,mem=65G"))
                .containsExactly("fat-01", "fat-01", "fat-01", "-");
    }

    @Test
    void aNewKindCanReplaceAQueueOrTheWholeMachine() throws IOException {
        assertThat(logged("--resize queue:gpu=0 --resize new:h100=+1" + H100, TWO_GPUS, TWO_A100))
                .containsExactly("h100-01", "-");
        assertThat(logged("--resize node=0 --resize new:h100=+1" + H100, TWO_GPUS))
                .containsExactly("h100-01");
        assertThat(printed).contains("no node is left in the queue cpu");
    }

    @Test
    void modelsAreToldApartWhereANodeMixesThem() throws IOException {
        site = SITE.replace("gpu:a100:2", "gpu:a100:2,gpu:t4:2");
        String twoT4 = TWO_A100.replace("a100", "t4");

        assertThat(logged("--resize gpu:a100=+2", TWO_A100, TWO_A100, twoT4, twoT4))
                .containsExactly("g1", "g1", "g1", "g1+");
        assertThat(logged("--resize gpu:a100=0", TWO_A100, twoT4)).containsExactly("-", "g1");
        assertThat(printed).doesNotContain("1 gpu:a100");
        assertThat(logged("--resize queue:gpu=+1", twoT4, twoT4, twoT4)).containsExactly("g1", "g2", "g1+");
        assertThat(logged("--resize new:h100=1" + H100.replace("=h100:2", "=T4:2"), twoT4, twoT4, TWO_A100, TWO_A100))
                .containsExactly("g1", "h100-01", "g1", "g1+");
    }

    @Test
    void aModelGrowsOnlyInTheNodesThatHaveIt() throws IOException {
        site = SITE + "NodeName=v1 CPUs=4 RealMemory=8000 Gres=gpu:v100:2\n";

        assertThat(logged("--resize gpu:a100=+2", TWO_A100, TWO_A100, TWO_A100)).containsExactly("g1", "g1", "g1+");
        assertThat(printed).contains(" 6 gpu");
    }

    @Test
    void newGpusAndNewNodesHaveShards() throws IOException {
        site = SITE.replace("gpu:a100:2", "gpu:1,shard:2");
        String job = "gpu|cpu=1,node=1,gres/shard=2";

        assertThat(logged("--resize gpu=+1", job, job, job)).containsExactly("g1", "g1", "g1+");
        assertThat(logged("--resize gres/shard=4", job, job, job)).containsExactly("g1", "g1", "g1+");
        assertThat(logged("--resize new:h100=1" + H100 + ",gres=shard:4", job, job, job, job))
                .containsExactlyInAnyOrder("g1", "h100-01", "h100-01", "g1+");
    }

    @ParameterizedTest
    @CsvSource({"1, +1, 2", "2, +1, 3", "3, -2, 1", "2, 0, 0"})
    void licencesAreAPool(int before, String amount, int after) throws IOException {
        site = SITE + "Licenses=Solver:" + before + "\n";
        String job = "cpu|cpu=1,node=1,license/solver=1";

        assertThat(logged("--resize license/Solver=" + amount, job, job, job, job))
                .hasSize(4)
                .filteredOn(host -> host.matches("c\\d"))
                .hasSize(after);
    }

    @Test
    void sharedCoresAreSharedOnNewNodesTooAndCountOnce() throws IOException {
        site = "NodeName=c1 CPUs=1\nPartitionName=cpu Nodes=c1 Default=YES OverSubscribe=FORCE:2\n";
        String[] jobs = Collections.nCopies(5, "cpu|cpu=1,node=1").toArray(String[]::new);

        assertThat(logged("--resize node=+1", jobs)).containsExactlyInAnyOrder("c1", "c1", "c2", "c2", "c1+");
        assertThat(logged("--resize core=+1", jobs)).containsExactly("c1", "c1", "c1", "c1", "c1+");
        assertThat(logged("--resize new:x=1 --node-kind x:cores=1,queues=cpu", jobs))
                .containsExactlyInAnyOrder("c1", "c1", "x-01", "x-01", "c1+");
    }

    @Test
    void newNodesComeInBlocksOfTheirOwn() throws IOException {
        site = "TopologyPlugin=topology/block\nNodeName=c[1-4] CPUs=1\nPartitionName=cpu Nodes=ALL Default=YES\n";
        Files.writeString(
                Files.createDirectories(folder.resolve("site")).resolve("topology.conf"),
                "BlockName=a Nodes=c[1-2]\nBlockName=b Nodes=c[3-4]\nBlockSizes=2\n");
        String pair = "cpu|cpu=2,node=2";

        assertThat(logged("--resize node=-2", pair, pair)).containsExactly("c[1-2]", "c[1-2]+");
        assertThat(logged("--resize node=+2", pair, pair, pair))
                .containsExactlyInAnyOrder("c[1-2]", "c[3-4]", "c[5-6]");
        assertThat(logged("--resize hosts:c1=0 --resize new:x=2 --node-kind x:cores=1", pair, pair))
                .containsExactlyInAnyOrder("c[3-4]", "x-[01-02]");
    }

    @Test
    void aQueueThatGoesByAPropertyGetsOnlyTheNewKindsThatNameIt() throws IOException {
        Path queues = Files.writeString(
                folder.resolve("flux.toml"),
                "[queues.big]\nrequires = [\"bigmem\"]\n[queues.rest]\nrequires = [\"^bigmem\"]\n");
        Path trace = Files.writeString(
                folder.resolve("t.jsonl"),
                "{\"submit\": 0, \"run\": 1, \"shape\": \"slot=5/node\", \"queue\": \"big\"}");
        String replay = "simulate " + trace + " -L traces/machine.yaml --site " + queues + " --resize ";

        assertThat(Ran.allot((Object[]) (replay + "queue:big=+1").split(" ")).out())
                .contains("33 node")
                .doesNotContain("Rejected");
        assertThat(Ran.allot((Object[]) (replay + "new:x=1 --node-kind x:cores=1,queues=big").split(" "))
                        .out())
                .contains("33 node")
                .doesNotContain("Rejected");
        assertThat(Ran.allot((Object[])
                                (replay + "new:x=1 --node-kind x:cores=1,features=bigmem,queues=rest").split(" "))
                        .out())
                .contains("Rejected");
    }

    @Test
    void aReservationThatJobsRunInReplacesItsRetiredNodes() throws IOException {
        String rules =
                "reservations: [{name: r, nodes: \"n[1-2]\", from: 0, to: 1d}, {name: s, nodes: n3, from: 0, to: 1d}]";
        String pair = "'shape': 'slot=2/node', 'reservation': 'r'";

        assertThat(stated(rules, "--resize hosts:n1=0", pair, "'shape': 'slot/node'"))
                .containsExactly("n[2,4]@0", "m1@0");
        assertThat(printed).contains("reservation r has like nodes in place");
        assertThat(stated(rules, "--resize hosts:n[1,4]=0", pair.replace("=2", "")))
                .containsExactly("n2@0");
        assertThat(printed).contains("reservation r is 1 node short");
    }

    @Test
    void maintenanceAndOutagesGoWithTheNodesThatAreRetired() throws IOException {
        String rules =
                "reservations: [{name: fix, nodes: n1, from: 0, to: 1d}]\noutages: [{nodes: \"n[1-2]\", from: 0, to: 100}]";

        assertThat(stated(rules, "--resize hosts:n1,m1=0", "'shape': 'slot=3/node'"))
                .containsExactly("n[2-4]@100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reservations", "outages"})
    void whatClosesTheWholeMachineClosesNewNodesToo(String closure) throws IOException {
        String rules = closure + ": [{nodes: \"n[1-4],m1\", from: 0, to: 1000}]";

        assertThat(stated(rules, "--resize new:x=1 --node-kind x:cores=8", "'shape': 'node/slot/core=8'"))
                .containsExactly("x-01@1000");
        assertThat(stated(
                        rules.replace(",m1", ""),
                        "--resize new:x=1 --node-kind x:cores=8",
                        "'shape': 'node/slot/core=8'"))
                .containsExactly("x-01@0");
    }

    @Test
    void aNewNodeThatGetsARetiredOnesNameGetsNeitherItsQueueNorItsReservation() throws IOException {
        String rules =
                "queues: {a: {nodes: \"n[1-3]\"}, b: {nodes: \"n4,m1\"}}\nreservations: [{nodes: n4, from: 0, to: 1d}]";

        assertThat(stated(
                        rules,
                        "--resize hosts:n4=0 --resize queue:a=+1",
                        "'shape': 'slot=2/node', 'queue': 'b'",
                        "'shape': 'slot=4/node', 'queue': 'a'"))
                .containsExactly("@", "n[1-4]@0");
    }

    @Test
    void aNewKindIsLaidOutLikeTheGraphsOwnNodesAndAnEmptyRackIsGone() throws IOException {
        Path trace = Files.writeString(
                folder.resolve("t.jsonl"),
                "{\"submit\": 0, \"run\": 1, \"shape\": \"rack/node/slot/socket/[core=16;gpu=4]\"}");

        assertThat(Ran.allot(
                                "simulate",
                                trace,
                                "-L",
                                "traces/machine.yaml",
                                "--node-kind",
                                "x:cores=32,sockets=2,gpus=8",
                                "--resize",
                                "new:x=1",
                                "--resize",
                                "hosts:gpu[01-06]=0")
                        .out())
                .contains("27 node, 448 core, 32 gpu\n")
                .doesNotContain("Rejected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            hosts:c[4-5]=0                                      | has no node 'c5'
            hosts:c[1-2]=-3                                     | has only 2
            feature:olde=+1                                     | did you mean 'old'
            queue:gpus=+1                                       | did you mean 'gpu'
            pool:gpu=+1                                    | chosen by hosts:, feature: or queue:
            queue:all=0                                         | nothing to run on
            new:x=+1                                            | no --node-kind describes 'x'
            node=+1 --node-kind x:cores=1                       | has no effect without a count
            new:x=+5% --node-kind x:cores=1                     | takes a count
            new:x=1 --node-kind cores=1                         | expected a name
            new:x=1 --node-kind x:core=1                        | there are cores
            new:x=1 --node-kind x:cores=0                       | cores must be from 1
            new:x=1 --node-kind x:cores=1,2                     | '2' is not a setting
            new:x=1 --node-kind x:cores=1,cores=2               | given twice
            new:x=1 --node-kind x:cores=1,sockets=2             | more sockets than cores
            new:x=1 --node-kind x:cores=1,memory=lots           | an amount of memory
            new:x=1 --node-kind x:cores=1,gpus=h100             | needs a count
            new:x=1 --node-kind x:cores=1,gres=shard:4          | GPUs that it does not have
            new:x=1 --node-kind x:cores=1,memory=1G             | the site has cpu, gpu, all
            new:x=1 --node-kind x:cores=1,queues=cpu            | give such a node's memory
            new:x=1 --node-kind x:memory=1G,queues=cpu          | give such a node's cores
            new:x=1 --node-kind x:cores=1,memory=1G,queues=cpu,gpus=a100:1,t4:1 | in a second --site
            new:x=999999999999 --node-kind x:cores=1,memory=1G,queues=cpu       | too large
            """)
    void aSlipIsNamed(String options, String cause) throws IOException {
        assertThat(logged("--resize " + options, TWO_GPUS)).isEmpty();
        assertThat(printed).contains(cause).doesNotContain("Exception");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /cluster0/chassis[0-3]/ssd[0-35] | ssd=+50%
            /cluster0/chassis0/ssd0          | ssd=+50%
            /cluster0/chassis[0-3]/ssd[0-35] | chassis=-1
            type=ssd                         | chassis=-1
            """)
    void aTraceStillRaisesTheDisksOfAResizedMachine(String disks, String resize) throws IOException {
        Path trace = Files.writeString(folder.resolve("t.jsonl"), """
                {"at": 100, "up": "%s"}
                {"submit": 0, "run": 60, "shape": "slot/[node;ssd=700]"}
                """.formatted(disks));

        Ran ran = Ran.allot(
                "simulate",
                trace,
                "-L",
                "traces/rabbits.yaml",
                "--resize",
                resize,
                "--jobs",
                folder.resolve("jobs.csv"));

        assertThat(ran.err()).isEmpty();
        assertThat(placements("jobs.csv").get(1).get(2)).isEqualTo("100");
    }
}
