package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.allot.site.load.LoadedSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A replay of a log that was exported while jobs ran and waited. */
class WarmStartTest {
    private static final Path SITES = Path.of("src/test/resources/sites");
    private static final String HEADER = "JobID|User|Submit|Start|End|Timelimit|State|ReqTRES|NodeList\n";

    /** Jobs 11 to 19 are missing, since they ended before the export began. Job 20 ends at 09:00, and 10 an hour later. */
    private static final String CUT = HEADER + """
            10|u|2025-03-03T06:00:00|2025-03-03T07:00:00|2025-03-03T10:00:00|04:00:00|COMPLETED|cpu=4,node=1|n2
            20|u|2025-03-03T07:30:00|2025-03-03T08:00:00|2025-03-03T09:00:00|04:00:00|COMPLETED|cpu=4,node=1|n1
            21|u|2025-03-03T08:00:00|2025-03-03T10:00:00|2025-03-03T10:30:00|04:00:00|COMPLETED|cpu=8,node=2|n[1-2]
            """;

    @TempDir
    private Path folder;

    @BeforeEach
    void writeSite() throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), """
                SelectType=select/cons_tres
                NodeName=n[1-2] CPUs=4
                PartitionName=main Nodes=ALL Default=YES MaxTime=1-0
                """);
    }

    private Ran simulate(String log, Object... options) throws IOException {
        Path file = Files.writeString(folder.resolve("jobs.txt"), log);
        Ran ran = Ran.allot(Stream.concat(
                        Stream.of("simulate", file, "--jobs", folder.resolve("out.csv")),
                        Stream.concat(
                                Stream.of(options),
                                List.of(options).contains("--site") ? Stream.empty() : Stream.of("--site", folder)))
                .toArray());
        assertThat(ran.status()).as(ran.err()).isZero();
        return ran;
    }

    private List<String> jobs(String... columns) throws IOException {
        return rows(folder.resolve("out.csv"), ',').stream()
                .map(job -> Stream.of(columns).map(job::get).collect(Collectors.joining(" ")))
                .toList();
    }

    static List<Map<String, String>> rows(Path file, char separator) throws IOException {
        try (CsvReader<NamedCsvRecord> reader =
                CsvReader.builder().fieldSeparator(separator).ofNamedCsvRecord(file)) {
            return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative"})
    void runningJobsKeepTheirNodesAndWaitingOnesTheirAge(String queue) throws IOException {
        JsonNode summary = JsonMapper.shared()
                .readTree(simulate(CUT, "--json", "--queue", queue).out());

        assertThat(jobs("job_id", "submit", "start", "end", "wait", "hosts"))
                .containsExactly(
                        "10 -10799 -7199 3601 3600 n2", "20 -5399 -3599 1 1800 n1", "21 -3599 3601 5401 7200 n[1-2]");
        assertThat(summary.at("/recorded/jobs").asInt()).isEqualTo(1);
        assertThat(summary.toString()).contains("warm start at 2025-03-03T08:59:59");
    }

    @Test
    void aLogWithoutGapsStartsEmptyAsDoesOneThatIsToldTo() throws IOException {
        simulate(CUT.replace("\n10|", "\n19|"), "--queue", "easy");
        List<String> whole = jobs("start");
        simulate(CUT, "--queue", "easy", "--warm-start", "off");

        assertThat(jobs("start")).isEqualTo(whole).containsExactly("0", "5400", "10800");
    }

    @Test
    void aStatedStartLeavesOutWhatHadEnded() throws IOException {
        assertThat(simulate(CUT, "--queue", "easy", "--warm-start", "2025-03-03T09:30")
                        .out())
                .contains("ended before the warm start");
        assertThat(jobs("job_id", "start")).containsExactly("10 -9000", "21 1800");
    }

    @Test
    void noWaitingJobStartsBeforeAllAreKnownAndTheOlderHasMoreAge() throws IOException {
        String log = "JobID|User|Submit|Eligible|Start|End|Timelimit|State|ReqTRES\n" + """
                1|u|2025-03-01T00:00:00|2025-03-03T07:00:00|Unknown|Unknown|01:00:00|PENDING|cpu=8,node=2
                2|u|2025-03-02T00:00:00|2025-03-02T00:00:00|Unknown|Unknown|01:00:00|PENDING|cpu=8,node=2
                """;
        simulate(log, "--queue", "easy", "--warm-start", "2025-03-03T08:00", "--set", "PriorityWeightAge=1000");

        assertThat(jobs("job_id", "start")).containsExactly("1 3600", "2 0");
    }

    @Test
    void repeatsAndASmallerMachineKeepTheWarmStart() throws IOException {
        Path log = Files.writeString(folder.resolve("jobs.txt"), CUT);
        Ran ran = Ran.allot(
                "compare", log, "--site", folder, "--queue", "easy", "--repeat", 3, "--load", "1,2", "--json");

        assertThat(JsonMapper.shared()
                        .readTree(ran.out())
                        .get("runs")
                        .valueStream()
                        .map(run -> run.at("/figures/mean_wait/mean").asDouble()))
                .containsExactly(7200.0, 7200.0);
        simulate(CUT, "--queue", "easy", "--resize", "node=1");
        assertThat(jobs("job_id", "waited_for")).contains("10 was running, but the machine has no room for it");
    }

    @Test
    void unfinishedJobsRunToTheirLimitsAndAreNotCompared() throws IOException {
        Ran ran = simulate(HEADER + """
                1|u|2025-03-03T08:00:00|2025-03-03T08:00:00|Unknown|02:00:00|RUNNING|cpu=8,node=2|n[1-2]
                2_[3-7:2%2]|u|2025-03-03T08:10:00|Unknown|Unknown|01:00:00|PENDING|cpu=1,node=1|None assigned
                """, "--json", "--queue", "easy");

        assertThat(jobs("job_id", "start")).containsExactly("1 0", "2_3 7200", "2_5 7200", "2_7 10800");
        assertThat(JsonMapper.shared().readTree(ran.out()).at("/recorded/jobs").asInt())
                .isZero();
    }

    /** Job 10 asked for any GPU, and has the v100. Either the log says so, or job 22 is running on the other. */
    @ParameterizedTest
    @CsvSource({"'gres/gpu=1,gres/gpu:v100=1', 09:00, 0", "gres/gpu=1, 08:00, -3599"})
    void aRunningJobKeepsItsModelOfGpu(String given, String start, long replayed) throws IOException {
        Files.writeString(folder.resolve("slurm.conf"), """
                SelectType=select/cons_tres
                AccountingStorageTRES=gres/gpu
                NodeName=n1 CPUs=4 Gres=gpu:a100:1,gpu:v100:1
                PartitionName=main Nodes=ALL Default=YES
                """);
        String log = """
                JobID|Submit|Start|End|Timelimit|State|ReqTRES|AllocTRES|NodeList
                10|2025-03-03T06:00|2025-03-03T06:00|2025-03-03T12:00|08:00:00|COMPLETED|cpu=1,node=1,gres/gpu=1|cpu=1,node=1,%s|n1
                22|2025-03-03T08:00|2025-03-03T%s|2025-03-03T12:00|08:00:00|COMPLETED|%s|%3$s|n1
                """.formatted(given, start, "cpu=1,node=1,gres/gpu=1,gres/gpu:a100=1");

        simulate(log, "--queue", "easy", "--warm-start", "2025-03-03T08:59:59");

        assertThat(jobs("job_id", "start")).contains("22 " + replayed);
    }

    @ParameterizedTest
    @CsvSource({"2, false", "3, true"})
    void aJobThatRanLeavesAReservationOfPartOfANodeOnlyIfThatIsTooSmall(int cpus, boolean leaves) throws IOException {
        Files.writeString(
                folder.resolve("reservations.txt"),
                "Name|TimeStart|TimeEnd|NodeName|Flags|TRES\nclass|2025-03-03T08:00:00|2025-03-03T12:00:00|n1|SPEC_NODES|cpu=2\n");

        Ran ran = simulate("""
                JobID|Submit|Start|End|Timelimit|State|ReqTRES|Reservation
                1|2025-03-03T08:00|2025-03-03T08:00|2025-03-03T09:00|01:00:00|COMPLETED|cpu=%d,node=1|class
                """.formatted(cpus), "--queue", "easy");

        assertThat(jobs("start")).containsExactly("0");
        assertThat(ran.out().contains("its nodes cannot hold the job")).isEqualTo(leaves);
    }

    /** The export begins at the middle submission, and the site has the usage that {@code sshare} would show then. */
    @ParameterizedTest
    @ValueSource(strings = {"busy-mixed", "busy-shared-gpu", "busy-whole-nodes"})
    void theSecondHalfOfABusySiteIsAsCloseToTheRecordingAsInTheUncutReplay(String name) throws IOException {
        Path site = SITES.resolve(name);
        List<Map<String, String>> rows = rows(site.resolve("run1.txt"), '|');
        String cut =
                rows.stream().map(row -> row.get("Submit")).sorted().toList().get(rows.size() / 2);
        List<Map<String, String>> kept =
                rows.stream().filter(row -> row.get("End").compareTo(cut) >= 0).toList();
        Map<String, Long> recorded = recordedWaits(rows.stream()
                .filter(row -> row.get("Start")
                                .compareTo(kept.stream()
                                        .map(each -> each.get("End"))
                                        .sorted()
                                        .findFirst()
                                        .orElseThrow())
                        >= 0));
        double noise = Stream.of("run2.txt", "run3.txt")
                .mapToDouble(run -> error(recorded, recordedWaits(site.resolve(run))))
                .average()
                .orElseThrow();

        simulate(Files.readString(site.resolve("run1.txt")), "--site", site);
        double uncut = error(recorded, simulatedWaits());
        Ran ran = simulate(
                export(kept),
                Stream.concat(Stream.of("--site", site), usageAt(cut, rows, site))
                        .toArray());
        double warm = error(recorded, simulatedWaits());
        simulate(export(kept), "--site", site, "--warm-start", "off");
        double cold = error(recorded, simulatedWaits());

        assertThat(ran.out()).contains("warm start at");
        assertThat(warm)
                .as("uncut, the error is %.1f s, and the noise is %.1f s", uncut, noise)
                .isLessThanOrEqualTo(uncut + noise / 2)
                .isLessThan(cold);
    }

    private static String export(List<Map<String, String>> rows) {
        return Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values))
                .map(row -> String.join("|", row) + "\n")
                .collect(Collectors.joining());
    }

    private static Stream<String> usageAt(String cut, List<Map<String, String>> rows, Path site) {
        double rate = Math.log(2)
                / new LoadedSite(site, List.of()).site().priorities().halfLife();
        Map<String, Double> usage = new TreeMap<>();
        for (Map<String, String> row : rows) {
            if (row.get("Start").compareTo(cut) < 0) {
                double bill = Double.parseDouble(row.get("AllocTRES").replaceFirst("billing=(\\d+).*", "$1"));
                double left = Math.exp(-rate * Math.max(0, between(row.get("End"), cut)))
                        - Math.exp(-rate * between(row.get("Start"), cut));
                usage.merge(
                        "accounts." + row.get("Account") + ".users." + row.get("User"),
                        bill * left / rate,
                        Double::sum);
            }
        }
        return usage.entrySet().stream()
                .map(each -> "--set=" + each.getKey() + ".usage=" + Math.round(each.getValue()));
    }

    private static long between(String from, String to) {
        return Duration.between(LocalDateTime.parse(from), LocalDateTime.parse(to))
                .toSeconds();
    }

    private static Map<String, Long> recordedWaits(Path log) {
        try {
            return recordedWaits(rows(log, '|').stream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Long> recordedWaits(Stream<Map<String, String>> rows) {
        return rows.filter(row -> !row.get("Start").equals("None"))
                .collect(Collectors.toMap(
                        row -> key(row.get("JobName"), row.get("JobID")),
                        row -> between(row.get("Submit"), row.get("Start"))));
    }

    private Map<String, Long> simulatedWaits() throws IOException {
        return rows(folder.resolve("out.csv"), ',').stream()
                .filter(job -> !job.get("wait").isEmpty())
                .collect(Collectors.toMap(
                        job -> key(job.get("name"), job.get("job_id")), job -> Long.valueOf(job.get("wait"))));
    }

    private static String key(String name, String id) {
        return name + id.replaceFirst("^\\d+", "");
    }

    private static double error(Map<String, Long> recorded, Map<String, Long> other) {
        return recorded.keySet().stream()
                .mapToLong(job -> Math.abs(recorded.get(job) - other.get(job)))
                .average()
                .orElseThrow();
    }
}
