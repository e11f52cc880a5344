package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.interactions.PointerInput.Kind.MOUSE;

import dev.allot.notation.Durations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** That the page does not mislead, says who suffers, keeps the reader's place, and prints. Pages are opened as files. */
class ManagersPageTest {
    private static final String PERIOD = "simulate --from 12h --to 24h";
    private static final String USERS = "#groups .chosen [aria-label='By user'] ";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Pages pages;
    private static Path halved;

    /** On one node, user N submits job N at once, which runs for 100 - N minutes. Each really waited for N seconds. */
    private static Path twentyUsers;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.start(folder.resolve("profile"));
        pages = new Pages(folder);
        halved =
                pages.ofExample("compare --resize as-is,node=-50% --queue fcfs,easy,easy-sjbf,conservative --repeat 2");
        twentyUsers = pages.of(
                "simulate",
                pages.file("; MaxProcs: 1\n"
                        + IntStream.rangeClosed(1, 20)
                                .mapToObj(id -> "%d 0 %1$d %d 1 -1 -1 1 6000 -1 1 %1$d 1 -1 1 -1 -1 -1\n"
                                        .formatted(id, 60 * (100 - id)))
                                .collect(Collectors.joining())));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void theConsoleStaysSilent() {
        assertThat(browser.complaints()).isEmpty();
    }

    private static boolean isOnScreen(String selector) {
        return browser.value(
                        "(({ top, bottom, height }) => height > 0 && top >= -1 && bottom <= innerHeight + 1)(document.querySelector('"
                                + selector + "').getBoundingClientRect())")
                .equals(true);
    }

    @Test
    void chartsEndWhereTheReplayStoppedAndThePeakIsOfTheMeasuredPeriod() throws IOException {
        Path page = pages.ofExample(PERIOD);
        browser.open(page, 1280, "#job=240");

        assertThat(browser.value("charts.slice(0, 3).map(({ plot }) => plot.scales.x.max)"))
                .isEqualTo(List.of(148_496L, 148_496L, 148_496L));
        assertThat((Long) browser.value("charts[1].plot.data[1].at(-1)")).isGreaterThanOrEqualTo(47);
        assertThat(browser.text("#peak")).matches("Peak in the measured period: \\d+ jobs on day 0, (1[2-9]|2).*");
        assertThat(browser.text("#job"))
                .contains("still waiting when the replay stopped")
                .doesNotContain("Never ran");

        browser.open(page, 1280, "#time=140000-200000&job=400");
        assertThat(browser.strings("charts.slice(1, 3).map(({ plot }) => plot.data[1].at(-1))"))
                .containsOnly("null");
        assertThat(browser.text("#job")).contains("came after the replay had stopped");
    }

    @Test
    void aJobPastThePeriodIsRunningWaitingOrRejected() throws IOException {
        browser.open(pages.of("simulate", pages.file("""
                {"id": "measured", "submit": 0, "run": 1000, "shape": "slot/node"}
                {"id": "runs", "submit": 200, "run": 5000, "shape": "slot/node"}
                {"id": "waits", "submit": 300, "run": 10, "shape": "slot=32/node"}
                {"id": "refused", "submit": 400, "run": 10, "shape": "slot=33/node"}
                """), "-L", "traces/machine.yaml", "--to", "100s"), 1280);

        Map.of(
                        "runs",
                        "00:13:20 from day 0, 00:03:20\nThen\nwas still running",
                        "waits",
                        "was still waiting",
                        "refused",
                        "Never ran")
                .forEach((id, state) -> {
                    browser.find("#job-id").clear();
                    browser.type("#job-id", id, Keys.ENTER);
                    assertThat(browser.text("#job")).contains(state);
                });
    }

    @Test
    void jobsOfAWarmStartAreDrawnFromThenAndKeepTheirPast() throws IOException {
        Path log = pages.file("""
                JobID|Submit|Start|End|Timelimit|State|NNodes|NCPUS
                1|2024-01-01T00:00:00|2024-01-01T03:00:00|2024-01-01T05:00:00|02:00:00|COMPLETED|1|1
                2|2024-01-01T03:30:00|2024-01-01T05:10:00|2024-01-01T06:10:00|02:00:00|COMPLETED|1|1
                """);
        Path page = pages.of(
                "simulate",
                log,
                "-L",
                pages.file("{type: cluster, with: [{type: node, with: [{type: core}]}]}"),
                "--warm-start",
                "2024-01-01T04:00");

        browser.open(page, 1280, "#job=2");
        assertThat(browser.text("#job"))
                .containsSubsequence(
                        "2024-01-01 03:30:00", "01:30:00", "01:40:00", "01:00:00 from 2024-01-01 05:00:00");
        assertThat(browser.texts("#longest tbody th")).containsExactly("2");
        browser.open(page, 1280, "#job=1");
        assertThat(browser.text("#job"))
                .containsSubsequence(
                        "2024-01-01 00:00:00",
                        "03:00:00",
                        "01:00:00, when the replay began",
                        "01:00:00 from 2024-01-01 04:00:00");
    }

