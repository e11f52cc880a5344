package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.TraceJob;
import dev.allot.sim.trace.Traces;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job, or its queue, may have been changed since it was submitted. The rows are as Slurm 22.05 writes them. */
class ChangedJobsTest {
    private static final String NODES =
            "slurm: true\nnodes: {n1: {cores: 4, memory: 8000}, n2: {cores: 8, memory: 8000}}\n";
    private static final Site SITE = Sites.of(NODES + "queues: {p: {max: {time: 1h}}}");
    private static final Pattern TIME = Pattern.compile("@(\\d+)");

    /** In a row, {@code @60} is a minute into the log. */
    private static Trace read(Site asItIs, Site studied, String... rows) {
        String log = "JobID|Submit|Eligible|Start|End|ElapsedRaw|Timelimit|State|AllocTRES|SubmitLine\n"
                + TIME.matcher(String.join("\n", rows))
                        .replaceAll(time -> Long.toString(1_700_000_000 + Long.parseLong(time.group(1))));
        return Traces.of(log, new TraceContext(null, true, Sites.machine(studied)::inventory, studied, asItIs, null));
    }

    private static List<Long> starts(Site asItIs, Site studied, String... rows) {
        return Replays.starts(Replays.run(Sites.machine(studied), read(asItIs, studied, rows), "easy"));
    }

    @ParameterizedTest
    @CsvSource({"UNLIMITED,9000,9000", "Partition_Limit,9000,9000", "10:00,9000,9000", "10:00,630,600"})
    void onlyALimitThatEndedTheJobCutsItShort(String limit, long elapsed, long replayed) {
        Trace trace = read(SITE, SITE, "1|@0|@0|@0|@" + elapsed + "|" + elapsed + "|" + limit + "||cpu=1,node=1|");

        assertThat(trace.jobs()).extracting(TraceJob::runTime).containsExactly(replayed);
    }

    @Test
    void aResizedJobsTimeCountsOnce() {
        Trace trace = read(
                SITE,
                SITE,
                "1|@0|@0|@0|@600|600|30:00|RESIZING|cpu=2,node=2|",
                "1|@600|@600|@0|@900|900|30:00|COMPLETED|cpu=1,node=1|");

        assertThat(trace.jobs()).extracting(TraceJob::runTime).containsExactly(900L);
    }

    @Test
    void aRequeuedJobHasItsLastSizeAndItsFirstRelease() {
        TraceJob job = read(
                        SITE,
                        SITE,
                        "1|@0|@5000|@0|@60|60|30:00|REQUEUED|cpu=1,node=1|",
                        "1|@5000|@5120|@5120|@5180|60|30:00|COMPLETED|cpu=4,node=1|")
                .jobs()
                .get(0);

        assertThat(job.terms().begin()).isZero();
        assertThat(job.request().label()).contains("core=4");
    }

    @Test
    void aDependencyThatWasTakenOffHoldsUntilThen() {
        assertThat(starts(
                        SITE,
                        SITE,
                        "1|@0|@0|@500|@1400|900|30:00|COMPLETED|cpu=1,node=1|sbatch x",
                        "2|@0|@60|@60|@120|60|30:00|COMPLETED|cpu=1,node=1|sbatch -d afterok:1 x",
                        "3|@0|@1400|@1400|@1460|60|30:00|COMPLETED|cpu=1,node=1|sbatch -d afterok:1 x"))
                .containsExactly(0L, 60L, 900L);
    }

    @ParameterizedTest
    @CsvSource({"60,60", "1400,900"})
    void aThrottleHoldsUnlessItWasRaised(long released, long start) {
        String times = "|@0|@%1$d|@%1$d|@%2$d|".formatted(released, released + 60);

        assertThat(starts(
                        SITE,
                        SITE,
                        "1_1|@0|@0|@500|@1400|900|30:00|COMPLETED|cpu=1,node=1|sbatch -a 1-2%1 x",
                        "1_2" + times + "60|30:00|COMPLETED|cpu=1,node=1|sbatch -a 1-2%1 x"))
                .containsExactly(0L, start);
    }

    @Test
    void aJobLeavesAQueueThatHasLostNodesUnlessAStudyTookThem() {
        Site shrunk = Sites.of(NODES + "default_queue: p\nqueues: {p: {nodes: n1}, big: {nodes: n2}}");
        String row = "1|@0|@0|@0|@60|60|30:00|COMPLETED|cpu=8,node=1|";

        assertThat(starts(shrunk, shrunk, row)).containsExactly(0L);
        assertThat(starts(SITE, shrunk, row)).containsExactly(-1L);
    }

    @Test
    void aJobWhoseNodesAreGoneHoldsNoOtherForGood() {
        assertThat(starts(
                        SITE,
                        SITE,
                        "1|@0|@0|@0|@60|60|30:00|COMPLETED|cpu=64,node=1|sbatch x",
                        "2|@0|@60|@60|@120|60|30:00|COMPLETED|cpu=1,node=1|sbatch -d afterok:1 x"))
                .containsExactly(-1L, 60L);
    }

    @Test
    void memoryThatWasRoundedUpStillFits() {
        String row = "|@0|@0|@0|@60|60|30:00|COMPLETED|cpu=1,mem=3.91G,node=1|";

        assertThat(starts(SITE, SITE, "1" + row, "2" + row, "3" + row, "4" + row))
                .containsOnly(0L);
    }
}
