package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Gres;
import dev.allot.queue.terms.Tres;
import dev.allot.site.Limits;
import dev.allot.site.slurm.SlurmValues;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a job asked for, and what a replay must give it.
 *
 * @param held what the log says that it was given; where the log is silent, what it asked for, or else what its command
 *     line names. Of its counts, none stands for what another does.
 * @param wasPlaced whether the log has the CPUs and nodes that it was given
 */
record JobTotals(Totals asked, Totals held, boolean wasPlaced) {
    /** @param gpusAreLogged whether the site keeps account of GPUs, so that a row without any had none */
    static JobTotals of(SacctRow row, SubmitLine line, boolean ran, boolean withMemory, boolean gpusAreLogged) {
        Totals given = Totals.given(row, withMemory);
        Totals asked = Totals.asked(row, given, withMemory);
        boolean wasPlaced = ran && given.cpus() > 0 && given.nodes() > 0;
        long nodes = wasPlaced ? given.nodes() : asked.nodes();
        long cpus = Math.max(nodes, ran && given.cpus() > 0 ? given.cpus() : asked.cpus());
        Totals stated = stated(line, cpus, Math.max(1, nodes));
        Totals held = new Totals(
                cpus,
                nodes,
                withMemory ? Totals.firstPositive(given.memory(), asked::memory, stated.memory()) : 0,
                counts(given, asked, stated, line, gpusAreLogged),
                asked.others());
        return new JobTotals(asked, held, wasPlaced);
    }

    /** A job that named no type may have any. The log has a type only where the site keeps account of that one. */
    private static Map<String, Long> counts(
            Totals given, Totals asked, Totals stated, SubmitLine line, boolean gpusAreLogged) {
        Set<String> kinds = new LinkedHashSet<>();
        Stream.of(given, asked, stated)
                .flatMap(each -> each.counts().keySet().stream())
                .forEach(name -> kinds.add(Gres.isOne(name) ? Gres.kindOf(name) : name));
        // A job that may take either of some licences asks for all.
        List<String> either =
                line.text("licenses").contains("|") ? List.copyOf(licences(line).keySet()) : List.of();
        String taken = either.stream()
                .filter(name -> given.count(name) > 0)
                .findFirst()
                .orElse(either.isEmpty() ? "" : either.get(0));
        kinds.removeIf(kind -> either.contains(kind) && !kind.equals(taken));
        if (given.counts().keySet().stream().anyMatch(name -> !Gres.isOne(name))) {
            kinds.removeIf(kind -> !Gres.isOne(kind) && given.count(kind) == 0 && asked.count(kind) > 0);
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        for (String kind : kinds) {
            long total = Totals.firstPositive(
                    given.count(kind),
                    () -> asked.count(kind),
                    gpusAreLogged && kind.equals(Gres.GPU) ? 0 : stated.count(kind));
            if (total > 0) {
                counts.putAll(byModel(kind, total, given, asked, stated));
            }
        }
        return counts;
    }

    /** A job that named no model may have any. The log has a model only where the site keeps account of that one. */
    private static Map<String, Long> byModel(String kind, long total, Totals given, Totals asked, Totals stated) {
        Totals named = asked.modelsOf(kind).isEmpty() ? stated : asked;
        if (named.modelsOf(kind).isEmpty()) {
            return Map.of(kind, total);
        }
        for (Totals source : List.of(given, asked, stated)) {
            Map<String, Long> models = source.modelsOf(kind);
            long sum = models.values().stream().mapToLong(amount -> amount).sum();
            // What was asked for each node has grown with the nodes.
            if (sum > 0 && (sum == total || (!source.equals(given) && sum == source.count(kind) && total % sum == 0))) {
                models.replaceAll((model, amount) -> amount * (total / sum));
                return models;
            }
        }
        Map<String, Long> models = named.modelsOf(kind);
        return Map.of(
                models.size() == 1 && models.containsValue(named.count(kind))
                        ? models.keySet().iterator().next()
                        : kind,
                total);
    }

    private static Map<String, Long> licences(SubmitLine line) {
        Map<String, Long> licences = new LinkedHashMap<>();
        line.read("licenses", text -> SlurmValues.licences(text.replace('|', ',')))
                .ifPresent(named -> named.forEach((name, count) -> licences.put(Gres.LICENCE + name, count)));
        return licences;
    }

    private static Totals stated(SubmitLine line, long cpus, long nodes) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (String option : List.of("gres", "gpus-per-node", "gpus-per-task", "tres-per-task", "gpus")) {
            long times = option.endsWith("task") ? line.tasks(nodes) : option.equals("gpus") ? 1 : nodes;
            line.read(
                            option,
                            text -> Totals.ofDevices(
                                    option.startsWith("gpus") ? "gpu:" + text.replace(",", ",gpu:") : text))
                    .ifPresent(named -> named.counts().forEach((name, each) -> counts.put(name, product(each, times))));
        }
        // --tres-per-task has the CPUs too.
        counts.remove(Gres.OTHER + Limits.CPU);
        counts.putAll(licences(line));
        long gpus = counts.getOrDefault(Gres.GPU, 0L);
        long memory = Math.max(
                memory(line, "mem", nodes),
                Math.max(memory(line, "mem-per-cpu", cpus), memory(line, "mem-per-gpu", gpus)));
        return new Totals(cpus, nodes, memory, counts, List.of());
    }

    private static long memory(SubmitLine line, String option, long times) {
        return product(line.read(option, SlurmValues::mebibytes).orElse(0L), times);
    }

    private static long product(long amount, long times) {
        return (long) Math.min(1e14, (double) amount * times);
    }

    /** Returns it with the models that it was given where it named none, if the log shows how many each node gave. */
    JobTotals onItsModels(SacctRow row) {
        Totals given = Totals.given(row, false);
        Map<String, Long> counts = new LinkedHashMap<>();
        held.counts().forEach((name, amount) -> {
            Map<String, Long> models = given.modelsOf(name);
            boolean isKnown = (models.size() == 1 || held.nodes() == 1)
                    && models.values().stream().mapToLong(each -> each).sum() == amount;
            counts.putAll(isKnown && !Gres.isShareOfGpu(name) ? models : Map.of(name, amount));
        });
        return new JobTotals(
                asked, new Totals(held.cpus(), held.nodes(), held.memory(), counts, held.others()), wasPlaced);
    }

    /** Returns the request as Slurm counts it for priorities and bounds, before it has chosen nodes. */
    Tres counted() {
        Map<String, Long> counts = new HashMap<>();
        held.counts().forEach((name, amount) -> {
            String kind = Gres.kindOf(name);
            long ofKind = asked.count(kind) > 0 || kind.equals(Gres.GPU) ? Math.min(amount, asked.count(kind)) : amount;
            Tres.count(name, asked.count(name) > 0 ? asked.count(name) : ofKind, counts);
        });
        return new Tres(
                asked.cpus(), asked.memory() > 0 ? asked.memory() : held.memory(), Math.max(1, asked.nodes()), counts);
    }
}
