package dev.allot.sim.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Machine;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Neither the order of a log's rows nor the clocks change its jobs. */
class SacctTimesTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    /** Berlin's clocks went from 03:00 back to 02:00 at this instant. */
    private static final long AUTUMN = Instant.parse("2024-10-27T01:00:00Z").getEpochSecond();

    private static Trace read(String log, Site site, ZoneId zone) {
        Machine machine = Sites.machine(Sites.of("nodes: {n1: {cores: 4}}"));
        return Traces.of(log, new TraceContext(null, true, machine::inventory, site, site, zone));
    }

    /** A job every ten minutes, which waits for 25 and runs for 20. */
    private static String acrossTheChange(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern).withZone(BERLIN);
        StringBuilder log = new StringBuilder("JobID|Submit|Start|End|Elapsed|NCPUS\n");
        for (int id = 0; id < 24; id++) {
            Instant submit = Instant.ofEpochSecond(AUTUMN - 7200 + 600 * id);
            log.append(id + "|" + format.format(submit) + "|" + format.format(submit.plusSeconds(1500)) + "|"
                    + format.format(submit.plusSeconds(2700)) + "|20:00|1\n");
        }
        return log.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "yyyy-MM-dd'T'HH:mm:ssxx,",
        "yyyy-MM-dd HH:mm:ss xxx,",
        "yyyy/M/d H:mmx,",
        "yyyy-MM-dd'T'HH:mm:ss,Europe/Berlin"
    })
    void aChangeOfTheClocksShiftsNothing(String pattern, ZoneId zone) {
        Trace trace = read(acrossTheChange(pattern), Site.NONE, zone);

        assertThat(trace.jobs()).allSatisfy(job -> {
            assertThat(job.submit()).isEqualTo(600 * Long.parseLong(job.id()));
            assertThat(job.recordedStart()).isEqualTo(job.submit() + 1500);
        });
        assertThat(trace.origin()).isEqualTo(AUTUMN - 7200);
        assertThat(trace.dateAt(7200)).hasToString("2024-10-27T02:00:00");
        assertThat(trace.remarks().notes()).noneMatch(note -> note.contains("--timezone"));
    }

    @Test
    void aChangeOfTheClocksIsNamedIfTheZoneIsUnknown() {
        assertThat(read(acrossTheChange("yyyy-MM-dd'T'HH:mm:ss"), Site.NONE, null)
                        .remarks()
                        .notes())
                .anyMatch(note -> note.contains("clocks seem to have changed") && note.contains("--timezone"));
    }

    @ParameterizedTest
    @CsvSource({
        "2024-07-01T08:00:00+0200, 2024-07-01T09:00:00,       ,              3600,  true",
        "2024-07-01T08:00:00+0200, 2024-07-01T07:00:00Z,      ,              3600,  false",
        "2024-07-01T08:00:00,      2024-07-01T09:00:00,       ,              3600,  false",
        "2024-07-01T08:00:00,      2024-07-01T09:00:00+02:00, Europe/Berlin, 3600,  false",
        "1719813600,               2024-07-01T09:00:00,       Europe/Berlin, 3600,  false",
        "1719813600,               2024-07-01T09:00:00,       ,              10800, true"
    })
    void aSitesDatesAreOnTheLogsClock(String submit, String from, ZoneId zone, long expected, boolean isGuessed) {
        Site site = Sites.of("reservations: [{name: r, nodes: n1, from: \"" + from + "\"}]");

        Trace trace = read("JobID|Submit|Elapsed|NCPUS\n1|" + submit + "|01:00|1", site, zone);

        assertThat(trace.reservations().get(0).from()).isEqualTo(expected);
        assertThat(trace.remarks().notes().stream().anyMatch(note -> note.contains("--timezone")))
                .isEqualTo(isGuessed);
    }

    @Test
    void jsonsNumbersAreNotTakenForText() {
        String log = """
                {"jobs": [{"job_id": 12.0, "reservation": {"id": 3, "name": 0},
                  "time": {"submission": 1700000000, "start": 1700000000, "end": 1700000060, "elapsed": 60},
                  "tres": {"allocated": [{"type": "cpu", "count": 1}]}}]}
                """;

        TraceJob job = read(log, Sites.of("name: c"), null).jobs().get(0);

        assertThat(job.id()).isEqualTo("12");
        assertThat(job.terms().reservation()).isEqualTo("#3");
    }

    @Test
    void anyOrderOfRowsGivesTheSameJobs() {
        List<String> rows = new ArrayList<>(List.of(
                "9|1700000000|1700000000|1700000030|00:30|REQUEUED|1",
                "9|1700000030|1700000200|1700000260|01:00|COMPLETED|1",
                "10_2|1700000000|1700000000|1700000010|00:10|COMPLETED|2",
                "10_10|1700000000|1700000000|1700000005|00:05|COMPLETED|2",
                "10_10|1700000000|1700000000|1700000020|00:20|COMPLETED|2",
                "11|1700000000|1700000000|1700000000|00:00|RESIZING|4",
                "11|1700000000|1700000000|1700000040|00:40|COMPLETED|3",
                "100|1700000000|1700000000|1700000000|00:00|FAILED|1"));
        for (int seed = 0; seed < 20; seed++) {
            Collections.shuffle(rows, new Random(seed));

            Trace trace = Traces.of("JobID|Submit|Start|End|Elapsed|State|NCPUS\n" + String.join("\n", rows));

            assertThat(trace.jobs())
                    .extracting(job -> job.id() + " " + job.course().earlierRuns() + job.runTime() + " "
                            + job.request().label())
                    .containsExactly(
                            "9 [30]60 slot/core",
                            "10_2 []10 slot=2/core",
                            "10_10 []20 slot=2/core",
                            "11 []40 slot=4/core",
                            "100 []1 slot/core");
        }
    }
}
