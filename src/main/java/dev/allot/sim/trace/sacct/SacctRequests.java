package dev.allot.sim.trace.sacct;

import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.machine.NodeCounts;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the columns that say what a job needs into a request, once for each spelling. */
final class SacctRequests {
    private static final List<SacctColumn> SOURCES = List.of(
            SacctColumn.REQ_TRES,
            SacctColumn.ALLOC_TRES,
            SacctColumn.REQ_MEM,
            SacctColumn.REQ_CPUS,
            SacctColumn.ALLOC_CPUS,
            SacctColumn.NCPUS,
            SacctColumn.REQ_NODES,
            SacctColumn.ALLOC_NODES,
            SacctColumn.NNODES,
            SacctColumn.NGPUS,
            SacctColumn.REQ_GRES,
            SacctColumn.ALLOC_GRES,
            SacctColumn.CONSTRAINTS);

    private final TraceBuilder trace;
    private final TraceContext context;
    private final boolean withMemory;
    private final Map<List<Object>, Reading> readings = new HashMap<>();

    /** A request, which is null for a job without a size, and what was guessed or left out on the way. */
    record Reading(@Nullable Request request, List<String> adjustments) {}

    SacctRequests(TraceBuilder trace) {
        this.trace = trace;
        context = trace.context();
        NodeCounts machine = context.machine().get();
        withMemory = context.site().jobs().holdsMemory()
                && machine != null
                && machine.hasMemory()
                && context.processor(true) != Processor.NODE;
    }

    Reading of(SacctRow row, SubmitLine line, List<Partition> queues) {
        SubmitLine options = line.ofRequest();
        List<Object> key = new ArrayList<>(List.of(options));
        queues.forEach(queue -> key.add(queue.name()));
        SOURCES.stream()
                .filter(row::has)
                .forEach(column -> key.add(row.values().get(row.header().indexOf(column))));
        return readings.computeIfAbsent(key, same -> {
            trace.keep();
            return read(row, options, queues);
        });
    }

    private Reading read(SacctRow row, SubmitLine line, List<Partition> queues) {
        List<String> adjustments = new ArrayList<>();
        Totals given = Totals.given(row, withMemory);
        Totals asked = Totals.asked(row, given, withMemory);
        asked.others().forEach(resource -> adjustments.add(resource + " left out: not modelled"));
        boolean byNodes = context.processor(true) == Processor.NODE;
        if ((byNodes ? asked.nodes() : asked.cpus()) == 0) {
            return new Reading(null, List.of());
        }
        if (context.site().jobs().holdsMemory()
                && !withMemory
                && !byNodes
                && row.text(row.has(SacctColumn.ALLOC_TRES) ? SacctColumn.ALLOC_TRES : SacctColumn.REQ_TRES)
                        .contains("mem=")) {
            trace.note("the log's memory is left out, since the graph has no memory in one unit of bytes");
        }
        String gpuType = gpuType(asked, line);
        Constraint constraint = constraint(row, line, gpuType, given.nodes(), adjustments);
        Constraint allowed = Constraint.allOf(List.of(
                constraint,
                Constraint.anyOf(queues.stream().map(Partition::nodes).toList())));
        Map<NodeCounts.Build, Integer> census = context.census(allowed);
        TaskInference inference = new TaskInference(context, queues.get(0), census, asked, given, line);
        TaskRequest tasks = byNodes ? null : inference.request(gpuType);
        if (context.site().isGiven() && !byNodes && !inference.isStated()) {
            adjustments.add("form of the request taken from its totals");
        }
        String shape = tasks != null
                ? TaskShapes.of(tasks, census)
                : shapeOfTotals(given.nodes() > 0 ? given : asked, asked, byNodes, census);
        return new Reading(trace.request(trace.shape(shape).requiring(constraint), tasks), List.copyOf(adjustments));
    }

    /** Slurm does not record how the totals were spread, so they are spread evenly. */
    private String shapeOfTotals(Totals got, Totals asked, boolean byNodes, Map<NodeCounts.Build, Integer> census) {
        long nodes = got.nodes();
        long gpus = got.gpus() > 0 ? got.gpus() : asked.gpus();
        if (byNodes) {
            return "slot=" + nodes + "/node" + (gpus == 0 ? "" : "/gpu=" + (gpus + nodes - 1) / nodes);
        }
        int threads = context.processor(true) == Processor.THREAD
                ? census.keySet().stream()
                        .mapToInt(NodeCounts.Build::threads)
                        .min()
                        .orElse(1)
                : 1;
        long cores = (Math.max(got.cpus(), asked.cpus()) + threads - 1) / threads;
        long memory = Math.max(got.memory(), asked.memory());
        return nodes > 0
                ? TaskShapes.spread(nodes, cores, gpus, memory / nodes)
                : "[slot=" + cores + "{c}/" + TaskShapes.leaves(1, 0, memory / cores) + ";slot=" + gpus + "{g}/gpu]";
    }

    /** The log has the type only where the site keeps account of it. */
    private static String gpuType(Totals asked, SubmitLine line) {
        Stream<Optional<Totals>> stated = Stream.concat(
                Stream.of(line.read("gres", Totals::ofDevices)),
                Stream.of("gpus", "gpus-per-node", "gpus-per-task")
                        .map(option -> line.read(option, text -> Totals.ofDevices("gpu:" + text))));
        return Stream.concat(Stream.of(asked), stated.flatMap(Optional::stream))
                .map(Totals::gpuType)
                .filter(type -> !type.isEmpty())
                .findFirst()
                .orElse("");
    }

    private Constraint constraint(SacctRow row, SubmitLine line, String gpuType, long nodes, List<String> adjustments) {
        Map<String, Optional<Constraint>> wishes = new LinkedHashMap<>();
        String features =
                row.has(SacctColumn.CONSTRAINTS) ? row.text(SacctColumn.CONSTRAINTS) : line.text("constraint");
        if (!SlurmValues.isNothing(features)) {
            wishes.put("constraint " + InputException.quote(features), Features.parse(features));
        }
        if (!gpuType.isEmpty()) {
            wishes.put("GPU type " + InputException.quote(gpuType), Features.parse(Limits.gpuOfType(gpuType)));
        }
        if (context.site().isGiven() && line.has("nodelist")) {
            wishes.put(
                    "--nodelist",
                    line.read("nodelist", SlurmValues::hosts)
                            .filter(hosts -> hosts.size() >= Math.max(nodes, line.count("nodes")))
                            .map(Constraint::hosts));
        }
        if (context.site().isGiven() && line.has("exclude")) {
            wishes.put(
                    "--exclude",
                    line.read("exclude", SlurmValues::hosts).map(hosts -> Constraint.not(Constraint.hosts(hosts))));
        }
        if (features.contains("[") && !features.contains("*")) {
            adjustments.add("constraint in brackets met by each node alone");
        }
        List<Constraint> kept = new ArrayList<>();
        NodeCounts machine = context.machine().get();
        wishes.forEach((what, wish) -> {
            if (wish.isEmpty() || (machine != null && machine.select(wish.get()).isEmpty())) {
                adjustments.add(what + " left out: "
                        + (wish.isEmpty() ? "its form is not modelled" : "no node of the graph meets it"));
            } else {
                kept.add(wish.get());
            }
        });
        return Constraint.allOf(kept);
    }
}
