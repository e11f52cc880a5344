package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Changes to the machine and the jobs, on logs small enough to schedule on paper. */
class WhatIfTest {
    /** On one node, from 2024-01-01: each job runs for 100 s, and really waited for 30. */
    private static final String LOG =
            "; MaxProcs: 1\n; UnixStartTime: 1704067200\n" + job(1, 0) + job(2, 40) + job(3, 80) + job(4, 120);

    @TempDir
    private Path folder;

    private Path trace;

    private static String job(int id, int submit) {
        return "%d %d 30 100 1 -1 -1 1 500 -1 1 %d 1 -1 1 -1 -1 -1\n".formatted(id, submit, id % 2);
    }

    @BeforeEach
    void writeTrace() throws IOException {
        trace = Files.writeString(folder.resolve("log.swf"), LOG);
    }

    private static JsonNode json(Object... arguments) {
        Ran ran = Ran.allot(
                Stream.concat(Arrays.stream(arguments), Stream.of("--json")).toArray());
        assertThat(ran.err()).isEmpty();
        return JsonMapper.shared().readTree(ran.out());
    }

    private static List<String> ofRuns(JsonNode results, String pointer) {
        return results.get("runs")
                .valueStream()
                .map(run -> run.at(pointer).asString())
                .toList();
    }

    private List<String> column(int index, Object... options) throws IOException {
        Path jobs = folder.resolve("jobs.csv");
        json(Stream.concat(Stream.of("simulate", trace, "--jobs", jobs), Arrays.stream(options))
                .toArray());
        return Files.readAllLines(jobs).stream()
                .skip(1)
                .map(line -> line.replaceAll("\".*?\"", "").split(",", -1)[index])
                .toList();
    }

    @Test
    void loadDividesTheGapsAndOneChangesNothing() throws IOException {
        assertThat(column(1, "--load", "2")).containsExactly("0", "20", "40", "60");
        assertThat(Ran.allot("simulate", trace, "--load", "1.0")).isEqualTo(Ran.allot("simulate", trace));
    }

    @Test
    void estimatesAreLoggedExactOrAMultiple() throws IOException {
        assertThat(column(5, "--estimates", "logged")).containsOnly("500");
        assertThat(column(5, "--estimates", "exact")).containsOnly("100");
        assertThat(column(5, "--estimates", "1.1x")).containsOnly("110");
    }

    @Test
    void shortestFirstBackfillingPrefersTheShorterOfTwoThatFit() throws IOException {
        trace = Files.writeString(trace, """
                ; MaxProcs: 2
                1 0 -1 100 1 -1 -1 1 100 -1 1 1 1 -1 1 -1 -1 -1
                2 0 -1 10 1 -1 -1 1 10 -1 1 1 1 -1 1 -1 -1 -1
                3 1 -1 10 2 -1 -1 2 10 -1 1 1 1 -1 1 -1 -1 -1
                4 2 -1 50 1 -1 -1 1 50 -1 1 1 1 -1 1 -1 -1 -1
                5 3 -1 20 1 -1 -1 1 20 -1 1 1 1 -1 1 -1 -1 -1
                """);

        assertThat(column(2, "--queue", "easy")).containsExactly("0", "0", "100", "10", "60");
        assertThat(column(2, "--queue", "easy-sjbf")).containsExactly("0", "0", "100", "30", "10");
    }

    @Test
    void aPeriodIsMeasuredAfterTheEarlierJobsHaveFilledTheMachine() throws IOException {
        assertThat(column(4, "--from", "80s", "--to", "2m")).containsExactly("120");
        assertThat(column(4, "--from", "2024-01-01T00:01:20")).containsExactly("120", "180");
        assertThat(column(0, "--from", "80s", "--to", "2m", "--load", "4")).containsExactly("3");
        assertThat(json("simulate", trace, "--from", "80s", "--to", "2m")
                        .at("/utilisation/node")
                        .asDouble())
                .isEqualTo(1);
        assertThat(Ran.allot("simulate", trace, "--from", "2025-01-01").err())
                .contains("no job was submitted from 2025-01-01", "2024-01-01T00:02:00");
    }

    @Test
    void theRecordedWaitsStandBesideTheSimulated() throws IOException {
        // The simulated waits are 0, 60, 120 and 180.
        assertThat(Ran.allot("simulate", trace).out())
                .contains("Recorded wait     mean 00:00:30", "bias +00:01:00, mean absolute error 00:01:15");
        assertThat(column(15)).containsExactly("30", "70", "110", "150");
    }

