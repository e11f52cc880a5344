package dev.allot.report;

import static java.util.Objects.requireNonNullElse;

import dev.allot.sim.JobRecord;
import dev.allot.sim.Machine;
import dev.allot.sim.forecast.Forecast;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page of a forecast. Its rows are the queue as it is, and the queue with each job that was asked about. */
public final class ForecastPage {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final Forecast forecast;
    private final List<String> submitted;
    private final ZonedDateTime now;

    /** A column of the tables of jobs. Words are aligned to the left. */
    private record Field(String title, boolean isWords, Function<Forecast.Start, String> text) {}

    /** Takes the options of the submitted jobs. */
    public ForecastPage(Forecast forecast, List<String> submitted) {
        this.forecast = forecast;
        this.submitted = submitted;
        now = LocalDateTime.parse(forecast.now()).atZone(ZoneId.of(forecast.zone()));
    }

    /** Takes the {@link dev.allot.sim.forecast.Plans} of the forecast. */
    public void write(Machine machine, List<List<JobRecord>> plans, Provenance provenance, OutputStream out)
            throws IOException {
        Page page = new Page("Forecast: " + forecast.snapshot(), "forecast", out);
        page.add(findings()).add(submissions()).include("charts.html");
        page.add(drainedNodes()).add(waitingJobs()).add(facts());
        Map<String, Forecast.Start> starts = new HashMap<>();
        Stream.concat(forecast.jobs().stream(), forecast.submissions().stream())
                .forEach(job -> starts.putIfAbsent(job.jobId(), job));
        long present = plans.stream()
                .flatMap(List::stream)
                .mapToLong(job -> job.job().submit())
                .findFirst()
                .orElse(0);
        Forecast.Drain drain = forecast.drain();
        for (List<JobRecord> plan : plans) {
            page.add(new Markup()
                    .element(
                            "div",
                            ChartData.encode(machine, plan, starts),
                            "data-origin",
                            now.toLocalDateTime().toEpochSecond(ZoneOffset.UTC) - present,
                            "data-empty",
                            drain == null ? "" : present + drain.empty(),
                            "class",
                            "timeline"));
        }
        page.finish(provenance);
    }

    private Markup findings() {
        Markup html = new Markup().open("div", "id", "findings");
        long[] starts = forecast.jobs().stream()
                .map(Forecast.Start::start)
                .filter(Objects::nonNull)
                .mapToLong(start -> start)
                .sorted()
                .toArray();
        int never = forecast.jobs().size() - starts.length;
        html.element(
                "p",
                "At " + date(0) + " " + forecast.zone() + ", the queue has " + Formats.count(forecast.running())
                        + " running and " + jobs(forecast.jobs().size(), "waiting ") + "."
                        + (starts.length == 0
                                ? ""
                                : " If every job runs to its limit and no other comes, half of the starts are within "
                                        + time(starts[(starts.length - 1) / 2]) + ", and the last is in "
                                        + when(starts[starts.length - 1]) + ".")
                        + (never == 0 ? "" : " " + jobs(never, "") + " will never start."));
        Forecast.Drain drain = forecast.drain();
        if (drain != null) {
            Forecast.Likely likely = drain.likelyEmpty();
            html.element(
                    "p",
                    "If no job starts on " + drain.hosts() + " again, they are empty in " + when(drain.empty())
                            + (likely == null
                                    ? ""
                                    : ", and likely in " + time(likely.median()) + " (" + range(likely) + ")")
                            + ". That delays " + jobs(drain.delayed(), "waiting ")
                            + (drain.delayed() == 0 ? "" : ", by at most " + time(drain.maxDelay()))
                            + (drain.meanDelay() == 0
                                    ? "."
                                    : "; the mean wait " + (drain.meanDelay() > 0 ? "grows" : "falls") + " by "
                                            + time(Math.abs(drain.meanDelay())) + ".")
                            + (drain.stranded() == 0
                                    ? ""
                                    : " " + jobs(drain.stranded(), "") + " cannot start until the nodes are back."));
        }
        html.element("p", "Times are [days-]h:m:s.", "class", "note");
        forecast.remarks().notes().forEach(note -> html.element("p", "Note: " + note, "class", "note"));
        return html.close("div");
    }

    /** Without a submitted job there is nothing to choose, but the scripts still find their one row here. */
    private Markup submissions() {
        List<Field> fields = fields(forecast.submissions());
        Markup html = new Markup().open("div", "id", "submitted", "class", submitted.isEmpty() ? "of-replay" : "");
        html.openTable("When a new job would start", header("submitted now", fields), "id", "runs");
        html.openChoice(0, submitted.isEmpty() ? "" : "no new job", submitted.isEmpty())
                .close("th");
        fields.forEach(field -> html.element("td", "-", "class", field.isWords ? "words" : ""));
        html.close("tr");
        for (int index = 0; index < submitted.size(); index++) {
            Forecast.Start job = forecast.submissions().get(index);
            html.openChoice(index + 1, submitted.get(index), index == 0);
            cells(
                    html.open("small")
                            .element("button", job.jobId(), "class", "job")
                            .close("small", "th"),
                    job,
                    fields);
        }
        return html.closeTable()
                .element("p", "Each is tried alone. Choose one to chart the queue with it.", "class", "note")
                .close("div");
    }

