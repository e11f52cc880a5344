package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays what a real Slurm ran, from its own configuration, and holds the waits to the recorded ones. */
class RecordedSchedulesTest {
    private static final Path SITES = Path.of("src/test/resources/sites");

    /** Every recorded job is a sleep, so its command says how long it would have run undisturbed. */
    private static final Pattern SLEEP = Pattern.compile("sleep (\\d+)");

    /** sacct does not escape the bar of a constraint. The recordings have one only between the names of racks. */
    private static final Pattern SEPARATOR = Pattern.compile("\\|(?!(?<=rack\\d\\|)rack\\d)");

    @TempDir
    private Path scratch;

    static List<String> smallCases() throws IOException {
        return cases("rule-");
    }

    static List<String> busyCases() throws IOException {
        return cases("busy-");
    }

    private static List<String> cases(String prefix) throws IOException {
        try (Stream<Path> folders = Files.list(SITES)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .filter(name -> name.startsWith(prefix))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("smallCases")
    void everyWaitIsWithinEightSeconds(String site) throws IOException {
        Map<String, Long> recorded = recordedWaits(site, 1);

        assertThat(simulatedWaits(site))
                .containsOnlyKeys(recorded.keySet())
                .allSatisfy((job, wait) ->
                        assertThat(wait).as("job %s", job).isBetween(recorded.get(job) - 8, recorded.get(job) + 8));
    }

    @ParameterizedTest
    @MethodSource("busyCases")
    void theErrorIsNearSlurmsOwnNoise(String site) throws IOException {
        List<Map<String, Long>> real = List.of(recordedWaits(site, 1), recordedWaits(site, 2), recordedWaits(site, 3));
        Map<String, Long> simulated = simulatedWaits(site);
        assertThat(simulated).containsOnlyKeys(real.get(0).keySet());

        double noise = mean(Stream.of(0, 1, 2).map(run -> difference(real.get(run), real.get((run + 1) % 3))));
        double error = mean(real.stream().map(run -> difference(simulated, run)));
        double meanWait = mean(real.stream().map(Map::values).flatMap(Collection::stream));

        assertThat(error).as("the error, where the noise is %.1f s", noise).isLessThanOrEqualTo(1.35 * noise);
        assertThat(mean(simulated.values().stream())).as("the mean wait").isCloseTo(meanWait, withinPercentage(15));
    }

    private static double difference(Map<String, Long> one, Map<String, Long> other) {
        return mean(one.keySet().stream().map(job -> Math.abs(one.get(job) - other.get(job))));
    }

    private static double mean(Stream<? extends Number> values) {
        return values.mapToDouble(Number::doubleValue).average().orElseThrow();
    }

    /** Returns, for each job that ran, the time from its first submission to its last start. */
    private static Map<String, Long> recordedWaits(String site, int run) throws IOException {
        Map<String, Long> waits = new HashMap<>();
        for (Map<String, String> job : jobs(site, run)) {
            if (hasRun(job)) {
                waits.put(
                        key(job.get("JobName"), job.get("JobID")),
                        Duration.between(time(job, "Submit"), time(job, "Start"))
                                .toSeconds());
            }
        }
        return waits;
    }

    private Map<String, Long> simulatedWaits(String site) throws IOException {
        Collection<Map<String, String>> jobs = jobs(site, 1);
        List<String> lines = new ArrayList<>();
        jobs.forEach(RecordedSchedulesTest::hideTheAnswer);
        lines.add(String.join("|", jobs.iterator().next().keySet()));
        jobs.forEach(job -> lines.add(String.join("|", job.values())));
        Path log = Files.write(scratch.resolve("log.txt"), lines);
        Path schedule = scratch.resolve("jobs.csv");

        Ran ran = Ran.allot("simulate", log, "--site", SITES.resolve(site), "--jobs", schedule);

        assertThat(ran.status()).as(ran.err()).isZero();
        Map<String, Long> waits = new HashMap<>();
        for (Map<String, String> job : rows(schedule)) {
            if (!job.get("wait").isEmpty()) {
                waits.put(key(job.get("name"), job.get("job_id")), Long.valueOf(job.get("wait")));
            }
        }
        return waits;
    }

    /** Makes a job seem to have started at once and run undisturbed, with no priority and on no node. */
    private static void hideTheAnswer(Map<String, String> job) {
        job.keySet().removeAll(List.of("Priority", "NodeList"));
        if (!job.get("SubmitLine").contains("--begin")) {
            job.put("Eligible", job.get("Submit"));
        }
        if (job.get("State").equals("PREEMPTED")) {
            Matcher sleep = SLEEP.matcher(job.get("SubmitLine"));
            assertThat(sleep.find()).isTrue();
            job.put("Elapsed", "%tT".formatted(LocalTime.ofSecondOfDay(Long.parseLong(sleep.group(1)))));
            job.put("State", "COMPLETED");
        }
        if (hasRun(job)) {
            long elapsed = LocalTime.parse(job.get("Elapsed")).toSecondOfDay();
            job.put("Start", job.get("Eligible"));
            job.put("End", "%1$tFT%1$tT".formatted(time(job, "Start").plusSeconds(elapsed)));
        }
    }

    /** Returns each job's last row, with the times of submission from its first. */
    private static Collection<Map<String, String>> jobs(String site, int run) throws IOException {
        Map<String, Map<String, String>> jobs = new LinkedHashMap<>();
        for (Map<String, String> row : loggedRows(SITES.resolve(site).resolve("run" + run + ".txt"))) {
            Map<String, String> earlier = jobs.put(row.get("JobID"), row);
            if (earlier != null) {
                row.put("Submit", earlier.get("Submit"));
                row.put("Eligible", earlier.get("Eligible"));
            }
        }
        return jobs.values();
    }

    private static List<Map<String, String>> loggedRows(Path log) throws IOException {
        List<String> lines = Files.readAllLines(log);
        String[] columns = SEPARATOR.split(lines.get(0));
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = SEPARATOR.split(line, columns.length);
            Map<String, String> row = new LinkedHashMap<>();
            for (int column = 0; column < columns.length; column++) {
                row.put(columns[column], fields[column]);
            }
            rows.add(row);
        }
        return rows;
    }

    private static List<Map<String, String>> rows(Path file) throws IOException {
        try (CsvReader<NamedCsvRecord> reader = CsvReader.builder().ofNamedCsvRecord(file)) {
            return reader.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
        }
    }

    /** Ids differ between runs, but names and the numbers of an array's tasks do not. */
    private static String key(String name, String id) {
        return name + id.replaceFirst("^\\d+", "");
    }

    private static boolean hasRun(Map<String, String> job) {
        return !job.get("Start").equals("None");
    }

    private static LocalDateTime time(Map<String, String> job, String column) {
        return LocalDateTime.parse(job.get(column));
    }
}
