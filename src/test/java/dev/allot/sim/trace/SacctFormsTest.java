package dev.allot.sim.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs as Slurm really prints them. */
class SacctFormsTest {
    static final String TABLE = """
            JobID           JobName              Submit    Elapsed      NCPUS
            ------------ ---------- ------------------- ---------- ----------
            1            a long na+ 2025-03-01T08:00:00   00:01:00          2
            1.batch           batch 2025-03-01T08:00:00   00:01:00          2
            2                    é 2025-03-01T08:00:07   00:02:00          4
            """;

    static final String FREE_TEXT = """
            JobName|JobID|Submit|Elapsed|NCPUS|Constraints|Reservation|SubmitLine
            #1|1|2025-03-01T08:00:00|00:01:00|2|a|b||sbatch -C a|b --wrap x | y
            one|bar|2|2025-03-01T08:00:07|00:02:00|4|||srun sh -c make &&
            make check
            """;

    private static final String HEADER = "JobID|Submit|Start|End|State|Elapsed|NCPUS\n";

    private static final Site SITE = Sites.of("""
            slurm: true
            nodes:
              "t[1-4]": {cores: 4, threads: 2, memory: 8000, features: [a]}
              g1: {cores: 8, memory: 32000, gpus: {v100: 2}}
            queues: {main: {memory_per_cpu: 500}, other: {}}
            default_queue: main
            preemption: {by: queue}
            """);

    private static String row(int id, int submit, int start, int end, String state) {
        return id + "|" + (1_700_000_000 + submit) + "|" + (1_700_000_000 + start) + "|" + (1_700_000_000 + end) + "|"
                + state + "|" + "%02d:%02d".formatted((end - start) / 60, (end - start) % 60) + "|1\n";
    }

    @Test
    void readsATableAndNamesAColumnThatIsCutShort() {
        assertThat(Traces.describe(Traces.of(TABLE)))
                .containsExactly("1 0 60/60 slot=2/core", "2 7 120/120 slot=4/core");
        assertThatThrownBy(() -> Traces.of(TABLE.replace("2           ", "20000000_10+")))
                .hasMessageStartingWith("t:5: the column JobID is truncated, to '20000000_10+'; export with: sacct");
    }

