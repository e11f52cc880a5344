package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.NodeMix;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** A request, which is null for a job without a size; whether its queues' nodes hold it; and what was guessed. */
    record Reading(@Nullable Request request, boolean fits, List<String> adjustments) {}

    /** A job's totals as a request on some nodes, and whether those can hold it. */
    private record Form(
            Jobspec jobspec, @Nullable TaskRequest tasks, Constraint constraint, boolean fits, boolean isStated) {}

    SacctRequests(TraceBuilder trace) {
        this.trace = trace;
        context = trace.context();
        Inventory machine = context.machine().get();
        withMemory = context.site().jobs().holdsMemory()
                && machine != null
                && machine.hasMemory()
                && context.processor(true) != Processor.NODE;
    }

    Reading of(SacctRow row, SubmitLine line, List<Partition> queues, boolean ran) {
        List<Object> key = new ArrayList<>(List.of(line.isKnown(), line.requestText(), ran));
        queues.forEach(queue -> key.add(queue.name()));
        for (SacctColumn column : SOURCES) {
            int index = row.header().indexOf(column);
            if (index >= 0) {
                key.add(row.values().get(index));
            }
        }
        return readings.computeIfAbsent(key, same -> {
            trace.keep();
            return read(row, line.ofRequest(), queues, ran);
        });
    }

    private Reading read(SacctRow row, SubmitLine line, List<Partition> queues, boolean ran) {
        Site site = context.site();
        JobTotals totals = JobTotals.of(row, line, ran, withMemory, site.jobs().logsGpus() || !machineHasGpus());
        List<String> adjustments = new ArrayList<>();
        totals.held().others().forEach(resource -> adjustments.add(resource + " left out: not modelled"));
        boolean byNodes = context.processor(true) == Processor.NODE;
        if ((byNodes ? totals.asked().nodes() : totals.asked().cpus()) == 0) {
            return new Reading(null, false, List.of());
        }
        if (site.jobs().holdsMemory()
                && !withMemory
                && !byNodes
                && row.text(row.has(SacctColumn.ALLOC_TRES) ? SacctColumn.ALLOC_TRES : SacctColumn.REQ_TRES)
                        .contains("mem=")) {
            trace.note("the log's memory is left out, since the graph has no memory in one unit of bytes");
        }
        Map<String, Constraint> wishes = wishes(row, line, totals.held(), adjustments);
        SubmitLine forForm = site.isGiven() ? line : SubmitLine.UNKNOWN;
        Form form = form(totals, forForm, queues, Constraint.allOf(List.copyOf(wishes.values())));
        if (!form.fits && totals.wasPlaced() && site.isGiven()) {
            // It ran, so its wishes or the nodes' features have been changed since.
            Form anywhere = form(totals, forForm, queues, Constraint.ALWAYS);
            if (anywhere.fits) {
                wishes.keySet().forEach(what -> adjustments.add(what + " left out: too few nodes meet it"));
                form = anywhere;
            }
        }
        if (totals.wasPlaced() && queues.get(0).exclusive() && form.tasks != null && !form.tasks.exclusive()) {
            adjustments.add("given whole nodes in an exclusive queue, which may be more than it held");
        }
        if (site.isGiven() && !byNodes && !form.isStated) {
            adjustments.add("form of the request taken from its totals");
        }
        Request request = trace.request(
                form.jobspec.requiring(form.constraint),
                form.tasks,
                site.isGiven() && !byNodes ? totals.counted() : null);
        return new Reading(request, form.fits || context.machine().get() == null, List.copyOf(adjustments));
    }

    private boolean machineHasGpus() {
        Inventory machine = context.machine().get();
        return machine != null && machine.builds().stream().anyMatch(build -> build.gpus() > 0);
    }

    private Form form(JobTotals totals, SubmitLine line, List<Partition> queues, Constraint constraint) {
        Totals held = totals.held();
        long nodes = held.nodes();
        if (context.processor(true) == Processor.NODE) {
            List<Resource> gpus = held.gpus() == 0
                    ? List.of()
                    : List.of(Entries.of("gpu", (held.gpus() + nodes - 1) / nodes, List.of()));
            return new Form(
                    Entries.jobspec(Entries.whole("node", nodes, Entries.LONE_SLOT, gpus)),
                    null,
                    constraint,
                    true,
                    true);
        }
        Map<Inventory.Build, Integer> census = context.census(Constraint.allOf(List.of(
                constraint,
                Constraint.anyOf(queues.stream().map(Partition::nodes).toList()))));
        boolean inThreads = context.processor(true) == Processor.THREAD;
        TaskInference inference = new TaskInference(totals, line, queues.get(0), census, context);
        TaskRequest fitting = inference
                .forms()
                .filter(each -> TaskShapes.fits(each, census))
                .findFirst()
                .orElse(null);
        int threads = inThreads
                ? census.keySet().stream()
                        .mapToInt(Inventory.Build::threads)
                        .min()
                        .orElse(1)
                : 1;
        long cores = (held.cpus() + threads - 1) / threads;
        boolean fits = fitting != null
                || !NodeMix.holding(nodes, cores, held.gpus(), held.memory(), census)
                        .isEmpty();
        TaskRequest tasks = fits ? fitting : inference.forms().findFirst().orElse(null);
        Jobspec jobspec;
        if (tasks != null) {
            jobspec = TaskShapes.of(tasks, census);
        } else if (nodes > 0) {
            jobspec = TaskShapes.spread(nodes, cores, held.gpus(), held.memory(), census);
        } else {
            jobspec = Entries.jobspec(List.of(
                    Entries.slot(cores, "c", Entries.leaves(1, 0, held.memory() / cores)),
                    Entries.whole("gpu", held.gpus(), "g", List.of())));
        }
        return new Form(jobspec, tasks, constraint, fits, inference.isStated());
    }

    /** Returns the constraints that some node meets, by what a message calls them. */
    private Map<String, Constraint> wishes(SacctRow row, SubmitLine line, Totals held, List<String> adjustments) {
        Map<String, Optional<Constraint>> wishes = new LinkedHashMap<>();
        String features =
                row.has(SacctColumn.CONSTRAINTS) ? row.text(SacctColumn.CONSTRAINTS) : line.text("constraint");
        if (!SlurmValues.isNothing(features)) {
            wishes.put("constraint " + InputException.quote(features), Features.parse(features));
        }
        if (held.gpus() > 0 && !held.gpuType().isEmpty()) {
            wishes.put(
                    "GPU type " + InputException.quote(held.gpuType()),
                    Features.parse(Limits.gpuOfType(held.gpuType())));
        }
        if (context.site().isGiven() && line.has("nodelist")) {
            wishes.put(
                    "--nodelist",
                    line.read("nodelist", SlurmValues::hosts)
                            .filter(hosts -> hosts.size() >= held.nodes())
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
        Map<String, Constraint> kept = new LinkedHashMap<>();
        Inventory machine = context.machine().get();
        wishes.forEach((what, wish) -> {
            if (wish.isEmpty() || (machine != null && machine.select(wish.get()).isEmpty())) {
                adjustments.add(what + " left out: "
                        + (wish.isEmpty() ? "its form is not modelled" : "no node of the graph meets it"));
            } else {
                kept.put(what, wish.get());
            }
        });
        return kept;
    }
}