    @Test
    void theCorrelationOfTheWaitsIsInEveryReport() throws IOException {
        // Waits of 10, 30, 20 and 60 against 0, 60, 120 and 180: 4200 / sqrt(1400 * 18000).
        Path log = Released.file("recorded-waits/log.swf");
        Path csv = folder.resolve("figures.csv");
        Path page = folder.resolve("page.html");

        assertThat(Ran.allot("simulate", log, "--csv", csv, "--report", page).out())
                .contains("mean absolute error 00:01:05, correlation 0.84\n");
        assertThat(csv).content().contains(",wait_correlation,", ",0.83666,");
        assertThat(page).content().contains(">correlation<", ">0.84<");
        JsonNode run = json("compare", log).at("/runs/0");
        assertThat(run.at("/recorded/correlation").asDouble()).isCloseTo(0.83666, within(1e-5));
        assertThat(run.at("/figures/wait_correlation/mean")).isEqualTo(run.at("/recorded/correlation"));
        assertThat(run.at("/by/user/0/recorded/correlation").asDouble()).isOne();
    }

    @Test
    void waitsThatDoNotVaryHaveNoCorrelation() {
        Path csv = folder.resolve("figures.csv");
        JsonNode run = json("compare", trace, "--repeat", "2", "--csv", csv).at("/runs/0");

        assertThat(run.at("/recorded/correlation").isNull()).isTrue();
        assertThat(run.get("figures").has("wait_correlation")).isFalse();
        assertThat(csv).content().doesNotContain("NaN");
        assertThat(Ran.allot("simulate", trace).out()).doesNotContain("correlation");
        assertThat(Ran.allot("compare", trace).out()).endsWith(" -\n");
    }

    @Test
    void breakdownsShowWhoWaits() {
        JsonNode users = json("simulate", trace).at("/by/user");

        assertThat(users.valueStream().map(user -> user.get("name").asString() + " " + user.at("/waits/mean")))
                .containsExactly("1 60.0", "0 120.0");
        assertThat(Ran.allot("simulate", trace, "--by", "week,gpu").out())
                .contains("\n2024-01-01 ", "no breakdown by gpu");
    }

    @Test
    void aWholeNodeHoldsGpusThatNoOneRequested() throws IOException {
        Path machine = Files.writeString(
                folder.resolve("m.yaml"),
                "{type: cluster, with: [{type: node, with: [{type: core, count: 2}, {type: gpu, count: 4}]}]}");
        Path jobs = Files.writeString(folder.resolve("t.jsonl"), """
                {"submit": 0, "run": 100, "shape": "slot/node"}
                {"submit": 0, "run": 100, "shape": "slot/[core;gpu=2]"}
                """);

        JsonNode run = json("simulate", jobs, "-L", machine);

        assertThat(run.get("utilisation").toString()).isEqualTo("{\"node\":0.5,\"core\":0.75,\"gpu\":0.75}");
        assertThat(run.get("requested").toString()).isEqualTo("{\"core\":0.75,\"gpu\":0.25}");
    }

    @Test
    void rowsAreEveryCombinationLabelledByWhatDiffers() {
        JsonNode results = json(
                "compare",
                trace,
                "--resize",
                "as-is,node=+1",
                "--load",
                "1,2",
                "--queue",
                "fcfs",
                "--baseline",
                "node=+1, load 1");

        assertThat(ofRuns(results, "/label"))
                .containsExactly(
                        "machine as-is, load 1", "machine as-is, load 2", "node=+1, load 1", "node=+1, load 2");
        assertThat(ofRuns(results, "/waits/mean")).containsExactly("90.0", "120.0", "10.0", "30.0");
        assertThat(ofRuns(results, "/figures/mean_wait/change")).containsExactly("80.0", "110.0", "", "20.0");
        assertThat(ofRuns(results, "/workload/machine/node/total")).containsExactly("1", "1", "2", "2");
    }

    @ParameterizedTest
    @CsvSource({"as-is", "node=as-is"})
    void anAsIsGivenAloneIsARowToo(String asIs) {
        assertThat(ofRuns(json("compare", trace, "--resize", asIs, "--resize", "node=+1"), "/label"))
                .containsExactly("machine as-is", "node=+1");
    }

    @Test
    void aBiasHasNoPercentage() {
        assertThat(Ran.allot("compare", trace, "--resize", "as-is,node=+1").out())
                .containsPattern("node=\\+1 +00:00:30 +-00:00:20 +00:00:20 +-\n");
    }

    @Test
    void aFindingNamesWhatDiffersFromTheBaselineAndWhatAllRowsShare() {
        assertThat(Ran.allot("compare", trace, "--resize", "as-is,node=+100%", "--queue", "easy,fcfs", "--to", "100s")
                        .out())
                .contains(
                        "are held. Every row has the jobs submitted before 100s.",
                        "With queue policy fcfs, the mean wait stays",
                        "With 100% more nodes, the mean wait falls",
                        "With 100% more nodes and queue policy fcfs, the");
        assertThat(Ran.allot("compare", trace, "--load", "2").out()).contains("With load 2, 4 jobs wait");
    }