    @Test
    void aRowThatRanOtherJobsSaysSoInTheFirstTable() {
        browser.open(halved, 1280);

        assertThat(browser.texts("#runs tr:has(.other-jobs) label"))
                .hasSize(4)
                .allMatch(label -> label.startsWith("node=-50%"));
        assertThat(browser.texts(".other-jobs"))
                .allMatch(note -> note.matches(
                        "Other jobs: 10 of the baseline's did not run; mean wait of the 390 in both: [+-][\\d.]+%"));
        assertThat(browser.text("body")).doesNotContainPattern("[+-]0\\.0( pt|%)");
    }

    @ParameterizedTest
    @CsvSource({"21, 29.7", "29.7, 21", "21.59, 27.94", "27.94, 21.59"})
    void printIsWholeOnA4AndLetterEitherWay(double width, double height) throws IOException {
        browser.open(halved, 1600, "#row=6");
        String onScreen = browser.text("body");

        assertWholeInPrint(browser, width, height, 4);
        browser.await("document.querySelector('#gantt canvas').width > 1200");
        assertThat(browser.text("body")).isEqualTo(onScreen);
        assertThat(browser.find("#runs tr[data-run='5'] input").isSelected()).isTrue();

        browser.open(twentyUsers, 400);
        assertWholeInPrint(browser, width, height, 5);
    }

    private static void assertWholeInPrint(Browser reader, double width, double height, int charts) throws IOException {
        List<String> figures = reader.strings(
                "[...document.querySelectorAll('.scroll td:not(.words)')].filter((cell) => cell.checkVisibility()).map((cell) => cell.firstChild.textContent.split(' ')[0])");
        List<String> findings = reader.strings(
                "[...document.querySelectorAll('#findings p')].map((finding) => finding.textContent.replaceAll(' ', ''))");
        // Chromium prints a canvas as lines and letters unless its pixels were set, and only a picture has a place to
        // check.
        reader.value("""
                addEventListener("beforeprint", () => document.querySelectorAll("canvas").forEach((canvas) =>
                  canvas.getContext("2d").putImageData(canvas.getContext("2d").getImageData(0, 0, 1, 1), 0, 0)))
                """);
        PrintedPage print = PrintedPage.of(reader.print(width, height), folder);

        assertThat(print.boxes()).filteredOn(box -> !box.isWithinMargins()).isEmpty();
        assertThat(print.text()).contains(figures);
        assertThat(Normalizer.normalize(print.text(), Normalizer.Form.NFKC).replaceAll("\\s", ""))
                .contains(findings);
        assertThat(print.boxes())
                .as("the jobs chart's heading and key are on one sheet")
                .filteredOn(box -> box.text().matches(".*(Jobs by node|in view).*"))
                .extracting(PrintedPage.Box::sheet)
                .hasSize(2)
                .containsOnly(print.pictures().get(0).sheet());
        assertThat(print.pictures())
                .hasSize(charts)
                .allSatisfy(chart ->
                        assertThat(print.boxes()).filteredOn(chart::overlaps).containsExactly(chart));
    }

    @Test
    void theUserWhoWaitsLongestComesFirstAndEveryUserCanBeReached() {
        browser.open(twentyUsers, 1280);
        assertThat(browser.texts(USERS + "tbody th")).hasSize(15).startsWith("20", "19");

        browser.click(USERS + "th:nth-child(6) button");
        assertThat(browser.texts(USERS + "tbody th")).as("by hours held").startsWith("1");

        browser.click(USERS + "+ label");
        browser.click(USERS + "th:first-child button");
        assertThat(browser.texts(USERS + "tbody th"))
                .isEqualTo(
                        IntStream.rangeClosed(1, 20).mapToObj(Integer::toString).toList());
    }

