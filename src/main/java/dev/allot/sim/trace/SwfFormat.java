package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.Grouping;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.site.Site;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The Standard Workload Format of the Parallel Workloads Archive: {@code ;} comments, then 18 numbers a job. */
public final class SwfFormat implements TraceFormat {
    private static final int FIELDS = 18;
    private static final String PART = "part of a run that another record stands for";
    private static final int MAX_DIGITS = 18;
    private static final Pattern SIZE_HEADER =
            Pattern.compile(";++\\s*+Max(Procs|Nodes)\\s*+:\\s*+(\\S++).*+", Pattern.CASE_INSENSITIVE);

    private static final Pattern START_HEADER =
            Pattern.compile(";++\\s*+(UnixStartTime|TimeZone)\\s*+:\\s*+(-?\\d{1,11})\\s*+", Pattern.CASE_INSENSITIVE);

    /** The fields that are used, numbered from 1 as the standard does. */
    private enum Field {
        ID(1, "job number"),
        SUBMIT(2, "submit time"),
        WAIT(3, "wait time"),
        RUN_TIME(4, "run time"),
        ALLOCATED(5, "allocated processors"),
        REQUESTED(8, "requested processors"),
        ESTIMATE(9, "requested time"),
        STATUS(11, "status"),
        USER(12, "user"),
        GROUP(13, "group"),
        QUEUE(15, "queue"),
        PRECEDING(17, "preceding job"),
        THINK_TIME(18, "think time");

        private final int number;
        private final String description;

        Field(int number, String description) {
            this.number = number;
            this.description = description;
        }
    }

    private final TraceBuilder trace;
    private final Processor processor;
    private final Map<Long, Request> requestsByWidth = new HashMap<>();
    private final Set<String> ids = new HashSet<>();

    /** The records of part of a run (status 2 to 4), by job: where the first stands among the jobs. */
    private final Map<String, Integer> firstParts = new HashMap<>();

    private long origin = Trace.UNDATED;
    private long zone;
    private long maxProcs;
    private long maxNodes;
    private boolean hasEstimates;

    /** The length of the first record, 0 before it. Some logs append fields of their own. */
    private int fieldsPerRecord;

    // The current line, and where each field starts and ends in it.
    private String line = "";
    private final int[] starts = new int[FIELDS + 1];
    private final int[] ends = new int[FIELDS + 1];

    public SwfFormat(TraceBuilder trace) {
        this.trace = trace;
        processor = trace.context().processor(false);
    }

    @Override
    public void accept(String next) {
        line = next;
        int fields = split();
        if (fields == 0 || line.charAt(starts[1]) == ';') {
            readHeader();
            return;
        }
        if (fields < FIELDS || (fieldsPerRecord > 0 && fields != fieldsPerRecord)) {
            throw new InputException("an SWF record has " + Math.max(FIELDS, fieldsPerRecord)
                    + " fields separated by spaces, but this line has " + fields);
        }
        fieldsPerRecord = fields;
        readJob();
    }

    @Override
    public Trace finish() {
        dropPartsOfSummaries();
        ZoneOffset offset = ZoneOffset.ofTotalSeconds((int) (zone % ZoneOffset.MAX.getTotalSeconds()));
        return trace.build(
                maxProcs > 0 ? maxProcs : maxNodes,
                Math.max(Trace.UNDATED, origin),
                new LogZone(offset, LogZone.Source.OFFSETS));
    }

    /** A log may give both the whole of a run and its parts. */
    private void dropPartsOfSummaries() {
        if (firstParts.isEmpty()) {
            return;
        }
        List<TraceJob> jobs = trace.jobs();
        BitSet repeats = new BitSet();
        for (int i = 0; i < jobs.size(); i++) {
            int part = firstParts.getOrDefault(jobs.get(i).id(), i);
            if (part != i) {
                repeats.set(part);
            }
        }
        List<TraceJob> kept = IntStream.range(0, jobs.size())
                .filter(i -> !repeats.get(i))
                .mapToObj(jobs::get)
                .toList();
        repeats.stream().forEach(part -> trace.skip(PART));
        jobs.clear();
        jobs.addAll(kept);
    }