    @Test
    void aFindingDoesNotRoundAChangeAway() throws IOException {
        Files.writeString(trace, """
                ; MaxProcs: 1
                1 0 -1 7700 1 -1 -1 1 7700 -1 1 1 1 -1 1 -1 -1 -1
                2 800 -1 10 1 -1 -1 1 10 -1 1 1 1 -1 1 -1 -1 -1
                """);

        assertThat(Ran.allot("compare", trace, "--load", "1,2").out()).contains("mean wait rises by 5.8%, to 1.0 h");
    }

    @Test
    void jobsThatNeverRunAreNoGoodNews() throws IOException {
        assertThat(Ran.allot("compare", "traces/mixed.jsonl", "-L", "traces/machine.yaml", "--resize", "as-is,gpu=0")
                        .out())
                .contains("91 more are rejected")
                .doesNotContain("that of GPU jobs");
        Path impatient = Files.writeString(folder.resolve("impatient.jsonl"), """
                {"submit": 0, "run": 3600, "shape": "slot/node"}
                {"submit": 60, "run": 3600, "cancel": 1800, "shape": "slot/node"}
                """);
        Path machine = Files.writeString(
                folder.resolve("one.yaml"), "{type: cluster, with: [{type: node, with: [{type: core}]}]}");

        assertThat(Ran.allot("compare", impatient, "-L", machine, "--resize", "node=+1,as-is")
                        .out())
                .contains("not the same jobs: 1 more is cancelled.");
    }

    @Test
    void aRowThatRanOtherJobsSaysSoAndIsComparedOnThoseThatBothRan() throws IOException {
        // On two nodes the jobs wait 0, 100, 100 and 200; on one the last three wait 0, 100 and 400.
        Files.writeString(trace, """
                ; MaxProcs: 2
                1 0 -1 100 2 -1 -1 2 100 -1 1 1 1 -1 1 -1 -1 -1
                2 0 -1 100 1 -1 -1 1 100 -1 1 1 1 -1 1 -1 -1 -1
                3 0 -1 300 1 -1 -1 1 300 -1 1 1 1 -1 1 -1 -1 -1
                4 0 -1 100 1 -1 -1 1 100 -1 1 1 1 -1 1 -1 -1 -1
                """);
        Path shard = folder.resolve("shard.json");
        Ran.allot("compare", trace, "--resize", "as-is,node=1,3", "--shard", "1/1", "-o", shard);

        assertThat(Ran.allot("compare", "--merge", shard).out())
                .containsPattern(
                        "\n2 +node=1 .*\n +\\^ Other jobs: 1 of the baseline's did not run; mean wait of the 3 in both: \\+25.0%\n3 ")
                .containsOnlyOnce("Other jobs");
        assertThat(json("compare", "--merge", shard, "--baseline", 2)
                        .at("/runs/0/common_jobs")
                        .toString())
                .startsWith("{\"only_in_baseline\":0,\"only_in_row\":1,\"both\":3,\"baseline_wait\":166.6");
    }

    @Test
    void resizingKeepsTheMixtureAndScalesPools() {
        JsonNode results = json(
                "compare",
                "traces/mixed.jsonl",
                "-L",
                "traces/machine.yaml",
                "--resize",
                "nodes=+50%,-25%,gpu=96,ssd=50%,rack=+100%");

        assertThat(ofRuns(results, "/workload/machine/node/total")).containsExactly("48", "24", "32", "32", "64");
        assertThat(ofRuns(results, "/workload/machine/gpu/total")).containsExactly("72", "36", "96", "48", "96");
        assertThat(ofRuns(results, "/workload/machine/ssd/total"))
                .containsExactly("9600", "9600", "9600", "4800", "19200");
    }

    @Test
    void newNodesJoinTheQueuesOfThoseThatTheyCopy() throws IOException {
        Path site = Files.writeString(folder.resolve("slurm.conf"), """
        NodeName=a01 CPUs=1
        NodeName=b01 CPUs=1
        PartitionName=b Nodes=b01 Default=YES
        """);

        assertThat(column(9, "--site", site, "--resize", "node=+100%")).containsOnly("b01", "b02");
    }

    @Test
    void aSettingIsAListUnlessItsValueIsOne() {
        JsonNode results = json(
                "compare",
                "sites/example/jobs.txt",
                "--site",
                "sites/example",
                "--set",
                "PriorityWeightAge=as-is,0",
                "--set",
                "SchedulerParameters=bf_interval=5,bf_window=60");

        assertThat(ofRuns(results, "/label")).containsExactly("PriorityWeightAge as-is", "PriorityWeightAge=0");
        assertThat(ofRuns(results, "/workload/site")).allMatch(site -> site.endsWith("bf_interval=5,bf_window=60"));
    }

