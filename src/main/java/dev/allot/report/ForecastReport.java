package dev.allot.report;

import static java.util.Objects.requireNonNullElse;

import dev.allot.sim.forecast.Forecast;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A forecast as text, JSON or CSV. */
public final class ForecastReport {
    /** Of the JSON. It rises when a key goes or changes its meaning. */
    private static final int VERSION = 1;

    private static final int MOST_JOBS_SHOWN = 40;
    private static final int MOST_NODE_LINES = 10;

    private final Forecast forecast;
    private final boolean hasRanges;
    private final boolean hasDrain;

    public ForecastReport(Forecast forecast) {
        this.forecast = forecast;
        hasRanges = forecast.samples() > 0;
        hasDrain = forecast.drain() != null;
    }

    public String json() {
        ObjectNode json = JsonReport.MAPPER.createObjectNode().put("forecast", VERSION);
        return json.setAll(JsonReport.MAPPER.<ObjectNode>valueToTree(forecast)).toPrettyString() + "\n";
    }

    /** Writes a row for each waiting or submitted job, and closes the stream. */
    public void writeJobs(OutputStream out) throws IOException {
        Csv.write(
                List.of(
                        "job_id",
                        "start",
                        "likely_start",
                        "likely_low",
                        "likely_high",
                        "undrained_start",
                        "waits_for",
                        "waited",
                        "limit",
                        "queue",
                        "hosts",
                        "request",
                        "name",
                        "user"),
                Stream.concat(forecast.jobs().stream(), forecast.submissions().stream())
                        .map(this::row),
                out);
    }

    private List<String> row(Forecast.Start job) {
        Optional<Forecast.Likely> likely = Optional.ofNullable(job.likely());
        return List.of(
                Csv.text(job.jobId()),
                Objects.toString(job.start(), ""),
                likely.map(range -> Long.toString(range.median())).orElse(""),
                likely.map(range -> Long.toString(range.low())).orElse(""),
                likely.map(range -> Long.toString(range.high())).orElse(""),
                hasDrain ? Objects.toString(job.undrainedStart(), "") : "",
                Csv.text(job.waitsFor()),
                Long.toString(job.waited()),
                Long.toString(job.limit()),
                Csv.text(job.queue()),
                Csv.text(job.hosts()),
                Csv.text(job.request()),
                Csv.text(job.name()),
                Csv.text(job.user()));
    }

    /** Takes the options of the submitted jobs. The queue is listed only if nothing else was asked. */
    public String text(List<String> submitted) {
        StringBuilder text = new StringBuilder(Tables.layOut(head(), 2));
        Forecast.Drain drain = forecast.drain();
        if (drain != null) {
            text.append('\n').append(drain(drain));
        }
        if (!submitted.isEmpty()) {
            text.append('\n')
                    .append(table(
                            List.of("Submit"),
                            forecast.submissions(),
                            job -> List.of(submitted.get(forecast.submissions().indexOf(job)))));
        }
        if (submitted.isEmpty() && !forecast.jobs().isEmpty()) {
            text.append('\n').append(queue());
        }
        List<List<String>> remarks = remarks();
        return text + (remarks.isEmpty() ? "" : "\n" + Tables.layOut(remarks, 2));
    }