    private void readHeader() {
        Matcher start = START_HEADER.matcher(line.strip());
        if (start.matches()) {
            boolean isZone = start.group(1).equalsIgnoreCase("TimeZone");
            zone = isZone ? Long.parseLong(start.group(2)) : zone;
            origin = isZone ? origin : Long.parseLong(start.group(2));
        }
        Matcher header = SIZE_HEADER.matcher(line.strip());
        if (!header.matches()) {
            return;
        }
        String value = header.group(2);
        if (!value.matches("-1|[0-9]{1,18}")) {
            throw new InputException("Max" + header.group(1) + " must be a whole number, not " + quote(value));
        }
        long size = Math.max(0, Long.parseLong(value));
        if (header.group(1).equalsIgnoreCase("Nodes")) {
            maxNodes = size;
        } else if (size != maxProcs && (maxProcs > 0 || fieldsPerRecord > 0)) {
            throw new InputException("MaxProcs must have one value, given before the first job");
        } else {
            maxProcs = size;
        }
    }

    private void readJob() {
        long submit = number(Field.SUBMIT);
        long runTime = number(Field.RUN_TIME);
        long allocated = number(Field.ALLOCATED);
        long requested = number(Field.REQUESTED);
        long estimate = number(Field.ESTIMATE);
        long width = requested > 0 ? requested : allocated;
        if (estimate > 0 && !hasEstimates) {
            // Run times stand in for estimates only in a log that has none at all.
            hasEstimates = true;
            trace.skipAdded("no estimate");
            firstParts.clear();
            ids.clear();
        }
        char status = ends[Field.STATUS.number] - starts[Field.STATUS.number] == 1
                ? line.charAt(starts[Field.STATUS.number])
                : '?';
        boolean isPart = status >= '2' && status <= '4';
        Integer firstPart = isPart ? firstParts.get(text(Field.ID)) : null;
        if (firstPart != null) {
            TraceJob job = trace.jobs().get(firstPart);
            long total = Math.min(job.runTime(), Durations.END_OF_TIME)
                    + Math.min(Math.max(0, runTime), Durations.END_OF_TIME);
            trace.jobs()
                    .set(
                            firstPart,
                            job.lasting(
                                    total,
                                    hasEstimates
                                            ? job.estimate()
                                            : Math.max(job.estimate(), Math.min(total, Durations.END_OF_TIME - 1))));
            trace.skip(PART);
        } else if (width <= 0) {
            trace.skip("no processors");
        } else if (submit < 0) {
            trace.skip("negative submit time");
        } else if (maxProcs > 0 && Math.max(allocated, requested) > maxProcs) {
            trace.skip("wider than MaxProcs");
        } else if (hasEstimates && estimate <= 0 && runTime > 0) {
            trace.skip("no estimate");
        } else {
            if (trace.add(job(submit, runTime, hasEstimates ? estimate : unstatedEstimate(runTime), width)) && isPart) {
                firstParts.put(text(Field.ID), trace.jobs().size() - 1);
            }
        }
    }

    /** A job that ran for longer than its queue's default must have asked for more. */
    private long unstatedEstimate(long runTime) {
        Site site = trace.context().site();
        String queue = text(Field.QUEUE);
        long usual = site.defaultTime(site.queues().containsKey(queue) ? List.of(queue) : List.of());
        if (runTime > 0) {
            trace.adjust(usual >= runTime ? QUEUES_LIMIT : "run time used as the estimate");
        }
        return Math.max(usual, runTime);
    }

    private TraceJob job(long submit, long runTime, long estimate, long width) {
        long wait = optional(Field.WAIT);
        return new TraceJob(
                text(Field.ID),
                "",
                trace.user(name(Field.USER)),
                submit,
                runTime,
                estimate,
                requestsByWidth.computeIfAbsent(width, this::request),
                trace.context().site().isGiven() ? terms(runTime > 0) : JobTerms.NONE,
                Course.COMPLETES,
                wait < 0 ? TraceJob.UNRECORDED : submit + wait,
                trace.labels(name(Field.GROUP), name(Field.QUEUE)));
    }

