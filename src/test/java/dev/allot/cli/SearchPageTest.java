package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.interactions.PointerInput.Kind.MOUSE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Point;

/** The curve of a search, in a real browser. */
class SearchPageTest {
    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path page;

    @BeforeAll
    static void start() throws IOException {
        browser = Browser.start(folder.resolve("profile"));
        page = new Pages(folder)
                .ofExample("compare --search hosts:gpu[01-12]=-10..+22 --target p95_wait<4h --for gpu --repeat 4");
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

    /** Returns a side of the first label of the curve that has a text. */
    private static double at(String label, String side) {
        return ((Number) browser.value(
                        "document.querySelector('#curve canvas').labels.find(({ text }) => text === '%s').%s"
                                .formatted(label, side)))
                .doubleValue();
    }

    @Test
    void eachPointLiesOnItsSideOfTheTarget() {
        browser.open(page, 1280);
        List<String> sides = browser.strings("""
                document.querySelector("#curve canvas").labels.filter(({ text }) => "●■".includes(text)).map(({ text, top, bottom }) =>
                  text + ((top + bottom) / 2 > charts.find(({ search }) => search).pixelOf([0, 4 * 3600])[1] ? " below" : " above"))
                """);

        assertThat(sides).containsOnly("● below", "■ above");
        assertThat(browser.labels("#curve")).contains("target: under 4h", "change in nodes like gpu[01-12]", "↑");
        assertThat(browser.text("#curve-key")).contains("× loses jobs", "A bar is the 95% interval");
    }

    @Test
    void theAnswerIsMarkedAtItsPointAndAClickChartsThatRow() {
        browser.open(page, 1280);
        int answer = Integer.parseInt(browser.text("#answer").split(" ", -1)[1]);
        assertThat(at("●", "left")).isBetween(at("+" + answer, "left") - 5, at("+" + answer, "right"));

        // The axis goes a fortieth of the range beyond each end.
        Point point = browser.at("#curve", (answer + 10.8) / 33.6, 0.5);
        browser.hover(point);
        assertThat(browser.text("#tooltip")).startsWith("+" + answer + ", met: the answer, ");
        browser.drag(MOUSE, point, point);
        assertThat(browser.text("#charts .run-name")).isEqualTo("hosts:gpu[01-12]=+" + answer);
        browser.click("#search summary");
        assertThat(browser.text("#points .chosen")).contains("met: the answer");
    }

    @Test
    void aNarrowWindowHasAllOfTheCurve() {
        browser.open(page, 360);

        assertThat(browser.value("""
                document.querySelector("#curve canvas").labels
                  .every(({ left, right, top }) => left >= 0 && top >= 0 && right <= curve.clientWidth)
                """)).isEqualTo(true);
    }

    @Test
    void aTargetThatCannotBeMetIsStillDrawnAndAUsersNameStaysText() throws IOException {
        Pages pages = new Pages(folder);
        Path jobs = pages.file(
                "{\"submit\": 0, \"run\": 3600, \"shape\": \"slot=32/node\", \"user\": \"<b>\"}\n".repeat(2));
        browser.open(
                pages.of(
                        "compare",
                        jobs,
                        "-L",
                        "traces/machine.yaml",
                        "--search",
                        "load=0.5..2",
                        "--target",
                        "max_wait=1m",
                        "--for",
                        "user:<b>",
                        "--repeat",
                        2),
                1280);

        assertThat(browser.text("#answer")).contains("cannot be met", "jobs of the user <b>");
        assertThat(browser.labels("#curve")).contains("load", "1.2").doesNotContain("●");
        assertThat(at("target: at most 1m", "top")).isGreaterThan(at("■", "bottom"));
    }
}