    private List<List<String>> head() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of(
                "Snapshot",
                forecast.snapshot() + ": " + Formats.count(forecast.running()) + " running, "
                        + Formats.count(forecast.jobs().size()) + " waiting"));
        if (!forecast.site().isEmpty()) {
            lines.add(List.of("Site", forecast.site()));
        }
        lines.add(List.of("Present", forecast.now() + " " + forecast.zone()));
        lines.add(List.of("Starts in", "if every job runs to its limit, and no other comes"));
        if (hasRanges) {
            lines.add(List.of("Likely", "the median of " + forecast.samples() + " futures drawn from the history"));
        }
        return lines;
    }

    private String queue() {
        List<Forecast.Start> soonest = forecast.jobs().stream()
                .sorted(Comparator.comparingLong(job -> requireNonNullElse(job.start(), Long.MAX_VALUE)))
                .limit(MOST_JOBS_SHOWN)
                .toList();
        int more = forecast.jobs().size() - soonest.size();
        long never = forecast.jobs().stream().filter(job -> job.start() == null).count();
        return table(List.of("Job", "User", "Queue"), soonest, job -> List.of(job.jobId(), job.user(), job.queue()))
                + (more == 0
                        ? ""
                        : "and " + Formats.count(more) + " more"
                                + (never == 0 ? "" : "; in all, " + Formats.count(never) + " never start")
                                + ". --jobs FILE.csv lists every job.\n");
    }

    private String table(
            List<String> titles, List<Forecast.Start> jobs, Function<Forecast.Start, List<String>> labels) {
        List<String> header = new ArrayList<>(titles);
        header.addAll(List.of("Starts in", "At"));
        header.addAll(hasDrain ? List.of("Undrained") : List.of());
        header.addAll(hasRanges ? List.of("Likely", "80% range") : List.of());
        header.add("Waits for");
        List<List<String>> lines = new ArrayList<>(List.of(header));
        for (Forecast.Start job : jobs) {
            List<String> line = new ArrayList<>(labels.apply(job));
            line.addAll(List.of(time(job.start()), job.start() == null ? "" : date(job.start())));
            line.addAll(hasDrain ? List.of(time(job.undrainedStart())) : List.of());
            line.addAll(hasRanges ? likely(job.likely()) : List.of());
            line.add(job.waitsFor());
            lines.add(line);
        }
        return Tables.layOut(lines, header.size());
    }

    private static String time(@Nullable Long seconds) {
        return seconds == null ? "never" : Formats.duration((double) seconds);
    }

    private String date(long seconds) {
        return LocalDateTime.parse(forecast.now())
                .atZone(ZoneId.of(forecast.zone()))
                .plusSeconds(seconds)
                .toLocalDateTime()
                .truncatedTo(ChronoUnit.MINUTES)
                .toString();
    }

    private static List<String> likely(Forecast.@Nullable Likely range) {
        return range == null
                ? List.of("", "")
                : List.of(time(range.median()), time(range.low()) + " to " + time(range.high()));
    }

    private String drain(Forecast.Drain drain) {
        List<List<String>> lines = new ArrayList<>();
        List<String> likely = likely(drain.likelyEmpty());
        lines.add(List.of(
                "Drain",
                drain.hosts() + " empty in " + time(drain.empty()) + ", at " + date(drain.empty())
                        + (hasRanges ? "; likely in " + likely.get(0) + " (" + likely.get(1) + ")" : "")));
        List<Forecast.Emptied> nodes = drain.nodes();
        for (Forecast.Emptied some : nodes.subList(Math.max(0, nodes.size() - MOST_NODE_LINES), nodes.size())) {
            lines.add(List.of(
                    "",
                    some.hosts()
                            + (some.lastJobs().isEmpty()
                                    ? " now"
                                    : " in " + time(some.empty()) + ", after job "
                                            + some.lastJobs().get(0)
                                            + (some.lastJobs().size() > 1 ? " and others" : ""))));
        }
        lines.add(List.of(
                "Cost",
                Formats.count(drain.delayed()) + " of "
                        + Formats.count(forecast.jobs().size()) + " waiting jobs start later"
                        + (drain.delayed() == 0 ? "" : ", by at most " + time(drain.maxDelay()))
                        + (drain.meanDelay() == 0
                                ? ""
                                : "; the mean wait " + (drain.meanDelay() > 0 ? "grows" : "falls") + " by "
                                        + time(Math.abs(drain.meanDelay())))
                        + (drain.stranded() == 0
                                ? ""
                                : "; " + Formats.count(drain.stranded()) + " cannot start until the nodes are back")));
        return Tables.layOut(lines, 2);
    }

    private List<List<String>> remarks() {
        List<List<String>> lines = new ArrayList<>();
        forecast.remarks()
                .skipped()
                .forEach((why, count) -> lines.add(List.of("Skipped", Formats.count(count) + ": " + why)));
        forecast.remarks()
                .adjusted()
                .forEach((what, count) -> lines.add(List.of("Adjusted", Formats.count(count) + ": " + what)));
        forecast.remarks().notes().forEach(note -> lines.add(List.of("Note", note)));
        return lines;
    }
}