    private String name(Field field) {
        String name = text(field);
        return name.equals("-1") ? "" : name;
    }

    private Request request(long width) {
        if (processor != Processor.THREAD) {
            return trace.request(
                    trace.shape("slot=" + width + (processor == Processor.NODE ? "/node" : "/core")), null);
        }
        TaskRequest tasks = new TaskRequest(
                1, TaskRequest.ANY, width, 1, 0, true, TaskRequest.Memory.NONE, List.of(), false, Grouping.NONE);
        return trace.request(TaskShapes.of(tasks, trace.context().census(Constraint.ALWAYS)), tasks);
    }

    /** Queues and groups are numbers, and count where the site has a queue or an account of that name. */
    private JobTerms terms(boolean runs) {
        Site site = trace.context().site();
        String queue = text(Field.QUEUE);
        String group = text(Field.GROUP);
        if (!queue.equals("-1") && !site.queues().containsKey(queue)) {
            trace.unused("queue (field 15)");
        }
        if (!group.equals("-1") && !site.accounts().containsKey(group)) {
            trace.unused("group (field 13)");
        }
        String preceding = text(Field.PRECEDING);
        long thinkTime = Math.min(Math.max(0, optional(Field.THINK_TIME)), Durations.END_OF_TIME);
        List<Dependency> after = ids.contains(preceding)
                ? List.of(new Dependency(Dependency.Kind.AFTERANY, preceding, thinkTime))
                : List.of();
        if (runs) {
            ids.add(text(Field.ID));
        }
        return trace.shared(new JobTerms(
                site.queues().containsKey(queue) ? List.of(queue) : List.of(),
                site.accounts().containsKey(group) ? group : "",
                "",
                "",
                0,
                0,
                after,
                false,
                "",
                0,
                "",
                null,
                false,
                false));
    }

    /** Reads the whole seconds of a field that no schedule needs; -1 unless they are a plain number. */
    private long optional(Field field) {
        int at = starts[field.number];
        long value = isDigit(at) ? 0 : -1;
        for (; at < ends[field.number] && isDigit(at) && value < Durations.END_OF_TIME; at++) {
            value = 10 * value + (line.charAt(at) - '0');
        }
        return value;
    }

    /** Finds the fields of the line, and returns how many there are. */
    private int split() {
        int count = 0;
        char[] characters = line.toCharArray();
        for (int at = 0; at < characters.length; at++) {
            if (characters[at] > ' ') {
                int start = at;
                while (at < characters.length && characters[at] > ' ') {
                    at++;
                }
                if (++count <= FIELDS) {
                    starts[count] = start;
                    ends[count] = at;
                }
            }
        }
        return count;
    }

    private String text(Field field) {
        return line.substring(starts[field.number], ends[field.number]);
    }

    /** Reads a whole number, which may end in {@code .0}; a time's fraction of a second is rounded up. */
    private long number(Field field) {
        int end = ends[field.number];
        boolean negative = line.charAt(starts[field.number]) == '-';
        int first = starts[field.number] + (negative ? 1 : 0);
        int at = first;
        long value = 0;
        for (; at < end && isDigit(at) && at - first < MAX_DIGITS; at++) {
            value = 10 * value + (line.charAt(at) - '0');
        }
        boolean hasDigits = at > first;
        boolean hasFraction = false;
        if (at < end && line.charAt(at) == '.') {
            for (at++; at < end && isDigit(at); at++) {
                hasFraction |= line.charAt(at) != '0';
            }
        }
        boolean isCount = field == Field.ALLOCATED || field == Field.REQUESTED;
        if (!hasDigits || at < end || (hasFraction && isCount)) {
            throw new InputException("field " + field.number + " (" + field.description
                    + ") must be a whole number of at most " + MAX_DIGITS + " digits, not " + quote(text(field)));
        }
        if (hasFraction) {
            trace.adjust(field.description + " rounded up to a second");
            value++;
        }
        return negative ? -value : value;
    }

    private boolean isDigit(int at) {
        return line.charAt(at) >= '0' && line.charAt(at) <= '9';
    }
}
