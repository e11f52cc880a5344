package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.interactions.PointerInput.Kind.MOUSE;
import static org.openqa.selenium.interactions.PointerInput.Kind.TOUCH;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;

/** The report's page as a reader uses it, in a real browser. */
class PageTest {
    private static final String MACHINE = "traces/machine.yaml";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path twelveRows;

    /** On the first node, a, b and c run together for 1,000 s; then d has the whole machine for as long. */
    private static Path sharedNode;

    /** Ten weeks from Monday 6 January 2025, with start times, and a user for each job. */
    private static Path dated;

    /** Two weeks of that log at twice the load, and as it is. */
    private static Path whatIf;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.start(folder.resolve("profile"));
        twelveRows = page(
                "compare",
                "traces/mixed.jsonl",
                "-L",
                MACHINE,
                "-P",
                "first,low,high,lonode",
                "--queue",
                "fcfs,easy,conservative");
        sharedNode = simulate("""
                {"id": "a", "submit": 0, "run": 1000, "shape": "slot/core", "name": "%s"}
                {"id": "b", "submit": 0, "run": 1000, "shape": "slot/core"}
                {"id": "c", "submit": 0, "run": 1000, "shape": "slot/core"}
                {"id": "d", "submit": 0, "run": 1000, "shape": "slot=32/node"}
                {"id": "e", "submit": 10, "cancel": 500, "estimate": 5000, "shape": "slot=32/node"}
                """.formatted("<i>long</i>".repeat(12)));
        dated = page("simulate", datedLog());
        whatIf = page(
                "compare",
                datedLog(),
                "--load",
                "2,1",
                "--baseline",
                2,
                "--repeat",
                3,
                "--from",
                "2025-01-20",
                "--to",
                "2025-02-03",
                "--title",
                "More <b>load</b>?");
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

    @Test
    void theQueueShowsAndNamesAPeakThatLastedSeconds() throws IOException {
        String job = "{\"submit\": %d, \"run\": %d, \"shape\": \"slot=32/node\"}\n";
        String burst = job.formatted(155 * 86_400, 1).repeat(122);
        String longWait = job.formatted(139 * 86_400, 86_400).repeat(6);

        browser.open(simulate(job.formatted(0, 1) + longWait + burst + job.formatted(300 * 86_400, 1)), 1280);

        assertThat(browser.text("#peak")).isEqualTo("Peak: 121 jobs on day 155, 00:00:00");
        assertThat(browser.labels("#queue")).contains("121 jobs", "Jobs waiting, at most", "Time since the log began");
        assertThat(browser.value("Math.max(...charts[1].plot.data[1])")).isEqualTo(121L);
    }

    @Test
    void aRunThatWasRequeuedHoldsItsNodesAndDoesNotWait() throws IOException {
        Path log = trace("""
                JobID|Submit|Start|End|Timelimit|State|NNodes|NCPUS
                1|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T01:00:00|02:00:00|REQUEUED|1|1
                1|2024-01-01T01:00:00|2024-01-01T01:00:00|2024-01-01T02:00:00|02:00:00|COMPLETED|1|1
                """);
        Path machine = trace("{type: cluster, with: [{type: node, with: [{type: core}]}]}");

        browser.open(page("simulate", log, "-L", machine), 1280, "#time=0-3000&job=1&twin=1");

        assertThat(browser.value("Math.max(...charts[1].plot.data[1])")).isEqualTo(0L);
        assertThat(browser.strings("charts[2].plot.data.slice(1).map((use) => use[1].toFixed())"))
                .containsExactly("100", "100");
        assertThat(browser.text("#job")).contains("went back to the queue");
    }

    @Test
    void aJobThatNeverRanCountsWhileItWaitedAndCanBeFound() {
        browser.open(sharedNode, 1280);
        assertThat(browser.text("#peak")).isEqualTo("Peak: 2 jobs on day 0, 00:00:10");

        browser.type("#job-id", "e", Keys.ENTER);
        assertThat(browser.text("#job")).contains("00:08:10", "cancelled while it waited");

        browser.type("#job-id", "f", Keys.ENTER);
        assertThat(browser.text("#job")).contains("ef is not in this run");

        browser.open(sharedNode, 1280, "#time=500-900");
        assertThat(browser.text("#peak")).startsWith("Peak in view: 1 job ");
    }

