package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The curve of a search, in a real browser. */
class SearchPageTest {
    /** The middle of an element on the screen. */
    private static final String MIDDLE =
            "(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2, height }))(document.querySelector(`%s`).getBoundingClientRect()).%s";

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

    private static double at(String selector, String side) {
        return ((Number) browser.value(MIDDLE.formatted(selector, side))).doubleValue();
    }

    @Test
    void eachIntervalLiesOnItsSideOfTheTarget() {
        browser.open(page, 1280);
        List<?> sides = (List<?>) browser.value("""
                [...document.querySelectorAll(".point:has(.interval):not(.loses_jobs)")].map((point) => {
                  const { top, bottom } = point.querySelector(".interval").getBoundingClientRect();
                  const limit = document.querySelector("line.limit").getBoundingClientRect().top;
                  return `${point.classList[1]} ${top > limit ? "below" : bottom < limit ? "above" : "across"}`;
                })
                """);

        assertThat(sides.stream().map(String::valueOf))
                .contains("met below", "missed above")
                .isSubsetOf("met below", "missed above", "unsure across");
        assertThat(browser.texts("#curve .loses_jobs")).isNotEmpty();
        assertThat(browser.text("#curve text.limit")).isEqualTo("target: under 4h");
    }

    @Test
    void theAnswerIsMarkedAtItsPointAndAClickChartsThatRow() {
        browser.open(page, 1280);
        String answer = browser.text("#curve text.answer");

        assertThat(browser.text("#answer"))
                .startsWith("With " + answer.substring(1) + " more nodes like gpu[01-12], the target is met");
        assertThat(at("line.answer", "x")).isCloseTo(at(".point.met text", "x"), within(1.0));

        browser.click(".point.met text");
        assertThat(browser.text("#charts .run-name")).isEqualTo("hosts:gpu[01-12]=" + answer);
        browser.click("#search summary");
        assertThat(browser.text("#points .chosen")).contains("met: the answer");
    }

    @Test
    void aNarrowWindowHasAllOfTheCurve() {
        browser.open(page, 360);

        assertThat(browser.value("""
                [...document.querySelectorAll("#curve text")].map((text) => text.getBoundingClientRect())
                  .every(({ left, right }) => left >= 0 && right <= document.documentElement.clientWidth)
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
        assertThat(browser.texts("#curve .answer")).isEmpty();
        assertThat(at("line.limit", "y")).isGreaterThan(at(".point text", "y"));
    }
}
