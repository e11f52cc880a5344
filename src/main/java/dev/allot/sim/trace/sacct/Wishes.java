package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Grouping;
import dev.allot.sim.trace.TraceContext;
import dev.allot.site.slurm.SlurmValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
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
    static Wishes of(SacctRow row, SubmitLine line, JobTotals totals, TraceContext context, List<String> adjustments) {
        Totals held = totals.held();
        long nodes = Math.max(1, held.nodes());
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
                wishes.put(name, Optional.ofNullable(machine).map(all -> nodesWith(kind, amount / nodes, all)));
            } else if (!Gres.isOne(name)) {
                long had = context.siteAsItIs().hardware().licences().getOrDefault(name, amount);
                if (totals.wasPlaced() && amount > had) {
                    adjustments.add(name + " cut to what the site has");
                }
                licences.put(name, totals.wasPlaced() ? Math.min(amount, had) : amount);
            } else {
                devices.merge(device(name, machine, wishes, adjustments), amount, Long::sum);
            }
        });
        if (machine != null && totals.wasPlaced()) {
            takeSpannedGpusWhole(devices, nodes, machine, adjustments);
        }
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
        together = totals.wasPlaced() || line.has("nodes") ? together.within(nodes) : together;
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

    /** A generic resource that no job uses up is a feature, with its amount after a colon. */
    private static Constraint nodesWith(String kind, long amount, Inventory machine) {
        List<Constraint> features = IntStream.range(0, machine.count())
                .mapToObj(
                        node -> machine.graph().properties(machine.vertex(node)).keySet())
                .flatMap(Set::stream)
                .filter(feature -> feature.startsWith(kind + ":"))
                .distinct()
                .filter(feature ->
                        Inventory.number(Map.of(kind, feature.substring(kind.length() + 1)), kind, -1) >= amount)
                .map(feature -> Constraint.properties(List.of(feature)))
                .toList();
        return features.isEmpty() ? Constraint.not(Constraint.ALWAYS) : Constraint.anyOf(features);
    }

    /** A job that held its node, or was let span GPUs, has more shares than any one GPU does. */
    private static void takeSpannedGpusWhole(
            Map<Gres, Long> devices, long nodes, Inventory machine, List<String> adjustments) {
        for (Gres gres : List.copyOf(devices.keySet())) {
            long inOne = Gres.isShareOfGpu(gres.kind()) ? machine.most(gres) : 0;
            if (inOne > 0 && requireNonNull(devices.get(gres)) > inOne * nodes) {
                long gpus = nodes * ((requireNonNull(devices.remove(gres)) / nodes + inOne - 1) / inOne);
                if (devices.keySet().stream().noneMatch(Gres::isGpu)) {
                    devices.put(Gres.ANY_GPU, gpus);
                    adjustments.add("shares of several GPUs replayed as those GPUs");
                }
            }
        }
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
                adjustments.add(what + " left out: the machine has too little of it");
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

    Wishes withOnlyGpus() {
        Map<Gres, Long> gpus = new LinkedHashMap<>(devices);
        gpus.keySet().removeIf(gres -> !gres.isGpu());
        return new Wishes(constraints, grouping, gpus, licences);
    }

    long gpus() {
        return withOnlyGpus().devices.values().stream()
                .mapToLong(count -> count)
                .sum();
    }
}
