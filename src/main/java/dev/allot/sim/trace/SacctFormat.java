package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;
import static dev.allot.sim.trace.SacctRow.UNKNOWN;

import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The output of Slurm's {@code sacct -P}, with any columns in any order. */
final class SacctFormat implements TraceFormat {
    private static final List<String> OTHER_FREE_TEXT =
            List.of("comment", "admincomment", "systemcomment", "constraints", "extra", "submitline", "workdir");

    private final TraceBuilder trace;
    private final Processor processor;
    private final SacctFields fields;
    private final Map<String, Integer> columns = new HashMap<>();
    private List<String> header = List.of();

    SacctFormat(TraceBuilder trace, Processor processor, SacctFields fields) {
        this.fields = fields;
        this.trace = trace;
        this.processor = processor;
    }

    @Override
    public void accept(String line) {
        List<String> values = fields.split(line);
        if (header.isEmpty()) {
            readHeader(values);
            return;
        }
        // The header comes again where exports were joined, and spreadsheets leave rows of empty cells.
        if (!values.equals(header) && !values.stream().allMatch(String::isBlank)) {
            readJob(new SacctRow(columns, aligned(values)));
        }
    }

    @Override
    public Trace finish() {
        trace.startAtFirstSubmit();
        return trace.build(0);
    }

    private void readHeader(List<String> names) {
        header = names;
        for (int i = 0; i < names.size(); i++) {
            columns.putIfAbsent(SacctRow.key(names.get(i)), i);
        }
        requireColumn("JobID", "JobIDRaw");
        requireColumn("Submit");
        requireColumn("Elapsed", "ElapsedRaw", "End");
        requireColumn("Elapsed", "ElapsedRaw", "Start");
        if (processor == Processor.NODE) {
            requireColumn("NNodes", "AllocNodes", "ReqNodes", "AllocTRES", "ReqTRES");
        } else {
            requireColumn("NCPUS", "AllocCPUS", "ReqCPUS", "AllocTRES", "ReqTRES");
        }
    }

    private void requireColumn(String... anyOf) {
        if (Stream.of(anyOf).map(SacctRow::key).noneMatch(columns::containsKey)) {
            throw new InputException("the sacct header needs a column " + String.join(" or ", anyOf));
        }
    }

    /** sacct does not escape a {@code |} in a value. Where only the job's name could hold one, it is put back. */
    private List<String> aligned(List<String> values) {
        int extra = values.size() - header.size();
        if (extra == 0) {
            return values;
        }
        Integer name = columns.get("jobname");
        if (extra < 0
                || name == null
                || !fields.isRaw()
                || OTHER_FREE_TEXT.stream().anyMatch(columns::containsKey)) {
            throw new InputException("the header has " + header.size() + " fields but this line has " + values.size());
        }
        List<String> joined = new ArrayList<>(values.subList(0, name));
        joined.add(String.join("|", values.subList(name, name + extra + 1)));
        joined.addAll(values.subList(name + extra + 1, values.size()));
        return joined;
    }

    private void readJob(SacctRow row) {
        String id = row.text(row.has("JobID") ? "JobID" : "JobIDRaw");
        if (id.isEmpty()) {
            throw new InputException("the job id is empty");
        }
        String state = row.text("State");
        if (id.contains(".")) {
            trace.skip("job step");
        } else if (id.contains("[") || state.equals("PENDING") || (row.has("Start") && row.time("Start") == UNKNOWN)) {
            trace.skip("never started");
        } else if (state.equals("RUNNING") || (row.has("End") && row.time("End") == UNKNOWN)) {
            trace.skip("still running");
        } else {
            readFinishedJob(id, row);
        }
    }

    private void readFinishedJob(String id, SacctRow row) {
        long submit = row.time("Submit");
        if (submit == UNKNOWN) {
            throw new InputException("job " + quote(id) + " has no Submit time");
        }
        long runTime = runTime(row);
        String shape = shape(row);
        if (shape.isEmpty()) {
            trace.skip("no processors");
            return;
        }
        long estimate = row.has("Timelimit") ? row.duration("Timelimit") : 60 * row.positive("TimelimitRaw");
        if (estimate <= 0 && runTime > 0) {
            trace.adjust("run time used as the estimate");
            estimate = runTime;
        }
        trace.add(id, row.text("JobName"), row.text("User"), submit, runTime, estimate, trace.request(shape));
    }

    /** Slurm's own count is right across a change of the clocks, so it is preferred to the difference. */
    private static long runTime(SacctRow row) {
        if (row.has("ElapsedRaw")) {
            return row.positive("ElapsedRaw");
        }
        return row.has("Elapsed") ? row.duration("Elapsed") : row.time("End") - row.time("Start");
    }

    /** Returns the job's request as a shape, or the empty string if it has no size. */
    private String shape(SacctRow row) {
        String tres = row.text("AllocTRES").isEmpty() ? "ReqTRES" : "AllocTRES";
        long gpus = row.tres(tres, "gres/gpu");
        long nodes = row.tres(tres, "node");
        nodes = nodes > 0 ? nodes : row.positive("NNodes", "AllocNodes", "ReqNodes");
        if (processor == Processor.NODE) {
            return nodes > 0 ? SacctShapes.wholeNodes(nodes, gpus) : "";
        }
        long cores = row.tres(tres, "cpu");
        cores = cores > 0 ? cores : row.positive("NCPUS", "AllocCPUS", "ReqCPUS");
        return cores > 0 ? SacctShapes.sharedNodes(nodes, cores, gpus) : "";
    }
}