    private Markup waitingJobs() {
        Markup html = new Markup();
        if (forecast.jobs().isEmpty()) {
            return html;
        }
        List<Field> fields = fields(forecast.jobs());
        fields.add(0, new Field("waited so far", false, job -> time(job.waited())));
        fields.add(fields.size() - 1, new Field("user", true, Forecast.Start::user));
        html.open("section", "id", "waiting", "class", "named")
                .element("h2", "The waiting jobs" + (submitted.isEmpty() ? "" : ", with no new job"));
        html.openTable("The waiting jobs", header("job", fields));
        forecast.jobs().stream()
                .sorted(Comparator.comparingLong(job -> requireNonNullElse(job.start(), Long.MAX_VALUE)))
                .forEach(job -> cells(
                        html.open("tr")
                                .open("th", "scope", "row")
                                .element("button", job.jobId(), "class", "job")
                                .close("th"),
                        job,
                        fields));
        return html.closeLongTable(forecast.jobs().size(), "job").close("section");
    }

    private List<Field> fields(List<Forecast.Start> jobs) {
        List<Field> fields = new ArrayList<>(List.of(
                new Field("starts in", false, job -> time(job.start())),
                new Field("at", false, job -> job.start() == null ? "" : date(job.start()))));
        if (forecast.drain() != null) {
            fields.add(new Field("with no drain", false, job -> time(job.undrainedStart())));
        }
        if (forecast.samples() > 0) {
            fields.add(new Field(
                    "likely in",
                    false,
                    job -> job.likely() == null ? "" : time(job.likely().median())));
            fields.add(new Field("80% range", false, job -> job.likely() == null ? "" : range(job.likely())));
        }
        if (jobs.stream().anyMatch(job -> !job.queue().isEmpty())) {
            fields.add(new Field("queue", true, Forecast.Start::queue));
        }
        fields.add(new Field("waits for", true, Forecast.Start::waitsFor));
        return fields;
    }

    private static List<String> header(String first, List<Field> fields) {
        return Stream.concat(Stream.of(first), fields.stream().map(Field::title))
                .toList();
    }

    private static void cells(Markup html, Forecast.Start job, List<Field> fields) {
        for (Field field : fields) {
            String text = field.text.apply(job);
            html.element("td", text.isEmpty() ? "-" : text, "class", field.isWords ? "words" : "");
        }
        html.close("tr");
    }

    private Markup drainedNodes() {
        Markup html = new Markup();
        Forecast.Drain drain = forecast.drain();
        if (drain == null) {
            return html;
        }
        html.open("section", "id", "drain", "class", "named").element("h2", "When the drained nodes are empty");
        html.openTable("The drained nodes", List.of("nodes", "empty in", "at", "after the jobs"));
        for (int index = drain.nodes().size() - 1; index >= 0; index--) {
            Forecast.Emptied some = drain.nodes().get(index);
            html.openRow(some.hosts()).element("td", time(some.empty())).element("td", date(some.empty()));
            html.open("td", "class", "words").text(some.lastJobs().isEmpty() ? "-" : "");
            some.lastJobs()
                    .forEach(id -> html.element("button", id, "class", "job").text(" "));
            html.close("td", "tr");
        }
        return html.closeLongTable(drain.nodes().size(), "line").close("section");
    }

    private Markup facts() {
        List<List<String>> facts = new ArrayList<>(List.of(List.of("Snapshot", forecast.snapshot())));
        if (!forecast.site().isEmpty()) {
            facts.add(List.of("Site", forecast.site()));
        }
        if (forecast.samples() > 0) {
            facts.add(List.of(
                    "Likely",
                    "the median of " + forecast.samples()
                            + " futures drawn from the history, in which jobs end early and others come"));
        }
        forecast.remarks().skipped().forEach((why, count) -> facts.add(Facts.tally("Skipped", count, why)));
        forecast.remarks().adjusted().forEach((what, count) -> facts.add(Facts.tally("Adjusted", count, what)));
        return new Markup().element("h2", "What was forecast").facts(facts, "id", "facts");
    }

    private static String jobs(int count, String kind) {
        return Formats.count(count) + " " + kind + (count == 1 ? "job" : "jobs");
    }

    private static String time(@Nullable Long seconds) {
        return seconds == null ? "never" : Formats.duration((double) seconds);
    }

    private static String range(Forecast.Likely likely) {
        return time(likely.low()) + " to " + time(likely.high());
    }

    private String when(long seconds) {
        return time(seconds) + ", at " + date(seconds);
    }

    private String date(long seconds) {
        return MOMENT.format(now.plusSeconds(seconds));
    }
}