    @Test
    void linesUpFreeTextThatHoldsBarsAndLineBreaks() {
        Trace trace = Traces.of("Jobs of March\n" + FREE_TEXT);

        assertThat(Traces.describe(trace)).containsExactly("1 0 60/60 slot=2/core a or b", "2 7 120/120 slot=4/core");
        assertThat(trace.jobs()).extracting(TraceJob::name).containsExactly("#1", "one|bar");
        assertThat(Traces.of("JobID|JobName|Submit|Elapsed|NCPUS\n1|a\nb|1700000000|01:00|1\n")
                        .jobs()
                        .get(0)
                        .name())
                .isEqualTo("a\nb");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            Comment|Constraints |a|b 'a or b'
            Comment|Constraints note|a|b 'a or b'
            Comment|Constraints x|y| ''
            Constraints|Comment a|b| 'a or b'

            """)
    void givesABarBesideACommentToTheConstraint(String columns, String values, String constraint) {
        Trace trace = Traces.of("JobID|" + columns + "|Submit|Elapsed|NCPUS\n1|" + values + "|1700000000|01:00|1\n");

        assertThat(trace.jobs().get(0).request().jobspec().constraint()).hasToString(constraint);
    }

    @Test
    void aDamagedRowIsNotTakenForMoreText() {
        String log = "JobID|Submit|Elapsed|NCPUS|SubmitLine\n1|1700000000|01:00|1|sbatch\n";

        assertThatThrownBy(() -> Traces.of(log + "2|1700000000\n"))
                .hasMessage("t:3: the header has 5 fields but this line has 2");
        assertThatThrownBy(() ->
                        Traces.of("JobID|Submit|Elapsed|NCPUS|JobName|User|Comment\n1|1700000000|01:00|1|a|b|c|d\n"))
                .hasMessageContaining("--delimiter");
    }

    @Test
    void readsALongDelimiter() {
        assertThat(Traces.of("JobID^|^JobName^|^Submit^|^Elapsed^|^NCPUS\n1^|^a|b^|^1700000000^|^01:00^|^1\n")
                        .jobs())
                .extracting(TraceJob::name)
                .containsExactly("a|b");
    }

    @Test
    void joinsTheRowsOfOneJob() {
        String done = row(1, 0, 5, 65, "COMPLETED");
        Trace trace = Traces.of(HEADER + "1|1700000000|1700000005|Unknown|RUNNING|00:10|1\n" + HEADER + done + done
                + row(2, 1, 1, 31, "NODE_FAIL") + row(2, 31, 200, 300, "COMPLETED")
                + row(3, 2, 2, 12, "RESIZING") + row(3, 12, 12, 32, "COMPLETED")
                + row(1, 900, 900, 901, "COMPLETED"));

        assertThat(trace.jobs())
                .extracting(job ->
                        job.id() + " " + job.submit() + " " + job.course().earlierRuns() + job.runTime())
                .containsExactly("1 0 []60", "2 1 [30]100", "3 2 []30", "1 900 []1");
        assertThat(trace.remarks().skipped()).isEqualTo(Map.of("in an earlier export too", 1));
    }

    @Test
    void leavesPreemptedRunsToASiteThatPreempts() {
        String log = HEADER + row(1, 0, 0, 30, "PREEMPTED") + row(1, 33, 200, 300, "COMPLETED");

        assertThat(Sites.trace(log, SITE, Sites.machine(SITE))
                        .jobs()
                        .get(0)
                        .course()
                        .earlierRuns())
                .isEmpty();
        assertThat(Traces.of(log).jobs().get(0).course().earlierRuns()).containsExactly(30L);
    }

    @Test
    void readsPastANameOfSeveralWordsAndSaysWhatItLeaves() {
        Trace trace = Sites.trace("""
                JobID|JobName|Submit|Eligible|Elapsed|ReqTRES|AllocTRES|SubmitLine
                1|my job|1700000000|1700000000|01:00|cpu=1,node=1|cpu=1,node=1|sbatch -J my job -d singleton x
                2|b|1700000000|1700000500|01:00|cpu=1,node=1|cpu=1,node=1|sbatch -H -d afterany:1 --exclusive=mcs x
                3|c|1700000000|1700000000|01:00|cpu=16,node=1|cpu=16,node=2|sbatch -n 16 -w t1 --wrap a b --nice=3
                """, SITE, Sites.machine(SITE));

        assertThat(trace.jobs().get(0).terms().dependencies()).hasSize(1);
        assertThat(trace.jobs().get(1).terms().begin()).isEqualTo(500);
        assertThat(trace.remarks().adjusted())
                .containsKeys(
                        "--exclusive for a label or a block left out: not modelled",
                        "--nodelist left out: its form is not modelled",
                        "options after --wrap or --comment taken as part of its text");
    }

    @Test
    void usesEligibleOnlyWhereTheCauseIsUnknown() {
        Trace trace = Traces.of("""
                JobID|JobIDRaw|Submit|Eligible|Elapsed|NCPUS|SubmitLine
                5_1|6|1700000000|1700000050|01:00|1|sbatch -a 1-2%1 x
                7|7|1700000000|1700000060|01:00|1|sbatch -d afterok:6 x
                8|8|1700000000|1700000070|01:00|1|sbatch --dependency=afterok:4 x
                9|9|1700000000|1700000080|01:00|1|sbatch x --dependency=afterok:7
                """);

        assertThat(trace.jobs())
                .extracting(job -> job.terms().begin() + " " + job.terms().dependencies()
                        + job.terms().arrayLimit())
                .containsExactly("0 []1", "0 [afterok:5_1]0", "70 []0", "80 []0");
        assertThat(trace.remarks().adjusted()).containsEntry("held until Eligible, for a cause that the log lacks", 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -n 20 x;                    cpu=20,mem=10000M,node=1; cpu=20,mem=10000M,node=3; 1-*, 10 of 2, 500/0, 0
            x;                          cpu=20,mem=10000M,node=1; cpu=20,mem=10000M,node=3; 1-*, 10 of 2, 500/0, 0
            -n 12 --mem=1G x;           cpu=12,mem=1G,node=1;     cpu=12,mem=2G,node=2;     2-2, 2 of 6, 0/1024, 0
            -c3 --mem=1G x;             cpu=3,mem=1G,node=1;      cpu=4,mem=1G,node=1;      1-1, 1 of 4, 0/1024, 0
            -N 2 -n 12 x;               cpu=12,mem=6000M,node=2;  cpu=12,mem=6000M,node=2;  2-2, 6 of 2, 500/0, 0
            x;                          cpu=2,mem=1000M,node=2;   cpu=16,mem=8000M,node=2;  2-2, 2 of 8, 0/4000, 0
            -N2 --exclusive x;          cpu=2,mem=1000M,node=2;   cpu=4,mem=2000M,node=2;   2-2, 2 of 2, 0/1000, 0
            -vN2 --exclusi x;           cpu=2,mem=1000M,node=2;   cpu=16,mem=8000M,node=2;  2-2, 2 of 8, 0/4000, 0 whole
            --gres gpu:v100:2 -c 2 x;   cpu=2,gres/gpu=2,node=1;  cpu=2,gres/gpu=2,node=1;  1-1, 1 of 2, 0/0, 2v100
            -G v100:1 --mem=2G x;       cpu=1,node=1;             cpu=1,node=1;             1-1, 1 of 1, 0/2048, 1v100
            """)
    void findsWhatAJobAskedFor(String options, String asked, String given, String expected) {
        String log = "JobID|Submit|Elapsed|ReqTRES|AllocTRES|SubmitLine\n1|1700000000|01:00|" + asked + "|" + given
                + "|sbatch " + options;
        TaskRequest tasks = Sites.trace(log, SITE, Sites.machine(SITE))
                .jobs()
                .get(0)
                .request()
                .tasks();

        assertThat(tasks.minNodes() + "-" + (tasks.maxNodes() == TaskRequest.ANY ? "*" : tasks.maxNodes()) + ", "
                        + tasks.tasks() + " of "
                        + tasks.cpusPerTask() + ", " + tasks.memory().perCpu() + "/"
                        + tasks.memory().perNode() + ", "
                        + tasks.devices().stream()
                                .map(each -> each.perNode() + each.gres().name().replaceFirst("gpu:?", ""))
                                .findFirst()
                                .orElse("0")
                        + (tasks.exclusive() ? " whole" : ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            NNodes|NCPUS|ReqMem|ReqGRES 2|4|100Mc|gpu:2 node=2/slot/[core=2;gpu=2;memory=200MiB]
            NNodes|NCPUS|ReqMem|NGPUS 1|4|1Gn|2 node/slot/[core=4;gpu=2;memory=1024MiB]
            NNodes|NCPUS|AllocGRES 1|4|7696487:2 node/slot/[core=4;gpu=2]
            AllocTRES cpu=12,node=2 [node/slot/core=8;node/slot/core=4]
            """)
    void readsOtherColumnsWithoutASite(String columns, String values, String request) {
        Trace trace = Sites.trace(
                "JobID|Submit|Elapsed|" + columns + "\n1|1700000000|01:00|" + values, Site.NONE, Sites.machine(SITE));

        assertThat(trace.jobs().get(0).request().label()).isEqualTo(request);
    }

    @Test
    void readsJsonOfOldAndNewReleases() {
        String tres = "\"tres\": {\"allocated\": [{\"type\": \"cpu\", \"name\": null, \"count\": 2}]}";
        Trace trace = Traces.of("""
                {"jobs": [
                  {"job_id": 3, "array": {"job_id": 2, "task_id": 1}, "state": {"current": "COMPLETED"}, %s,
                   "time": {"submission": 100, "start": 100, "end": 160, "elapsed": 60, "limit": 2}},
                  {"job_id": 4, "het": {"job_id": 4, "job_offset": {"set": true, "number": 0}}, "state": {"current": ["FAILED"]}, %s,
                   "time": {"submission": 105, "start": 105, "end": 135, "elapsed": 30, "limit": {"set": true, "infinite": true, "number": 0}}}
                ], "meta": {"jobs": []}}
                """.formatted(tres, tres));

        assertThat(Traces.describe(trace)).containsExactly("2_1 0 60/120 slot=2/core", "4+0 5 30/30 slot=2/core");
        assertThat(trace.remarks().notes())
                .singleElement()
                .asString()
                .startsWith("the log has no SubmitLine; export with");
    }
}
