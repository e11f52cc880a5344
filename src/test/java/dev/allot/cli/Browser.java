package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium on a report's page. Whatever it does, it returns once the page has drawn the result. */
final class Browser implements AutoCloseable {
    /** Selenium warns that it has no bindings for this version of DevTools, which nothing here needs. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    /** Notes the text that each canvas holds, and where, since only its pixels could tell otherwise. */
    private static final String RECORD_LABELS = """
            const canvas = CanvasRenderingContext2D.prototype;
            const { fillText, clearRect } = canvas;
            canvas.clearRect = function (...area) {
              this.canvas.labels = [];
              clearRect.apply(this, area);
            };
            canvas.fillText = function (text, x, y) {
              const size = this.measureText(text);
              const [a, b] = [
                { x: x - size.actualBoundingBoxLeft, y: y - size.actualBoundingBoxAscent },
                { x: x + size.actualBoundingBoxRight, y: y + size.actualBoundingBoxDescent },
              ].map((corner) => this.getTransform().transformPoint(corner));
              const { left, right, top, bottom } = new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
              this.canvas.labels.push({ text, left, right, top, bottom });
              fillText.call(this, text, x, y);
            };
            """;

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
    }

    /** Skips the tests where there is no browser, unless {@code allot.browser.required} is set. */
    static Browser start(Path profile) throws IOException {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        boolean found = chromium.isPresent() && chromedriver.isPresent();
        String need = "chromium and chromedriver are needed on the PATH";
        assumeTrue(found || Boolean.getBoolean("allot.browser.required"), need);
        assertThat(found).as(need).isTrue();

        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .addArguments("--user-data-dir=" + Files.createDirectory(profile));
        if (Files.getAttribute(profile, "unix:uid").equals(0)) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build();
        ChromeDriver driver = new ChromeDriver(service, options);
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", "{" + RECORD_LABELS + "}"));
        // Dates are the log's, wherever the reader is.
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "America/Los_Angeles"));
        return new Browser(driver);
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    void open(Path page, int width) {
        open(page, width, "");
    }

    void open(Path page, int width, String hash) {
        leave();
        resize(width);
        driver.get(page.toUri() + hash);
        awaitDrawing();
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    }

    void leave() {
        driver.get("about:blank");
    }

    void back() {
        driver.navigate().back();
        awaitDrawing();
    }

    void reload() {
        driver.navigate().refresh();
        awaitDrawing();
    }

    void click(String selector) {
        find(selector).click();
        awaitDrawing();
    }

    void type(String selector, CharSequence... keys) {
        find(selector).sendKeys(keys);
        awaitDrawing();
    }

    /** Presses keys wherever the focus is. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        awaitDrawing();
    }

    /** Scrolls a chart into view, and returns a point given in shares of its plot's width and height. */
    Point at(String chart, double x, double y) {
        List<?> point = (List<?>) driver.executeScript("""
                const [plot, x, y] = arguments;
                plot.scrollIntoView({ block: "nearest" });
                const { left, top, width, height } = plot.getBoundingClientRect();
                return [Math.round(left + x * width), Math.round(top + y * height)];
                """, find(chart + " .u-over"), x, y);
        awaitDrawing();
        return new Point(((Number) point.get(0)).intValue(), ((Number) point.get(1)).intValue());
    }

    void hover(Point point) {
        new Actions(driver, Duration.ZERO).moveToLocation(point.x, point.y).perform();
        awaitDrawing();
    }

    /** Takes where each pointer goes down and where it comes up, in turn. They move together. */
    void drag(PointerInput.Kind kind, Point... ends) {
        List<Sequence> strokes = new ArrayList<>();
        for (int end = 0; end < ends.length; end += 2) {
            PointerInput pointer = new PointerInput(kind, kind.name() + end);
            strokes.add(new Sequence(pointer, 0)
                    .addAction(pointer.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), ends[end]))
                    .addAction(pointer.createPointerDown(0))
                    .addAction(pointer.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), ends[end + 1]))
                    .addAction(pointer.createPointerUp(0)));
        }
        driver.perform(strokes);
        driver.resetInputState();
        awaitDrawing();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    /** Returns the text of each match that is displayed, or could be scrolled to. */
    List<String> texts(String selector) {
        return strings("[...document.querySelectorAll(`" + selector + "`)]"
                + ".filter((each) => each.checkVisibility()).map((each) => each.innerText)");
    }

    List<String> labels(String chart) {
        return strings("document.querySelector('" + chart + " canvas').labels.map((label) => label.text)");
    }

    List<String> strings(String expression) {
        return ((List<?>) value(expression)).stream().map(String::valueOf).toList();
    }

    Object value(String expression) {
        return driver.executeScript("return " + expression);
    }

    String hash() {
        return (String) value("location.hash");
    }

    /** Fails with a timeout unless the condition comes true. */
    void await(String condition) {
        driver.executeAsyncScript("const done = arguments[0];"
                + "const check = () => requestAnimationFrame(() => (" + condition + ") ? done() : check());"
                + "check();");
    }

    private void awaitDrawing() {
        await("document.querySelector('#charts[aria-busy=false]')");
    }

    /** Returns the errors and warnings since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
