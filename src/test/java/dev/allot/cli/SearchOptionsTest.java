package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The search of {@code compare}. On n nodes, the last of eight like jobs that come at once waits for (8 / n rounded up - 1) hours. */
class SearchOptionsTest {
    private static final String JOB =
            "{\"submit\": %d, \"run\": 3600, \"shape\": \"slot=%d/node\", \"user\": \"%s\"}\n";
    private static final String EIGHT = JOB.formatted(100, 1, "ann").repeat(7) + JOB.formatted(200, 1, "bob");

    @TempDir
    private Path folder;

    private Ran compare(String jobs, String options) throws IOException {
        Path machine = Files.writeString(
                folder.resolve("m.yaml"), "{type: cluster, with: [{type: node, count: 4, with: [{type: core}]}]}");
        return Ran.allot((Object[])
                ("compare " + Files.writeString(folder.resolve("trace"), jobs) + " -L " + machine + " " + options)
                        .split(" "));
    }

    private JsonNode json(String jobs, String options) throws IOException {
        Ran ran = compare(jobs, options + " --json");
        assertThat(ran.err()).isEmpty();
        return JsonMapper.shared().readTree(ran.out());
    }

    private static List<String> points(JsonNode results) {
        return results.at("/search/points")
                .valueStream()
                .map(point -> point.get("value") + " " + point.get("result").asString())
                .toList();
    }

    @Test
    void theFewestNodesAreFoundAndEachPointIsARow() throws IOException {
        JsonNode results = json(EIGHT, "--search node=-3..+2 --target max_wait=2.5h");

        assertThat(points(results)).containsExactly("-3 missed", "-2 missed", "-1 met", "0 met", "1 met", "2 met");
        assertThat(results.at("/search/answer").asInt()).isEqualTo(-1);
        assertThat(results.at("/search/outcome").asString()).isEqualTo("met");
        assertThat(results.at("/repeats/count").asInt()).isEqualTo(10);
        assertThat(results.get("runs")).hasSize(6);
        assertThat(results.at("/search/points"))
                .allSatisfy(point -> assertThat(point.get("mean"))
                        .isEqualTo(results.at("/runs/" + (point.get("row").asInt() - 1) + "/figures/max_wait/mean")));
    }

    @Test
    void theMachineAsItIsIsAlwaysAPointAndATotalIsSaidInWords() throws IOException {
        assertThat(points(json(EIGHT, "--search node=-3..+100 --target max_wait=1m --repeat 1")))
                .contains("0 missed");
        assertThat(compare(EIGHT, "--search node=1..4 --target max_wait=2.5h --repeat 1")
                        .out())
                .contains("With 3 nodes, the target is met");
    }

    @Test
    void aPointIsTheRowThatTheSameOptionsGiveWithoutASearch() throws IOException {
        String both = " --resize node=-2 --node-kind x:cores=1 --load 2 --repeat 3 --seed 5";
        JsonNode search = json(EIGHT, "--search new:x=0..1 --target mean_wait=1h" + both);

        assertThat(search.get("runs").valueStream().map(run -> run.get("label").asString()))
                .containsExactly("machine as-is", "node=-2", "new:x=1 node=-2");
        assertThat(search.at("/search/points/1/mean"))
                .isEqualTo(json(EIGHT, "--resize new:x=1" + both).at("/runs/0/figures/mean_wait/mean"));
    }

    @Test
    void theHighestLoadIsFound() throws IOException {
        String everyTwoHours = IntStream.range(0, 5)
                .mapToObj(job -> JOB.formatted(7200 * job, 4, "ann"))
                .collect(Collectors.joining());

        assertThat(compare(everyTwoHours, "--search load=0.5..4 --target max_wait=0 --repeat 1")
                        .out())
                .contains("With load 2, the target is met", "At 2.01, it is missed", "Each row ran once");
    }

    @Test
    void aGroupHasItsOwnFigure() throws IOException {
        assertThat(json(EIGHT, "--search node=1..16 --target median_wait=1m")
                        .at("/search/answer")
                        .asInt())
                .isEqualTo(4);
        assertThat(json(EIGHT, "--search node=1..16 --target median_wait=1m --for user:bob")
                        .at("/search/answer")
                        .asInt())
                .isEqualTo(8);
        String labelled = EIGHT.replace("\"user\": \"bob\"", "\"queue\": \"q\", \"account\": \"a\"");
        for (String group : List.of("queue:q", "account:a")) {
            assertThat(json(labelled, "--search node=1..16 --target bounded_slowdown=1 --for " + group)
                            .at("/search/answer")
                            .asInt())
                    .isEqualTo(8);
        }
    }

    @Test
    void anIntervalThatHoldsTheLimitIsNoAnswer() throws IOException {
        String search = "--search node=4..7 --for user:bob --target mean_wait=";
        long limit = Math.round(
                json(EIGHT, search + "1h").at("/search/points/3/mean").asDouble());

        JsonNode found = json(EIGHT, search + limit + "s").get("search");
        assertThat(found.get("outcome").asString()).isEqualTo("unsure");
        assertThat(found.get("answer").isNull()).isTrue();
        assertThat(found.get("first_possible").isInt()).isTrue();
        assertThat(compare(EIGHT, search + limit + "s").out())
                .contains("Nothing in this range is sure", "the runs cannot tell");
    }