    @Test
    void aTableSortsDownUpAndBackAndItsRowsStillChoose() {
        browser.open(halved, 1280);
        List<String> asItCame = browser.texts("#runs label");
        Comparator<String> byWait = Comparator.comparingLong(cell -> Durations.parse(cell.split("\n", -1)[0]));

        browser.click("#runs th:nth-child(5) button");
        assertThat(browser.texts("#runs td:nth-child(5)")).isSortedAccordingTo(byWait.reversed());
        browser.click("#runs tbody td");
        assertThat(browser.text("#charts .run-name"))
                .isEqualTo(browser.text("#runs label"))
                .isNotEqualTo(asItCame.get(0));
        browser.click("#runs th:nth-child(5) button");
        assertThat(browser.texts("#runs td:nth-child(5)")).isSortedAccordingTo(byWait);
        browser.click("#runs th:nth-child(5) button");
        assertThat(browser.texts("#runs label")).isEqualTo(asItCame);
        assertThat(browser.texts("thead th:not(:has(button))")).isEmpty();
    }

    @Test
    void theJobsThatWaitedLongestAreEachAClickFromTheirDetails() {
        browser.open(twentyUsers, 1280);
        assertThat(browser.texts("#longest tbody th"))
                .hasSize(15)
                .startsWith("20", "19")
                .endsWith("6");

        browser.click("#longest tbody button");
        assertThat(browser.text("#job")).contains("Waited\n1-04:30:00", "Recorded wait\n00:00:20");
        assertThat(isOnScreen("#job")).isTrue();
    }

    @Test
    void simulatedWaitsArePlottedAgainstTheRecorded() {
        browser.open(twentyUsers, 1280);
        assertThat(browser.labels("#scatter")).contains("Recorded wait", "Simulated wait", "1h");
        assertThat(browser.text("#recorded")).contains("A bias above 0 means that jobs wait longer here");

        Point firstJob = browser.at("#scatter", 0.008, 0.992);
        browser.hover(firstJob);
        assertThat(browser.text("#tooltip")).isEqualTo("Job 1\nRecorded: 00:00:01\nSimulated: 00:00:00");
        browser.drag(MOUSE, firstJob, firstJob);
        assertThat(browser.text("#job dd")).isEqualTo("1");

        browser.open(halved, 1280);
        assertThat(browser.texts("#against-log")).isEmpty();
    }

