package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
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
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, or Firefox, on a report's page. Whatever it does, it returns once the page has drawn the result. */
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

    private final RemoteWebDriver driver;
    private final Runnable afterQuitting;

    private Browser(RemoteWebDriver driver, Runnable afterQuitting) {
        this.driver = driver;
        this.afterQuitting = afterQuitting;
    }

    /** Skips the tests where there is no browser, unless {@code allot.browser.required} is set. */
    static Browser start(Path profile) throws IOException {
        File chromium = program("chromium", "allot.browser.required");
        File chromedriver = program("chromedriver", "allot.browser.required");

        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .addArguments("--user-data-dir=" + Files.createDirectory(profile));
        if (Files.getAttribute(profile, "unix:uid").equals(0)) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver)
                .build();
        ChromeDriver driver = new ChromeDriver(service, options);
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", "{" + RECORD_LABELS + "}"));
        // Dates are the log's, wherever the reader is.
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "America/Los_Angeles"));
        return new Browser(driver, () -> {});
    }

    /** Skips the test where there is no Firefox, unless {@code allot.firefox.required} is set. It notes no labels and keeps its size. */
    static Browser startFirefox(Path profiles) throws IOException {
        File firefox = program("firefox-esr", "allot.firefox.required");
        Process gecko = new ProcessBuilder(
                        program("geckodriver", "allot.firefox.required").toString(),
                        "--port",
                        "0",
                        "--websocket-port",
                        "0",
                        "--profile-root",
                        Files.createDirectory(profiles).toString())
                .redirectError(profiles.resolve("log").toFile())
                .start();
        try {
            // Its first line ends with where it listens. The little that follows fits in the pipe.
            String address = requireNonNull(gecko.inputReader(UTF_8).readLine()).replaceFirst(".* ", "");
            Map<String, Object> options = Map.of(
                    "binary",
                    firefox.toString(),
                    "args",
                    List.of("-headless"),
                    "prefs",
                    Map.of("network.dns.disabled", true));
            return new Browser(
                    new RemoteWebDriver(
                            URI.create("http://" + address).toURL(),
                            new ImmutableCapabilities("browserName", "firefox", "moz:firefoxOptions", options),
                            false),
                    gecko::destroy);
        } catch (RuntimeException e) {
            gecko.destroy();
            throw e;
        }
    }

    /** Returns a program on the PATH. Without it the test is skipped, or fails if a property says so. */
    static File program(String name, String required) {
        Optional<File> found = onPath(name);
        assumeTrue(found.isPresent() || Boolean.getBoolean(required), name + " is needed on the PATH");
        return found.orElseThrow(() -> new AssertionError(name + " is needed on the PATH"));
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
        resize(width, 800);
    }

    void resize(int width, int height) {
        if (driver instanceof ChromeDriver chromium) {
            chromium.executeCdpCommand(
                    "Emulation.setDeviceMetricsOverride",
                    Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        }
    }

    /** Takes the paper's size in centimetres, and returns a PDF. */
    byte[] print(double width, double height) {
        PrintOptions options = new PrintOptions();
        options.setPageSize(new PageSize(height, width));
        options.setShrinkToFit(false);
        return Base64.getDecoder().decode(driver.print(options).getContent());
    }

    void doubleClick(Point point) {
        new Actions(driver, Duration.ZERO)
                .moveToLocation(point.x, point.y)
                .doubleClick()
                .perform();
        awaitDrawing();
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
        try {
            driver.quit();
        } finally {
            afterQuitting.run();
        }
    }
}
