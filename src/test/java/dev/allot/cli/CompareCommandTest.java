package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    private static final String QUEUES = "fcfs,easy,shortest-first";

    @TempDir
    private Path folder;

    private Path trace;

    @BeforeEach
    void writeTrace() throws IOException {
        trace = Files.writeString(folder.resolve("log.swf"), SimulateCommandTest.LOG);
    }

    @Test
    void printsARowForEachPairOfPolicies() {
        List<String> table = Ran.allot("compare", trace, "-P", "low,first", "--queue", "fcfs,easy")
                .out()
                .lines()
                .dropWhile(line -> !line.startsWith("policy"))
                .map(line -> line.replaceAll(" +", " "))
                .toList();

        assertThat(table).hasSize(5);
        assertThat(table.get(0)).endsWith("p50 µs p99 µs visited frag.");
        assertThat(table.get(1)).startsWith("low fcfs amount 00:02:16 00:01:39 00:04:07 00:04:07 8.41 00:04:20 76.0%");
        assertThat(table.get(4))
                .startsWith("first easy amount 00:01:14 00:00:00 00:03:17 00:03:17 6.17 00:03:30 94.0%");
    }

    @Test
    void mergedShardsGiveWhatOneRunGives() {
        Path page = folder.resolve("page.html");
        String whole = Ran.allot("compare", trace, "-P", "low,high", "--queue", QUEUES, "--json")
                .out();

        Ran merged = Ran.allot(
                "compare",
                "--merge",
                shard("3/4"),
                shard("1/4"),
                shard("4/4"),
                shard("2/4"),
                "--json",
                "--report",
                page);

        assertThat(withoutTimes(merged.out())).contains("shortest-first").isEqualTo(withoutTimes(whole));
        assertThat(page).content(UTF_8).contains("high, shortest-first", "vertices visited");
    }

    @Test
    void mergeRefusesShardsThatDoNotMakeOneSweep() throws IOException {
        Path first = shard("1/2");
        assertThat(Ran.allot("compare", "--merge", first).err()).isEqualTo("allot: shard 2/2 is missing\n");
        assertThat(Ran.allot("compare", "--merge", first, first).err()).contains("shard 1/2 is given twice");

        Files.writeString(trace, SimulateCommandTest.LOG.replace(" 50 ", " 51 "));
        Path second = shard("2/2");
        assertThat(Ran.allot("compare", "--merge", first, second).err()).contains("trace, graph or options differ");

        String text = Files.readString(first);
        for (String damaged : List.of(
                text.substring(0, 200),
                "{}",
                "null",
                "",
                text.replace("\"cells\":6", "\"cells\":9"),
                text.replace("\"low\"", "null"))) {
            assertThat(Ran.allot("compare", "--merge", Files.writeString(second, damaged))
                            .err())
                    .contains("not a whole shard");
        }
        Files.writeString(second, text.replace("\"makespan\":", "\"span\":"));
        assertThat(Ran.allot("compare", "--merge", second).err()).contains("'makespan' is missing or damaged");
        Files.writeString(second, text.replace("\"version\":6", "\"version\":7"));
        assertThat(Ran.allot("compare", "--merge", second).err()).contains("version 7 needs a later allot");
    }

    @Test
    void refusesOptionsThatMakeNoSense() {
        assertThat(List.of(
                        Ran.allot("compare", trace, "--shard", "0/4"),
                        Ran.allot("compare", trace, "--shard", "5/4"),
                        Ran.allot("compare", trace, "--shard", "1/4", "--report", folder.resolve("page.html")),
                        Ran.allot("compare", trace, trace),
                        Ran.allot("compare", trace, "--queue-depth", "0"),
                        Ran.allot("compare", "--merge", trace, "--queue", "easy")))
                .extracting(Ran::status)
                .containsOnly(ExitStatus.USAGE);
    }

    @Test
    void anEarlierStudysJobsAreSetAsideAndTheUsersFilesStay() throws IOException {
        Path jobs = folder.resolve("jobs");
        assertThat(Ran.allot("compare", trace, "--queue", QUEUES, "--jobs", jobs)
                        .err())
                .isEmpty();
        String first = Files.readString(jobs.resolve("1-fcfs.csv"));
        Files.writeString(jobs.resolve("2024-budget.csv"), "year,cost\n");
        Files.writeString(jobs.resolve("best.csv"), first);
        Files.writeString(jobs.resolve("2-conservative.csv"), "mine");

        Ran again = Ran.allot("compare", trace, "--queue", "fcfs,conservative", "--jobs", jobs);

        Path aside = jobs.resolve("earlier-1");
        assertThat(again.err()).isEqualTo("allot: an earlier study's files were moved to " + aside + "\n");
        assertThat(jobs.toFile().list())
                .containsOnly("1-fcfs.csv", "2-conservative.csv", "2024-budget.csv", "best.csv", "earlier-1");
        assertThat(aside.toFile().list())
                .containsOnly("1-fcfs.csv", "2-easy.csv", "3-shortest-first.csv", "2-conservative.csv");
        assertThat(aside.resolve("2-conservative.csv")).hasContent("mine");
    }

    @Test
    void aShardKeepsTheJobsOfItsOwnStudyAlone() throws IOException {
        Path jobs = folder.resolve("jobs");
        Function<String, String> run =
                share -> Ran.allot("compare", trace, "--queue", "fcfs,easy", "--shard", share, "--jobs", jobs)
                        .err();
        assertThat(run.apply("1/2") + run.apply("2/2")).isEmpty();
        assertThat(jobs.toFile().list()).containsOnly(".allot-study", "1-fcfs.csv", "2-easy.csv");

        Files.writeString(trace, SimulateCommandTest.LOG.replace(" 50 ", " 51 "));

        assertThat(run.apply("2/2")).contains("earlier-1");
        assertThat(jobs.resolve("1-fcfs.csv")).doesNotExist();
        assertThat(run.apply("1/2")).isEmpty();
        assertThat(run.apply("1/2")).contains("earlier-2");
        assertThat(jobs.toFile().list()).contains("1-fcfs.csv", "2-easy.csv");
        assertThat(jobs.resolve("earlier-2").toFile().list()).containsOnly("1-fcfs.csv");
    }

    private Path shard(String share) {
        Path file = folder.resolve("shard" + share.charAt(0));
        Ran.allot("compare", trace, "-P", "low,high", "--queue", QUEUES, "--shard", share, "-o", file);
        return file;
    }

    private static String withoutTimes(String json) {
        return json.replaceAll("_micros\" : [0-9.E]+", "");
    }
}
