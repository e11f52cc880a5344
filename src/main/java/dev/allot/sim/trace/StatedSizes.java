package dev.allot.sim.trace;

import static java.util.Objects.requireNonNull;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Count;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads how the run time of a line of JSON Lines depends on its size, which is the count of its request's one range. */
final class StatedSizes {
    static final String SERIAL = "serial";

    /** Each is a search whenever the job is tried. */
    private static final int MOST = 256;

    private final TraceBuilder trace;
    private final Document job;

    /** The seconds by size; for a serial share, those of 1 s at the least size. Empty if the line states neither. */
    private final TreeMap<Long, Double> times = new TreeMap<>();

    private final Jobspec jobspec;
    private final List<Count> ranges;

    StatedSizes(TraceBuilder trace, Document job, Jobspec jobspec) {
        this.trace = trace;
        this.job = job;
        this.jobspec = jobspec;
        ranges = ranges(jobspec.resources()).toList();
        Document table = job.require("run").is(Kind.MAPPING) ? job.require("run") : null;
        Document serial = job.get(SERIAL);
        if (table == null && serial == null) {
            return;
        }
        if (ranges.size() != 1) {
            throw job.error("a run time by size needs just one range in the request, as in slot=1-4/node; it has "
                    + ranges.size());
        }
        if (job.get("group") != null) {
            throw job.error("a part of a group cannot have a run time by size");
        }
        if (table == null) {
            readSerialShare(requireNonNull(serial));
        } else if (serial == null) {
            readTable(table);
        } else {
            throw serial.error("give 'serial', or a table for 'run', but not both");
        }
    }

    /** Returns whether a line could have anything to say of sizes, or need a notice. */
    static boolean mayMatter(Document job, Jobspec jobspec) {
        Document run = job.get("run");
        return run != null && (run.is(Kind.MAPPING) || job.get(SERIAL) != null || hasRange(jobspec.resources()));
    }

    private static boolean hasRange(List<Resource> entries) {
        for (Resource entry : entries) {
            if (!entry.count().isFixed() || hasRange(entry.with())) {
                return true;
            }
        }
        return false;
    }

    private static Stream<Count> ranges(List<Resource> entries) {
        return entries.stream()
                .flatMap(entry -> Stream.concat(
                        Stream.of(entry.count()).filter(count -> !count.isFixed()), ranges(entry.with())));
    }

    private void readSerialShare(Document serial) {
        double share = serial.asDecimal().doubleValue();
        if (share < 0 || share > 1) {
            throw serial.mismatch("from 0 to 1");
        }
        Count range = ranges.get(0);
        for (long size = range.largestAtMost(range.max()); size > 0; size = range.largestAtMost(size - 1)) {
            times.put(size, share + (1 - share) * range.min() / size);
            if (times.size() > MOST || range.max() == Count.UNBOUNDED) {
                throw serial.error("the range " + range + " has over " + MOST
                        + " sizes; give it an end or a step, as in 1-1024:2:*");
            }
        }
    }

    private void readTable(Document table) {
        if (table.entries().isEmpty() || table.entries().size() > MOST) {
            throw table.error("'run' must have from 1 to " + MOST + " sizes");
        }
        table.entries().forEach((key, time) -> {
            long size = key.strip().matches("\\d{1,15}") ? Long.parseLong(key.strip()) : 0;
            if (size == 0 || ranges.get(0).largestAtMost(size) != size) {
                throw time.error(InputException.quote(key) + " is no size that the range " + ranges.get(0) + " allows");
            }
            if (JsonLinesFormat.seconds(time) == 0) {
                throw time.mismatch("above 0");
            }
            if (times.put(size, (double) JsonLinesFormat.seconds(time)) != null) {
                throw time.error("the size " + size + " is given twice");
            }
        });
    }

    /** Returns the run time at the least size. */
    long runTime() {
        Document run = job.require("run");
        return run.is(Kind.MAPPING) ? times.firstEntry().getValue().longValue() : JsonLinesFormat.seconds(run);
    }

    /** Returns the sizes from the least up; none, with a notice, if the line does not say how long each takes. */
    List<Size> sizes() {
        if (times.isEmpty()) {
            trace.adjust("run time not scaled to the size that its range gets; state 'serial', or 'run' by size");
        }
        return times.entrySet().stream()
                .map(each -> new Size(
                        trace.request(
                                new Jobspec(
                                        withCount(jobspec.resources(), each.getKey()),
                                        jobspec.tasks(),
                                        jobspec.duration(),
                                        jobspec.constraint(),
                                        jobspec.queue()),
                                null),
                        each.getValue() / times.firstEntry().getValue()))
                .toList();
    }

    private static List<Resource> withCount(List<Resource> entries, long size) {
        return entries.stream()
                .map(e -> new Resource(
                        e.type(),
                        e.count().isFixed() ? e.count() : Count.of(size),
                        e.unit(),
                        e.exclusive(),
                        e.label(),
                        e.ids(),
                        withCount(e.with(), size)))
                .toList();
    }
}
