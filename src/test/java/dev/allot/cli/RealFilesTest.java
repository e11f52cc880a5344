package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files of the kinds that real sites have. Each folder's {@code about} gives the right value, model-labelled. */
class RealFilesTest {
    private static final Path CASES = Path.of("src/test/resources/faults");

    /** Covers Slurm's timers. */
    private static final long LEEWAY = 65;

    @TempDir
    Path scratch;

    private static Ran run(String name, String command, Object... more) {
        Path folder = CASES.resolve(name);
        Stream<Object> words = Stream.of(command.split(" "))
                .map(word -> Files.exists(folder.resolve(word)) ? folder.resolve(word) : word);
        return Ran.allot(Stream.concat(words, Stream.of(more)).toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            log-bar-beside-comment;     jobs.txt -L m.yaml;                               0 0
            log-json-requeued;          jobs.json --site slurm.conf;                      780 600 7200
            log-json-requeued;          jobs.txt --site slurm.conf;                       780 600 7200
            log-limit-raised;           jobs.txt --site .;                                0 108000
            log-memory-updated;         jobs.txt --site .;                                0 0
            log-row-order;              jobs.txt --site .;                                0 3600
            log-wrap-exclusive;         jobs.txt --site .;                                0 0
            log-zero-elapsed;           jobs.txt --site .;                                0 3600 3600
            log-zone-offset;            jobs.txt -L m.yaml;                               0 7200
            queue-depth-blocked;        t.jsonl -L m.yaml --queue easy --queue-depth 2;   5000 5060 20
            site-cpus-per-gpu-default;  jobs.txt --site .;                                0 3600
            site-exclusive-node;        jobs.txt --site .;                                0 600
            site-false-exclusive;       jobs.txt --site .;                                0 0 0 0 0
            site-flux-default-duration; t.jsonl -L m.yaml --site flux.toml --queue easy;  0 1000 1100
            site-flux-exclude;          t.jsonl -L m.yaml --site flux.toml;               0 100
            site-gpus-not-in-tres;      jobs.txt --site .;                                0 3600
            site-gpus-total-uneven;     jobs.txt --site .;                                0
            site-nomultithread;         jobs.txt --site .;                                0 0 3600
            site-other-cluster-event;   jobs.txt --site .;                                0 1200
            site-qos-preempt-order;     jobs.txt --site .;                                0 600 1200
            site-separate-fabrics;      jobs.txt --site .;                                0 0 3600
            site-separate-fabrics;      jobs.txt --site . --queue easy -P lonode;         0 0 3600
            site-topology-unknown-node; jobs.txt --site .;                                0
            today-gpu-types;            jobs.txt --site .;                                0 3600 20
            today-licences;             jobs.txt --site .;                                0 3600
            today-still-running;        jobs.txt --site .;                                0 7200
            storage-shared-rabbit;      trace.jsonl -L graph.json -P lonodex;             0 0 0
            """)
    void jobsStartWhenTheyShould(String name, String arguments, String starts) throws IOException {
        Path jobs = scratch.resolve("jobs.csv");

        Ran ran = run(name, "simulate " + arguments, "--jobs", jobs);

        assertThat(ran.status()).as(ran.err()).isZero();
        assertThat(Files.readAllLines(jobs).stream()
                        .skip(1)
                        .map(row -> Long.parseLong(row.split(",")[2]))
                        .toList())
                .zipSatisfy(
                        List.of(starts.split(" ")),
                        (start, right) -> assertThat(start).isCloseTo(Long.parseLong(right), within(LEEWAY)));
    }

    @Test
    void aBackfillSettingOutOfRangeKeepsItsDefault() {
        assertThat(run("site-backfill-bounds", "site . --to yaml").out())
                .contains("version: 1")
                .doesNotContain("60d");
    }

    @Test
    void futureNodesAreNoPartOfTheMachine() {
        assertThat(run("site-future-nodes", "simulate jobs.txt --site .").out()).contains("1 node, 4 core");
    }

    @Test
    void aTypeThatIsAllDownIsNamedAtOnce() throws IOException {
        Path trace = Files.writeString(scratch.resolve("t.jsonl"), """
                {"at": 0, "down": "n[0-3]"}
                {"submit": 5, "run": 60, "shape": "slot/core"}
                """);
        Ran ran = run("queue-depth-blocked", "simulate -L m.yaml", trace);

        assertThat(ran.err()).contains("every core is down, and the trace brings none up; 1 of its 1 jobs");

        Files.writeString(trace, "{\"at\": 9, \"up\": \"n1\"}", StandardOpenOption.APPEND);
        assertThat(run("queue-depth-blocked", "simulate -L m.yaml", trace).err())
                .isEmpty();
    }

    @Test
    void soIsAQueueWhoseNodesAreAllDown() throws IOException {
        Path site = Files.writeString(
                scratch.resolve("site.yaml"), "version: 1\nnodes: {a: {up: false}, b: {}}\nqueues: {p: {nodes: a}}");
        Path trace =
                Files.writeString(scratch.resolve("t.jsonl"), "{\"submit\": 5, \"run\": 60, \"shape\": \"slot/core\"}");

        assertThat(Ran.allot("simulate", trace, "--site", site).err()).contains("every core of the queue p is down");
    }

    @Test
    void oneCommandMarksManyDisks() {
        Ran ran = Ran.query("""
                set-status /cluster0/chassis0/ssd[0-3] down
                set-status /cluster0/chassis0/ssd[0-2] up
                get-status /cluster0/chassis0/ssd[2-3]
                match allocate slot=4/ssd=800
                match allocate slot=3/ssd=800
                """, "-L", CASES.resolve("storage-status-many/graph.json"));

        assertThat(ran.err()).contains("job 1 waits").doesNotContain("job 2");
        assertThat(ran.out())
                .contains("/cluster0/chassis0/ssd2 is up", "/cluster0/chassis0/ssd3 is down", "ssd2[")
                .doesNotContain("ssd3[");
    }
}
