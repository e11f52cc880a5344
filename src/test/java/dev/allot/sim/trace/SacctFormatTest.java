package dev.allot.sim.trace;

import static dev.allot.sim.trace.Traces.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SacctFormatTest {
    static final String LOG = """
            JobID|JobName|User|Submit|Start|End|Timelimit|AllocTRES
            10|train é|ana|2024-03-01T08:00:00|2024-03-01T08:00:05|2024-03-02T09:00:05|1-12:00:00|cpu=8,gres/gpu:a100=4,gres/gpu=4,gres/gpumem=80G,node=2
            10.batch|batch||2024-03-01T08:00:05|2024-03-01T08:00:05|2024-03-02T09:00:05||cpu=4,node=1
            11_3|a|b|bo|2024-03-01T08:01:00|2024-03-01T08:02:00|2024-03-01T08:03:00|UNLIMITED|cpu=1,gres/gpu:a=1,gres/gpu:b=1,node=1
            11_[4-9]|sweep|bo|2024-03-01T08:01:00|Unknown|Unknown|30:00|
            12|gone|bo|2024-03-01T08:01:00|None|2024-03-01T08:03:00|30:00|
            13|busy|bo|2024-03-01T08:01:00|2024-03-01T08:02:00|Unknown|30:00|cpu=1,node=1
            14|odd|bo|2024-03-01T07:59:00|2024-03-01T08:02:00|2024-03-01T08:32:20|30:00|cpu=7,node=3
            """;

    static final String FROM_A_SPREADSHEET = """
            JobID,JobName,Submit,Elapsed,AllocTRES
            1,"a ""b""\",2024-03-01 08:00:00,0:01:00,"cpu=2,node=1"
            ,,,,
            """;

    @Test
    void readsALogThatASpreadsheetSaved() {
        Trace trace = Traces.of(FROM_A_SPREADSHEET);

        assertThat(describe(trace)).containsExactly("1 0 60/60 node/slot/core=2");
        assertThat(trace.jobs().get(0).name()).isEqualTo("a \"b\"");
    }

    @Test
    void readsJobsOnAClockThatStartsAtTheFirstSubmission() {
        Trace trace = Traces.of(LOG);

        assertThat(describe(trace))
                .containsExactly(
                        "14 0 1800/1800 [node/slot/core=3;node=2/slot/core=2]",
                        "10 60 90000/129600 node=2/slot/[core=4;gpu=2]",
                        "11_3 120 60/60 node/slot/[core;gpu=2]",
                        "13 120 1800/1800 node/slot/core");
        assertThat(trace.jobs()).extracting(TraceJob::name).containsExactly("odd", "train é", "a|b", "busy");
        assertThat(trace.remarks().skipped()).isEqualTo(Map.of("job step", 1, "never started", 1, "no processors", 6));
        assertThat(trace.remarks().adjusted())
                .isEqualTo(Map.of(
                        "killed at the estimate",
                        1,
                        "run time used as the estimate",
                        1,
                        "running at the export; replayed to its limit",
                        1));
    }

    @Test
    void givesWholeNodesWhenProcessorsAreNodes() {
        assertThat(Traces.of(LOG, Processor.NODE).jobs())
                .extracting(job -> job.request().label())
                .containsExactly("slot=3/node", "slot=2/node/gpu=2", "slot/node/gpu=2", "slot/node");
    }

    @Test
    void readsOtherColumnsAndJoinedExports() {
        String header = "ncpus|ElapsedRaw|TimelimitRaw|Submit|JobIDRaw|\n";

        assertThat(describe(Traces.of(header + "2K|30|2|1700000000|1|\n" + header + "4|9|1|1700000007|2|\n")))
                .containsExactly("1 0 30/120 slot=2048/core", "2 7 9/60 slot=4/core");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1|03/01/2024 08:00|01:00|1; t:2: Submit must be a time such as 2024-01-31T08:00:00
            1|2024-03-01T08:00:00|90|1; t:2: Elapsed must be a duration such as 1-12:00:00
            1|2024-03-01T08:00:00|01:00|1.21K; t:2: NCPUS must be a whole number
            1|Unknown|01:00|1; t:2: job '1' has no Submit time
            1|2024-03-01T08:00:00|01:00; t:2: the header has 4 fields but this line has 3
            """)
    void namesTheLineAndCause(String line, String message) {
        assertThatThrownBy(() -> Traces.of("JobID|Submit|Elapsed|NCPUS\n" + line))
                .hasMessageStartingWith(message);
    }

    @Test
    void namesAMissingColumn() {
        assertThatThrownBy(() -> Traces.of("JobID|Elapsed|NCPUS\n"))
                .hasMessageStartingWith("t:1: the sacct header needs a column Submit; export with: sacct -aXPD");
    }
}