    @Test
    void theJobsChartFollowsTheWindowsHeight() {
        browser.open(halved, 1280);
        browser.resize(1280, 600);
        browser.await(
                "document.querySelector('#gantt canvas').height === gantt.clientHeight && gantt.clientHeight < 300");

        assertThat(browser.labels("#gantt")).contains("Time since the log began");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "none"})
    void theAnswerOfFindIsOnTheScreen(String id) {
        browser.open(halved, 1280);
        browser.type("#job-id", id);
        browser.value("document.querySelector('#find').scrollIntoView({ block: 'end' })");
        browser.press(Keys.ENTER);

        assertThat(isOnScreen("#job")).isTrue();
    }

    @Test
    void aDoubleClickShowsAllAndLeavesThePinAlone() {
        browser.open(twentyUsers, 1280, "#row=1&time=0-3000&job=9");
        browser.doubleClick(browser.at("#gantt", 0.5, 0.5));
        assertThat(browser.hash()).isEqualTo("#row=1&job=9");

        browser.back();
        assertThat(browser.hash()).isEqualTo("#row=1&time=0-3000&job=9");
    }

    @Test
    void aPinnedJobStaysInViewInAnotherRow() {
        browser.open(halved, 1280);
        browser.type("#job-id", "240", Keys.ENTER);
        String before = browser.hash();
        browser.click("#runs tr[data-run='4'] td");

        assertThat(browser.text("#job dd")).startsWith("240");
        assertThat(browser.value("charts[0].pixels.owners.includes(shown.job)")).isEqualTo(true);
        browser.back();
        assertThat(browser.hash()).isEqualTo(before);
    }

    @Test
    void arrowKeysMakeOneStepInTheHistory() {
        browser.open(halved, 1280, "#row=1&time=50000-60000");
        browser.type("#gantt", Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        browser.type("#runs :checked", Keys.ARROW_DOWN);
        browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN);
        assertThat(browser.hash()).isEqualTo("#row=4&time=57500-67500");

        browser.back();
        assertThat(browser.hash()).isEqualTo("#row=1&time=57500-67500");
        browser.back();
        assertThat(browser.hash()).isEqualTo("#row=1&time=50000-60000");
    }

    @Test
    void storageIsDrawnOverTimeInItsUnit() throws IOException {
        browser.open(pages.of("simulate", pages.file("""
                {"id": "a", "submit": 0, "run": 1000, "shape": "slot=2/[node;ssd=800]"}
                {"id": "b", "submit": 500, "run": 1, "shape": "slot/[node;ssd=800]"}
                {"id": "c", "submit": 0, "run": 2000, "shape": "slot/node"}
                {"at": 1500, "down": "type=chassis"}
                """), "-L", "graphs/rabbit.json"), 1280, "#job=a");

        assertThat(browser.text(".pool")).startsWith("Use of ssd\nPeak: 2,400 GiB on day 0, 00:08:20, of 12,800 GiB");
        assertThat(browser.labels(".pool")).contains("GiB held, at most");
        assertThat(browser.text("#use-key")).contains("memory").doesNotContain("ssd");
        assertThat(browser.text("#job")).contains("Holds\n1,600 GiB ssd");
        browser.hover(browser.at(".pool", 0.1, 0.5));
        assertThat(browser.text("#tooltip")).contains("Held, at most: 1,600 GiB\nLimit: 12,800 GiB");
        browser.hover(browser.at(".pool", 0.9, 0.5));
        assertThat(browser.text("#tooltip")).contains("Held, at most: 0 GiB\nLimit: 0 GiB");
    }

    @Test
    void powerIsDrawnInWattsUnderItsCapAsThatChanges() throws IOException {
        browser.open(
                pages.of("compare", pages.file("""
                {"id": "a", "submit": 0, "run": 400, "shape": "slot/[node;power=3000]"}
                {"at": 200, "cap": "type=power", "to": "2kW"}
                {"id": "b", "submit": 300, "run": 600, "shape": "slot/[node;power=1500]"}
                {"at": 800, "cap": "type=power", "to": "100%"}
                """), "-L", "graphs/power.graphml", "--resize", "as-is,power=+20%"),
                1280);

        assertThat(browser.text(".pool")).startsWith("Use of power\nPeak: 3,000 W on day 0, 00:00:00, of 5,000 W");
        assertThat(browser.labels(".pool")).contains("W held, at most");
        Map.of(
                        0.1,
                        "3,000 W\nLimit: 5,000 W",
                        0.3,
                        "3,000 W\nLimit: 2,000 W",
                        0.6,
                        "1,500 W\nLimit: 2,000 W",
                        0.9,
                        "1,500 W\nLimit: 5,000 W")
                .forEach((share, figures) -> {
                    browser.hover(browser.at(".pool", share, 0.5));
                    assertThat(browser.text("#tooltip")).endsWith(figures);
                });
        browser.click("#runs tr[data-run='1'] td");
        assertThat(browser.texts(".pool .peak")).singleElement().asString().endsWith("of 6,000 W");
    }

    /** On two nodes, job 1 has both for another hour. Then 2 runs for two, 3 follows it, and 4 can never run. */
    private static Path forecast(Object... options) throws IOException {
        Path snapshot = pages.file("""
                JobID|User|Submit|Start|End|Timelimit|State|NNodes|NCPUS|NodeList
                1|ann|2024-01-01T10:00:00|2024-01-01T11:00:00|Unknown|02:00:00|RUNNING|2|2|n[1-2]
                2|<b>|2024-01-01T11:30:00|Unknown|Unknown|02:00:00|PENDING|1|1|None assigned
                3|bob|2024-01-01T11:40:00|Unknown|Unknown|01:00:00|PENDING|2|2|None assigned
                4|bob|2024-01-01T11:50:00|Unknown|Unknown|01:00:00|PENDING|3|3|None assigned
                """);
        Path site = Files.writeString(
                Files.createTempDirectory(folder, "site").resolve("slurm.conf"),
                "NodeName=n[1-2] CPUs=1\nPartitionName=all Nodes=ALL Default=YES\n");
        return pages.of(Stream.concat(
                        Stream.of("forecast", snapshot, "--site", site, "--now", "2024-01-01T12:00"),
                        Stream.of(options))
                .toArray());
    }

    @Test
    void aForecastShowsWhatRunsAndWhenAndWhyEachJobWaits() throws IOException {
        browser.open(forecast(), 1280);
        assertThat(browser.text("#findings"))
                .contains(
                        "1 running and 3 waiting jobs",
                        "the last is in 03:00:00, at 2024-01-01 15:00:00",
                        "1 job will never start");
        assertThat(browser.texts("#waiting tbody tr"))
                .zipSatisfy(
                        List.of(
                                "2\t00:30:00\t01:00:00\t2024-01-01 13:00:00\tall\t<b>\tneeds ",
                                "3\t00:20:00\t03:00:00",
                                "4\t00:10:00\tnever"),
                        (line, start) -> assertThat(line).startsWith(start));
        assertThat(browser.texts("#submitted, #use, .likely")).isEmpty();

        browser.hover(browser.at("#gantt", 0.1, 0.7));
        assertThat(browser.text("#tooltip")).contains("Job: 1", "Ends within: 01:00:00, at 2024-01-01 13:00:00");
        browser.hover(browser.at("#gantt", 0.9, 0.7));
        assertThat(browser.text("#tooltip")).contains("Job: 3", "Starts in: 03:00:00", "On: n1 to n2");
        browser.click("#waiting th:nth-child(3) button");
        browser.click("#waiting tbody button");
        assertThat(browser.text("#job")).containsSubsequence("4", "Never starts", "unsatisfiable");
    }

    @Test
    void aForecastAnswersForEachNewJobAndForADrain() throws IOException {
        browser.open(forecast("--submit", "-N1 -t 30", "--submit", "-N1 -t 3:00:00"), 1280);
        assertThat(browser.texts("#runs td:nth-child(2)")).containsExactly("-", "01:00:00", "04:00:00");
        browser.click("#runs tr[data-run='2'] button");
        assertThat(browser.text("#charts .run-name")).isEqualTo("-N1 -t 3:00:00");
        assertThat(browser.text("#job")).contains("Starts in\n04:00:00, at 2024-01-01 16:00:00");

        browser.open(forecast("--drain", "n2"), 1280);
        assertThat(browser.text("#findings"))
                .contains("on n2 again, they are empty in 01:00:00", "1 job cannot start until");
        assertThat(browser.texts("#drain tbody tr > *")).containsExactly("n2", "01:00:00", "2024-01-01 13:00:00", "1");
        assertThat(browser.text("#caveats")).contains("At the dashed line");
    }

    @Test
    void aForecastsLikelyStartsAreThoseOfItsJsonAndItPrints() throws IOException {
        Path page = folder.resolve("forecast.html");
        JsonNode job = JsonMapper.shared()
                .readTree(Ran.allot(
                                "forecast",
                                "sites/example/queue.txt",
                                "--site",
                                "sites/example",
                                "--history",
                                "sites/example/jobs.txt",
                                "--samples",
                                5,
                                "--json",
                                "--report",
                                page)
                        .out())
                .at("/jobs/0");
        browser.open(page, 1280, "#job=" + job.get("job_id").asString());

        assertThat(Pattern.compile("\\d\\d:\\d\\d:\\d\\d")
                        .matcher(browser.text("#job").replaceAll("(?s).*Starts in|, at [^\n]*|Waits for.*", ""))
                        .results()
                        .map(time -> Durations.parse(time.group())))
                .isEqualTo(Stream.of("/start", "/likely/median", "/likely/low", "/likely/high")
                        .map(key -> job.at(key).asLong())
                        .toList());
        assertThat(browser.texts(".likely")).containsExactly("likely", "80% range");
        browser.hover(browser.at("#starts", 0.5, 0.9));
        assertThat(browser.text("#tooltip")).contains("80% range");
        assertWholeInPrint(browser, 21, 29.7, 3);
    }

    @Test
    void policiesOfOneNameSayWhichIsWhich() throws IOException {
        browser.open(pages.of("simulate", "sites/example/jobs.txt", "--site", "sites/example"), 1280);

        assertThat(browser.text("#runs label")).isEqualTo("match policy slurm, queue policy slurm");
    }

    @Test
    void firefoxDrawsSortsPinsAndPrints() throws IOException {
        try (Browser firefox = Browser.startFirefox(folder.resolve("firefox"))) {
            firefox.open(twentyUsers, 1280);
            assertThat(firefox.text("#in-view")).isEqualTo("20 jobs in view.");
            firefox.click("#longest th:nth-child(2) button");
            firefox.click("#longest th:nth-child(2) button");
            firefox.click("#longest tbody button");
            assertThat(firefox.text("#job dd")).isEqualTo("6");
            firefox.back();
            assertThat(firefox.texts("#job")).isEmpty();
            assertWholeInPrint(firefox, 21, 29.7, 5);

            firefox.open(halved, 1280);
            firefox.type("#runs :checked", Keys.ARROW_DOWN);
            assertThat(firefox.text("#charts .run-name")).isEqualTo("machine as-is, easy");
            assertWholeInPrint(firefox, 21, 29.7, 4);
        }
    }
}