    @Test
    void backAndReloadShowWhatWasChosen() {
        browser.open(twelveRows, 1280);
        List<Object> first = drawing();
        browser.click("#runs tr[data-run='4'] label");
        browser.click("#zoom-in");
        browser.type("#job-id", "7", Keys.ENTER);
        List<Object> chosen = drawing();
        assertThat(chosen).doesNotContainAnyElementsOf(first);

        browser.leave();
        browser.back();
        assertThat(drawing()).isEqualTo(chosen);
        browser.reload();
        assertThat(drawing()).isEqualTo(chosen);
        IntStream.range(0, 3).forEach(step -> browser.back());
        assertThat(drawing()).isEqualTo(first);
    }

    @Test
    void anAddressThatMakesNoSenseShowsTheWholeOfTheFirstRow() {
        browser.open(twelveRows, 1280, "#row=99&time=9-x&nodes=5-5&twin=-1");

        assertThat(browser.texts("#runs .chosen label")).containsExactly("first, fcfs");
        assertThat(browser.text("#in-view")).startsWith("400 jobs in view");
    }

    @ParameterizedTest
    @ValueSource(ints = {360, 640})
    void theTooltipStaysInsideTheWindow(int width) {
        browser.open(sharedNode, width, "#time=0-1000&nodes=0-1");

        for (double x : new double[] {0.02, 0.55, 0.98}) {
            browser.hover(browser.at("#gantt", x, 0.1));

            assertThat(browser.text("#tooltip")).startsWith("Job: a <i>long</i>");
            assertThat(browser.value("""
                    (({ left, top, right, bottom }, { clientWidth, clientHeight }) =>
                      Math.min(left, top, clientWidth - right, clientHeight - bottom) >= 0
                    )(tooltip.getBoundingClientRect(), document.documentElement)
                    """)).isEqualTo(true);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {360, 480})
    void aNarrowWindowStacksTheChartsAndNoLabelsCollide(int width) {
        browser.open(twelveRows, 1280);
        browser.resize(width);
        browser.await("document.querySelector('#use canvas').width < " + width);
        assertReadable();

        browser.open(dated, width);
        assertReadable();
        browser.open(twelveRows, width, "#time=130000-130100");
        assertReadable();
    }

    @Test
    void aClickOnAFigureOrABarChoosesItsRow() {
        browser.open(twelveRows, 1280);

        browser.click("#runs tr[data-run='2'] td:nth-child(4)");
        assertThat(browser.text("#charts .run-name")).isEqualTo("first, conservative");

        browser.click("#waits tr[data-run='3'] td");
        assertThat(browser.find("#runs tr[data-run='3'] input").isSelected()).isTrue();
    }

    @Test
    void theKeyboardAloneScrollsTheTableChoosesARowAndZooms() {
        browser.open(twelveRows, 640);

        browser.press(Keys.TAB, Keys.TAB, Keys.ARROW_RIGHT);
        browser.await("document.activeElement.scrollLeft > 0");
        assertThat(browser.find(":focus").getAccessibleName()).isEqualTo("The figures of each row");
        browser.type("#runs th:last-child button", Keys.TAB);
        browser.press(Keys.ARROW_DOWN);
        assertThat(browser.text("#charts .run-name")).isEqualTo("first, easy");

        browser.open(sharedNode, 640);
        browser.type("#job-id", Keys.TAB, Keys.TAB);
        browser.press("+", Keys.ARROW_RIGHT, "]", Keys.ARROW_UP);
        assertThat(browser.hash()).isEqualTo("#row=1&time=750-1750&nodes=4-20");
        browser.press("0");
        assertThat(browser.hash()).isEqualTo("#row=1");
    }

    @Test
    void buttonsAndADragZoom() {
        browser.open(sharedNode, 1280);

        List.of("#zoom-in", "#earlier", "#fewer-nodes", "#nodes-below").forEach(browser::click);
        assertThat(browser.hash()).isEqualTo("#row=1&time=250-1250&nodes=12-28");
        assertThat(browser.labels("#gantt")).contains("cpu13").doesNotContain("cpu01");

        browser.click("#show-all");
        browser.drag(MOUSE, browser.at("#gantt", 0.6, 0.25), browser.at("#gantt", 0.8, 0.5));
        assertThat(browser.hash()).matches("#row=1&time=1(19|20).-1(59|60).&nodes=8-16");
        assertThat(browser.text("#in-view")).isEqualTo("1 job in view.");
    }

    @Test
    void fingersZoomPanAndPin() {
        browser.open(sharedNode, 480);
        IntFunction<Point> percent = x -> browser.at("#gantt", x / 100.0, 0.5);

        browser.drag(TOUCH, percent.apply(40), percent.apply(10), percent.apply(60), percent.apply(90));
        assertThat(browser.hash()).matches("#row=1&time=7[3-6].-12[3-6].");

        browser.drag(TOUCH, percent.apply(90), percent.apply(10));
        assertThat(browser.hash()).matches("#row=1&time=11[3-6].-16[3-6].");

        browser.drag(TOUCH, percent.apply(50), percent.apply(50));
        assertThat(browser.text("#job dd")).isEqualTo("d");
    }

    @Test
    void twelveRowsEachHaveANamedBarAndTheChosenOneIsMarked() {
        browser.open(twelveRows, 1280, "#row=11");

        assertThat(browser.texts("#waits th"))
                .hasSize(12)
                .doesNotHaveDuplicates()
                .isEqualTo(browser.texts("#runs label"));
        assertThat(browser.text("#waits .chosen")).contains("lonode, easy", "no wait: ");
        for (String table : List.of("#runs", "#waits")) {
            assertThat(browser.find(table + " .chosen").getCssValue("background-color"))
                    .isNotEqualTo(browser.find(table + " tbody tr").getCssValue("background-color"));
        }
    }

    @Test
    void jobsThatShareANodeEachHaveALaneAndLeadToOneAnother() {
        browser.open(sharedNode, 1280, "#nodes=0-1");
        List<String> lanes = new ArrayList<>();
        for (double y : new double[] {0.1, 0.5, 0.9}) {
            Point point = browser.at("#gantt", 0.25, y);
            browser.drag(MOUSE, point, point);
            lanes.add(browser.text("#job dd").substring(0, 1));
        }
        assertThat(lanes).containsExactly("a", "b", "c");
        assertThat(browser.texts("#sharers button")).containsExactly("a", "b");

        browser.click("#sharers button");
        assertThat(browser.text("#job dd")).startsWith("a <i>long</i>");
        browser.press(Keys.ESCAPE);
        assertThat(browser.texts("#job")).isEmpty();
    }

    @Test
    void hiddenJobsAreCountedAndFoundByTheirId() throws IOException {
        browser.open(
                simulate(lines(16, id -> "{\"submit\": 0, \"run\": 60, \"shape\": \"slot/core\"}")
                        + "{\"submit\": \"9d\", \"run\": 60, \"shape\": \"slot/core\"}"),
                1280);
        assertThat(browser.text("#in-view")).matches("17 jobs in view, \\d+ of them hidden.*");

        browser.type("#job-id", "9", Keys.ENTER);

        assertThat(browser.text("#job dd")).isEqualTo("9");
        assertThat(browser.texts("#sharers button")).hasSize(15);
        assertThat(browser.text("#in-view")).isEqualTo("16 jobs in view.");
    }

    @Test
    void theShardsOfTheReleaseStillDraw() throws IOException {
        browser.open(
                page("compare", "--merge", Released.file("shard-1.json"), Released.file("shard-2.json")),
                1280,
                "#row=4");

        assertThat(browser.text("#in-view")).matches("4\\d jobs in view.*");
        assertThat(browser.text("#peak")).startsWith("Peak: ");
    }

    @Test
    void aStudyOpensWithItsTitleFindingsAndChangesAndEndsWithHowItWasMade() {
        browser.open(whatIf, 1280);

        assertThat(browser.text("body"))
                .startsWith("More <b>load</b>?\nIn the baseline (load 1), 56 jobs wait")
                .containsSubsequence("With load 2, the mean wait rises", "Jobs by node", "Recorded and simulated")
                .containsSubsequence("Who waits", "280 jobs", "vertices visited", "allot compare", "SHA-256");
        assertThat(browser.text("#runs .chosen th")).isEqualTo("load 1\nbaseline");
        assertThat(browser.texts("#runs td:nth-child(2)"))
                .satisfiesExactly(
                        doubled -> assertThat(doubled).matches("\\S+\n± \\S+\n\\+\\S+%"),
                        baseline -> assertThat(baseline).matches("\\S+\n± \\S+"));
        assertThat(browser.text("#key")).contains("mean of 3 runs", "~ marks one within the noise", "p95");
        assertThat(browser.text(".key > .wait-4")).isEqualTo("1h–4h");
    }

    @Test
    void aChangeWithinTheNoiseIsMarked() throws IOException {
        browser.open(page("compare", "traces/mixed.jsonl", "-L", MACHINE, "--load", "1,1.001", "--repeat", 3), 1280);

        assertThat(browser.texts("#runs .noise")).isNotEmpty().allMatch(change -> change.matches("[+-]?\\d.* ~"));
        assertThat(browser.texts("#runs .baseline .noise")).isEmpty();
    }

    @Test
    void theMeasuredWindowIsMarked() {
        browser.open(whatIf, 1280);
        assertThat(browser.text("#caveats")).contains("2025-01-20 00:00:00 to 2025-02-03 00:00:00");
        assertThat(browser.strings("""
                (({ ctx, bbox: { left, top, width } }) => {
                  const line = ctx.getImageData(left, top + 3, width, 1).data;
                  return [0.25, 0.75].map((x) => line[4 * Math.floor(x * width) + 3] > 0);
                })(charts[1].plot)
                """))
                .as("whether the warm-up and the window are greyed")
                .containsExactly("true", "false");

        browser.click("#runs tr[data-run='0'] td");
        assertThat(browser.text("#caveats")).contains("2025-01-13 00:00:00 to 2025-01-20 00:00:00", "At load 2");
    }

    @Test
    void aLogWithDatesAndStartsIsShownByTheCalendarBesideWhatWasRecorded() {
        browser.open(dated, 1280, "#job=5");

        assertThat(browser.text("#job")).contains("2025-01-07 00:00:00");
        assertThat(browser.labels("#gantt")).contains("13 Jan", "3 Feb");
        assertThat(browser.text("#by-period h3")).isEqualTo("Mean wait by week of submission");
        browser.hover(browser.at("#periods", 0.15, 0.5));
        assertThat(browser.text("#tooltip"))
                .startsWith("2025-01-13 00:00:00 to 2025-01-20 00:00:00\nRecorded: 00:10:00\nSimulated: ");
        assertThat(browser.texts(".sizes th")).containsExactly("1 node", "2 nodes", "3-4 nodes", "5-8 nodes");
        assertThat(browser.texts(".sizes .recorded")).containsOnly("00:10:00");
        assertThat(browser.text("body")).doesNotContain("match p50");

        browser.open(whatIf, 1280);
        assertThat(browser.text("#by-period h3")).isEqualTo("Mean wait by day of submission");
        browser.open(sharedNode, 1280);
        assertThat(browser.texts("#recorded")).isEmpty();
    }

    @Test
    void breakdownsFollowTheChosenRowAndSayWhatTheyLeaveOut() {
        browser.open(whatIf, 1280);
        assertThat(browser.texts("#groups thead th:first-child")).containsSubsequence("size", "run time", "user");
        assertThat(browser.texts("#groups [aria-label='By user'] tbody tr")).hasSize(15);
        String baseline = browser.text("#groups .chosen");
        assertThat(baseline).contains("Show all 56 users");

        browser.click("#runs tr[data-run='0'] td");

        assertThat(browser.text("#groups")).contains("load 2").doesNotContain(baseline);
    }

    @Test
    void eachRowIsDrawnOnItsOwnMachine() throws IOException {
        browser.open(page("compare", datedLog(), "--resize", "node=16,8"), 1280, "#nodes=12-16");
        assertThat(browser.labels("#gantt")).contains("node15");

        browser.click("#runs tr[data-run='1'] td");

        assertThat(browser.labels("#gantt")).contains("node4", "node7").doesNotContain("node15");
    }

    private static void assertReadable() {
        assertThat(browser.find("#use").getRect().x)
                .isEqualTo(browser.find("#queue").getRect().x);
        assertThat(browser.value("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.labels("#queue")).hasSizeGreaterThan(4);
        assertThat(browser.strings("""
                [...document.querySelectorAll("canvas")].flatMap(({ labels, width }) => labels
                  .filter((a) => a.left < 0 || a.right > width || labels.some((b) =>
                    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))
                  .map((label) => label.text))
                """))
                .as("labels that collide or are cut off")
                .isEmpty();
    }

    private static List<Object> drawing() {
        return List.of(
                browser.text("#runs tr:has(:checked).chosen label"),
                browser.text("#job"),
                browser.value("document.querySelector('#gantt canvas').toDataURL()"),
                browser.value("document.querySelector('#queue canvas').toDataURL()"));
    }

    private static Path datedLog() throws IOException {
        String job = "%d %d 600 %d %d -1 -1 -1 90000 -1 1 %1$d 1 1 1 1 -1 -1";
        return trace("; UnixStartTime: 1736121600\n; MaxProcs: 8\n"
                + lines(280, id -> job.formatted(id + 1, id * 21_600, 30_000 + id % 7 * 5000, 1 << id % 4)));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    private static Path trace(String text) throws IOException {
        return new Pages(folder).file(text);
    }

    private static Path simulate(String jobs) throws IOException {
        return page("simulate", trace(jobs), "-L", MACHINE, "-P", "pack");
    }

    private static Path page(Object... arguments) throws IOException {
        return new Pages(folder).of(arguments);
    }
}
