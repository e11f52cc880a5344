package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.terms.Entries;
import dev.allot.queue.terms.Grouping;
import dev.allot.queue.terms.NodeMix;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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

    /**
     * A request, which is null for a job without a size; whether its queues' nodes hold it; and what was guessed.
     *
     * @param asPlaced gives the request for just the models of devices that the job got, where that is another
     */
    record Reading(
            @Nullable Request request,
            boolean fits,
            List<String> adjustments,
            @Nullable Supplier<Reading> asPlaced) {}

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
        Reading reading = read(row, line, queues, totals);
        JobTotals placed = totals.wasPlaced() && !totals.held().counts().isEmpty() ? totals.onItsModels(row) : totals;
        return placed.equals(totals)
                ? reading
                : new Reading(
                        reading.request, reading.fits, reading.adjustments, () -> read(row, line, queues, placed));
    }

    private Reading read(SacctRow row, SubmitLine line, List<Partition> queues, JobTotals totals) {
        Site site = context.site();
        List<String> adjustments = new ArrayList<>();
        totals.held().others().forEach(resource -> adjustments.add(resource + " left out: not modelled"));
        boolean byNodes = context.processor(true) == Processor.NODE;
        if ((byNodes ? totals.asked().nodes() : totals.asked().cpus()) == 0) {
            return new Reading(null, false, List.of(), null);
        }
        if (site.jobs().holdsMemory()
                && !withMemory
                && !byNodes
                && row.text(row.has(SacctColumn.ALLOC_TRES) ? SacctColumn.ALLOC_TRES : SacctColumn.REQ_TRES)
                        .contains("mem=")) {
            trace.note("the log's memory is left out, since the graph has no memory in one unit of bytes");
        }
        Wishes wishes = Wishes.of(row, line, totals, context, adjustments);
        SubmitLine forForm = site.isGiven() ? line : SubmitLine.UNKNOWN;
        Form form = form(totals, forForm, queues, wishes);
        if (!form.fits && totals.wasPlaced() && site.isGiven()) {
            // It ran, so its wishes or the nodes' features have been changed since.
            Form anywhere = form(totals, forForm, queues, wishes.anywhere());
            if (anywhere.fits) {
                wishes.constraints()
                        .keySet()
                        .forEach(what -> adjustments.add(what + " left out: too few nodes meet it"));
                form = anywhere;
            } else if (wishes.devices().keySet().stream().anyMatch(gres -> !gres.isGpu())) {
                Form withGpus = form(totals, forForm, queues, wishes.withOnlyGpus());
                form = withGpus.fits ? withGpus : form;
                wishes.devices().keySet().stream()
                        .filter(gres -> withGpus.fits && !gres.isGpu())
                        .forEach(gres -> adjustments.add(gres.name() + " left out: the nodes have less than it held"));
            }
        }
        if (totals.wasPlaced() && queues.get(0).exclusive() && form.tasks != null && !form.tasks.exclusive()) {
            adjustments.add("given whole nodes in an exclusive queue, which may be more than it held");
        }
        if (site.isGiven() && !byNodes && !form.isStated) {
            adjustments.add("form of the request taken from its totals");
        }
        if (form.tasks == null && !wishes.grouping().equals(Grouping.NONE)) {
            adjustments.add("what its nodes must have together left out: its totals make no like tasks");
        }
        Request request = trace.request(
                Entries.withLicences(form.jobspec, wishes.licences()).requiring(form.constraint),
                form.tasks,
                site.isGiven() && !byNodes ? totals.counted() : null);
        return new Reading(request, form.fits || context.machine().get() == null, List.copyOf(adjustments), null);
    }

    private boolean machineHasGpus() {
        Inventory machine = context.machine().get();
        return machine != null && machine.builds().stream().anyMatch(build -> build.gpus() > 0);
    }

    private Form form(JobTotals totals, SubmitLine line, List<Partition> queues, Wishes wishes) {
        Constraint constraint = wishes.constraint();
        Totals held = totals.held();
        long nodes = held.nodes();
        if (context.processor(true) == Processor.NODE) {
            List<Resource> gpus = wishes.gpus() == 0
                    ? List.of()
                    : List.of(Entries.of("gpu", (wishes.gpus() + nodes - 1) / nodes, List.of()));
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
        TaskInference inference = new TaskInference(totals, wishes, line, queues.get(0), census, context);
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
                || !NodeMix.holding(nodes, cores, wishes.devices(), held.memory(), census)
                        .isEmpty();
        TaskRequest tasks = fits ? fitting : inference.forms().findFirst().orElse(null);
        Jobspec jobspec;
        if (tasks != null) {
            jobspec = TaskShapes.of(tasks, census);
        } else if (nodes > 0) {
            jobspec = TaskShapes.spread(nodes, cores, wishes.devices(), held.memory(), census);
        } else {
            jobspec = Entries.jobspec(List.of(
                    Entries.slot(cores, "c", Entries.leaves(1, Map.of(), held.memory() / cores)),
                    Entries.whole("gpu", wishes.gpus(), "g", List.of())));
        }
        return new Form(jobspec, tasks, constraint, fits, inference.isStated());
    }
}