    @Test
    void everyRowGetsTheSameSeededShifts() throws IOException {
        Path runs = folder.resolve("runs");
        JsonNode results = json("compare", trace, "--queue", "fcfs,easy", "--repeat", "5", "--jobs", runs);

        assertThat(results.at("/runs/0/waits/mean").asDouble()).isEqualTo(90);
        assertThat(results.at("/runs/0/figures/mean_wait/ci95").asDouble()).isPositive();
        assertThat(results.at("/runs/1/figures/mean_wait/change_ci95").asDouble())
                .isZero();
        assertThat(results.at("/runs/1/figures/mean_wait/within_noise").asBoolean())
                .isTrue();
        assertThat(runs.resolve("1-fcfs-repeat-2.csv"))
                .hasSameTextualContentAs(runs.resolve("2-easy-repeat-2.csv"))
                .content()
                .isNotEqualTo(Files.readString(runs.resolve("1-fcfs.csv")));
        assertThat(json("simulate", trace, "--repeat", "5").at("/figures/mean_wait"))
                .isEqualTo(results.at("/runs/0/figures/mean_wait"))
                .isNotEqualTo(
                        json("simulate", trace, "--repeat", "5", "--seed", "1").at("/figures/mean_wait"));
    }

    @Test
    void shardsOfAStudyMergeToItsCsv() throws IOException {
        String study = "compare " + trace + " --resize as-is,node=+1 --repeat 3 ";
        Path whole = folder.resolve("whole.csv");
        Path merged = folder.resolve("merged.csv");
        Ran.allot((Object[]) (study + "--csv " + whole).split(" "));
        for (int shard = 1; shard <= 2; shard++) {
            Ran.allot((Object[]) (study + "--shard " + shard + "/2 -o " + folder.resolve("s" + shard)).split(" "));
        }

        Ran ran = Ran.allot("compare", "--merge", folder.resolve("s1"), folder.resolve("s2"), "--csv", merged);

        assertThat(ran.out()).contains("With 1 more node, the mean wait falls from 1.5 min to 9 s", " ± ");
        assertThat(merged)
                .hasSameTextualContentAs(whole)
                .content()
                .startsWith("row,label,baseline,resize,policy,queue,repeats,jobs,mean_wait,mean_wait_ci95,");
        Ran.allot((Object[]) (study + "--seed 1 --shard 2/2 -o " + folder.resolve("s2")).split(" "));
        assertThat(Ran.allot("compare", "--merge", folder.resolve("s1"), folder.resolve("s2"))
                        .err())
                .contains("options differ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simulate --load 1,2            | 'allot compare' takes lists
            compare --load 0               | not a factor from 0.01 to 100
            compare --estimates 0.5x       | a multiple of the run time
            compare --from soon            | is not a date
            compare --from 1s,2s --to 1,2,3 | go in pairs
            compare --resize +5            | names no type
            compare --resize node=many     | is not an amount
            compare --resize nod=+1        | did you mean 'node'
            compare --resize node=-2       | has only 1
            compare --resize node=+10%     | rounds to no change
            compare --seed 3               | without --repeat
            compare --repeat 1001          | limit of 1000
            compare --baseline 2           | from 1 to 1
            compare --set a=1,b=2          | a --set of its own
            compare --set a=1,             | has an empty item
            compare --by colour            | unknown breakdown
            """, quoteCharacter = '"')
    void aSlipIsNamed(String command, String cause) {
        Ran ran = Ran.allot((Object[]) (command + " " + trace).split(" "));

        assertThat(ran.err()).contains(cause);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.status()).isIn(ExitStatus.USAGE, ExitStatus.FAILED);
    }

    @Test
    @Timeout(120)
    void anInterruptedSweepPrintsTheRowsThatFinished() throws Exception {
        Path runs = Files.createDirectory(folder.resolve("runs"));
        // The third row's jobs go to a pipe that no one reads, so the sweep is sure to stop there.
        assertThat(new ProcessBuilder("mkfifo", runs.resolve("3-load-3.csv").toString())
                        .start()
                        .waitFor())
                .isZero();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "compare",
                        trace.toString(),
                        "--load",
                        "1,2,3,4",
                        "--baseline",
                        "3",
                        "--threads",
                        "2",
                        "--jobs",
                        runs.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        while (process.isAlive() && !Files.exists(runs.resolve("4-load-4.csv"))) {
            process.waitFor(20, TimeUnit.MILLISECONDS);
        }

        process.destroy();
        process.waitFor();

        assertThat(folder.resolve("out"))
                .content(UTF_8)
                .contains("of 4 rows had finished", "the baseline had not", "With load 2, the mean wait rises")
                .doesNotContain("load 3");
    }
}
