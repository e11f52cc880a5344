package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;

import dev.allot.notation.InputException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Standard Workload Format of the Parallel Workloads Archive: {@code ;} comments, then 18 numbers a job. */
final class SwfFormat implements TraceFormat {
    private static final int FIELDS = 18;
    private static final int MAX_DIGITS = 18;
    private static final Pattern SIZE_HEADER =
            Pattern.compile(";++\\s*+Max(Procs|Nodes)\\s*+:\\s*+(\\S++).*+", Pattern.CASE_INSENSITIVE);

    /** The fields that are used, numbered from 1 as the standard does. */
    private enum Field {
        ID(1, "job number"),
        SUBMIT(2, "submit time"),
        RUN_TIME(4, "run time"),
        ALLOCATED(5, "allocated processors"),
        REQUESTED(8, "requested processors"),
        ESTIMATE(9, "requested time"),
        USER(12, "user");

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
    private long maxProcs;
    private long maxNodes;
    private boolean hasEstimates;

    /** The length of the first record, 0 before it. Some logs append fields of their own. */
    private int fieldsPerRecord;

    // The current line, and where each field starts and ends in it.
    private String line = "";
    private final int[] starts = new int[FIELDS + 1];
    private final int[] ends = new int[FIELDS + 1];

    SwfFormat(TraceBuilder trace, Processor processor) {
        this.trace = trace;
        this.processor = processor;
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
        return trace.build(maxProcs > 0 ? maxProcs : maxNodes);
    }

    private void readHeader() {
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
        }
        if (width <= 0) {
            trace.skip("no processors");
        } else if (submit < 0) {
            trace.skip("negative submit time");
        } else if (maxProcs > 0 && Math.max(allocated, requested) > maxProcs) {
            trace.skip("wider than MaxProcs");
        } else if (hasEstimates && estimate <= 0 && runTime > 0) {
            trace.skip("no estimate");
        } else {
            if (!hasEstimates && runTime > 0) {
                trace.adjust("run time used as the estimate");
            }
            String user = text(Field.USER);
            trace.add(
                    text(Field.ID),
                    "",
                    user.equals("-1") ? "" : user,
                    submit,
                    runTime,
                    hasEstimates ? estimate : runTime,
                    requestsByWidth.computeIfAbsent(width, count -> trace.request(processor.shape(count))));
        }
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