    @Test
    void aRowThatRejectsJobsNeverMeetsTheTargetEvenForOtherJobs() throws IOException {
        String jobs = JOB.formatted(0, 4, "ann") + JOB.formatted(100, 1, "bob");
        JsonNode results = json(jobs, "--search node=2..6 --target max_wait=1m --for user:bob");

        assertThat(points(results)).containsExactly("2 loses_jobs", "3 loses_jobs", "4 missed", "5 met", "6 met");
        assertThat(results.at("/search/points/0/mean").asDouble()).isZero();
        assertThat(compare(jobs, "--search node=2..3 --target max_wait=1m").out())
                .contains("cannot be met", "At 2 and 3, jobs that could run are rejected", "loses 1 job");
    }

    @Test
    void jobsThatOnlyALargerMachineRunsMustRunAndThoseThatNoneDoesAreNamed() throws IOException {
        String jobs = JOB.formatted(0, 1, "ann") + JOB.formatted(9000, 6, "ann") + JOB.formatted(9000, 99, "ann");

        assertThat(compare(jobs, "--search node=+0..+4 --target max_wait=1m").out())
                .contains("With 2 more nodes, the target is met", "leaves out 1 rejected job");
    }

    @Test
    void aJobThatWasRunningAtAWarmStartMustStillHaveRoom() throws IOException {
        String log = """
                JobID|Submit|Start|End|Timelimit|State|NNodes|NCPUS
                1|2024-01-01T00:00:00|2024-01-01T03:00:00|2024-01-01T05:00:00|02:00:00|COMPLETED|3|3
                2|2024-01-01T04:30:00|2024-01-01T04:30:00|2024-01-01T05:30:00|02:00:00|COMPLETED|1|1
                """;

        assertThat(points(json(log, "--warm-start 2024-01-01T04:00 --search node=2..4 --target max_wait=1m")))
                .containsExactly("2 loses_jobs", "3 missed", "4 met");
    }

    @Test
    void aJobThatGivesUpWaitingIsLost() throws IOException {
        String jobs = JOB.formatted(0, 4, "ann") + JOB.formatted(100, 1, "bob").replace("}", ", \"cancel\": 1000}");

        assertThat(points(json(jobs, "--search node=4..5 --target max_wait=1m")))
                .containsExactly("4 loses_jobs", "5 met");
    }

    @Test
    void aTargetOutOfReachSaysWhetherMoreWouldHelp() throws IOException {
        assertThat(compare(EIGHT, "--search node=1..3 --target max_wait<1m").out())
                .contains("cannot be met", "lowest with 3 nodes", "a wider range may meet it");
        assertThat(compare(EIGHT, "--search core=+0..+8 --target max_wait<1m").out())
                .contains("cannot be met", "no longer falls");
        assertThat(json(EIGHT, "--search node=1..3 --target max_wait<1m")
                        .at("/search/outcome")
                        .asString())
                .isEqualTo("unmet");
    }

    @Test
    void anAnswerAtAnEndOfTheRangeSaysSo() throws IOException {
        assertThat(compare(EIGHT, "--search node=9..12 --target max_wait=1m").out())
                .contains("least in the range, so less may do too");
        assertThat(compare(EIGHT, "--search node=4..8 --target max_wait=1m").out())
                .contains("nothing beyond confirms it");
    }

    @Test
    void theShareHeldCanBeTheTarget() throws IOException {
        assertThat(json(EIGHT, "--search node=8..40 --target utilisation_core=50%")
                        .at("/search/answer")
                        .asInt())
                .isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --search node=1..2                                        | needs both
            --target max_wait=1h                                      | needs both
            --search node --target max_wait=1h                        | expected a range
            --search node=2..1 --target max_wait=1h                   | from less to more
            --search node=1..+2 --target max_wait=1h                  | both ends a sign
            --search node=+0..+50% --target max_wait=1h               | is not a count
            --search node=-9..0 --target max_wait=1h                  | --search node=-9..+0: the machine has only 4
            --search node=1..999999999999 --target max_wait=1h        | too large
            --search nod=1..2 --target max_wait=1h                    | did you mean 'node'
            --search load=0..2 --target max_wait=1h                   | not a load from 0.01
            --search new:x=-1..0 --node-kind x:cores=1 --target max_wait=1h | fewer than 0
            --search node=1..2 --target p95_wait                      | expected a figure
            --search node=1..2 --target p95wait=1h                    | did you mean 'p95_wait'
            --search node=1..2 --target p95_wait=4                    | give the time a unit
            --search node=1..2 --target p95_wait>4h                   | the most that a figure may be
            --search node=1..2 --target utilisation_core=85           | not a share
            --search node=1..2 --target utilisation_cor=85%           | did you mean 'utilisation_core'
            --search node=1..2 --target utilisation_core=85% --for gpu | a figure of the machine
            --search node=1..2 --target max_wait=1h --for bob         | expected gpu, queue:NAME
            --search node=1..2 --target max_wait=1h --for user:anne   | did you mean 'ann'
            --search node=1..2 --target max_wait=1h --for gpu         | none of the GPU jobs ran
            --search node=1..2 --target max_wait=1h --queue easy,fcfs | one value of every other option
            --search node=1..2 --target max_wait=1h --resize core=+1,+2 | one value of each --resize
            --search node=1..2 --target max_wait=1h --resize node=+1  | so --resize cannot
            --search load=1..2 --target max_wait=1h --load 2          | so --load cannot
            --search node=1..2 --target max_wait=1h --shard 1/2       | does not go with --search
            """)
    void aSlipIsNamed(String options, String cause) throws IOException {
        Ran ran = compare(EIGHT, options);

        assertThat(ran.err()).contains(cause);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.status()).isIn(ExitStatus.USAGE, ExitStatus.FAILED);
    }
}
