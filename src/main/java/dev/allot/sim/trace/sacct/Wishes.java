package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Grouping;
import dev.allot.queue.terms.TaskShapes;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.slurm.SlurmValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a job of a log wants beside CPUs and memory, as far as the machine has it.
 *
 * @param constraints by what a message calls them
 * @param devices in all
 * @param licences by type
 */
record Wishes(
        Map<String, Constraint> constraints, Grouping grouping, Map<Gres, Long> devices, Map<String, Long> licences) {
    /** {@code adjustments} is told what is left out. */
    static Wishes of(SacctRow row, SubmitLine line, Totals held, TraceContext context, List<String> adjustments) {
        Inventory machine = context.machine().get();
        boolean hasSite = context.site().isGiven();
        Map<String, Optional<Constraint>> wishes = new LinkedHashMap<>();
        String text = row.has(SacctColumn.CONSTRAINTS) ? row.text(SacctColumn.CONSTRAINTS) : line.text("constraint");
        Optional<Features> features = SlurmValues.isNothing(text) ? Optional.of(Features.NONE) : Features.parse(text);
        String ofFeatures = "constraint " + InputException.quote(text);
        if (!SlurmValues.isNothing(text)) {
            wishes.put(ofFeatures, features.map(Features::each));
        }
        Map<Gres, Long> devices = new LinkedHashMap<>();
        Map<String, Long> licences = new TreeMap<>();
        held.counts().forEach((name, amount) -> {
            String kind = Gres.isOne(name) ? Gres.kindOf(name) : name;
            if (!kind.equals(Gres.GPU) && (machine == null || machine.graph().typeNamed(kind) < 0)) {
                // One that no job uses up is a feature.
                wishes.put(
                        name, Optional.of(Constraint.properties(List.of(kind))).filter(any -> machine != null));
            } else if (!Gres.isOne(name)) {
                licences.put(name, amount);
            } else {
                devices.merge(device(name, machine, wishes, adjustments), amount, Long::sum);
            }
        });
        if (hasSite && line.has("nodelist")) {
            wishes.put(
                    "--nodelist",
                    line.read("nodelist", SlurmValues::hosts)
                            .filter(hosts -> hosts.size() >= held.nodes())
                            .map(Constraint::hosts));
        }
        if (hasSite && line.has("exclude")) {
            wishes.put(
                    "--exclude",
                    line.read("exclude", SlurmValues::hosts).map(hosts -> Constraint.not(Constraint.hosts(hosts))));
        }
        Map<String, Constraint> kept = met(wishes, machine, adjustments);
        Features together = kept.containsKey(ofFeatures) ? features.orElseThrow() : Features.NONE;
        if (machine != null
                && together.quotas().stream()
                        .anyMatch(quota -> machine.select(quota.nodes()).cardinality() < quota.count())) {
            adjustments.add(ofFeatures + " left out: too few nodes meet it");
            together = Features.NONE;
        }
        int segment = hasSite && line.count("segment") > 0 && held.nodes() % line.count("segment") == 0
                ? line.count("segment")
                : 0;
        return new Wishes(
                kept,
                new Grouping(
                        together.oneOf(),
                        together.quotas(),
                        segment,
                        hasSite && line.text("exclusive").equals("user")),
                devices,
                licences);
    }

    private static Gres device(
            String name,
            @Nullable Inventory machine,
            Map<String, Optional<Constraint>> wishes,
            List<String> adjustments) {
        String kind = Gres.kindOf(name);
        String model = name.substring(kind.length());
        Gres gres = machine == null
                ? new Gres(name, List.of(kind))
                : Gres.of(name.toLowerCase(Locale.ROOT), machine.graph());
        if (!model.isEmpty() && gres.path().contains(Gres.GPU)) {
            wishes.put(
                    "GPU type " + InputException.quote(model.substring(1)),
                    Features.parse(Gres.GPU + model).map(Features::each));
        } else if (!model.isEmpty() && gres.path().size() == 1) {
            adjustments.add("the model of " + name + " left out: no node of the graph has it");
        }
        return gres;
    }

    private static Map<String, Constraint> met(
            Map<String, Optional<Constraint>> wishes, @Nullable Inventory machine, List<String> adjustments) {
        Map<String, Constraint> kept = new LinkedHashMap<>();
        wishes.forEach((what, wish) -> {
            if (wish.isPresent()
                    && (machine == null || !machine.select(wish.get()).isEmpty())) {
                kept.put(what, wish.get());
            } else if (what.startsWith(Gres.OTHER) || what.startsWith(Gres.LICENCE)) {
                adjustments.add(what + " left out: the machine has none");
            } else {
                adjustments.add(what + " left out: "
                        + (wish.isEmpty() ? "its form is not modelled" : "no node of the graph meets it"));
            }
        });
        return kept;
    }

    Constraint constraint() {
        return Constraint.allOf(List.copyOf(constraints.values()));
    }

    /** Returns the same on any nodes, and with devices of any model. */
    Wishes anywhere() {
        Map<Gres, Long> plain = new LinkedHashMap<>();
        devices.forEach((gres, amount) -> plain.merge(gres.ofAnyModel(), amount, Long::sum));
        return new Wishes(
                Map.of(),
                new Grouping(List.of(), List.of(), grouping.segment(), grouping.ownsNodes()),
                plain,
                licences);
    }

    long gpus() {
        return TaskShapes.gpusIn(devices);
    }
}
