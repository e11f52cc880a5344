package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Gres;
import dev.allot.site.Limits;
import dev.allot.site.slurm.SlurmValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a job asked for or was given in all. 0 is none, or unknown.
 *
 * @param memory in MiB
 * @param counts generic resources and licences by name, each kind in all and perhaps by model
 * @param others the resources that are not modelled
 */
record Totals(long cpus, long nodes, long memory, Map<String, Long> counts, List<String> others) {
    /** How old releases name a GPU in {@code AllocGRES}. */
    private static final String GPU_AS_NUMBER = "7696487";

    private static final Pattern ROUNDED = Pattern.compile("\\d+\\.(?!00|25|50|75)\\d\\d([GTP])");

    /** Reads what the job was given. */
    static Totals given(SacctRow row, boolean withMemory) {
        Totals listed = row.as(SacctColumn.ALLOC_TRES, Totals::ofList);
        Map<String, Long> counts = new LinkedHashMap<>(listed.counts);
        if (row.positive(SacctColumn.NGPUS) > 0) {
            counts.putIfAbsent(Gres.GPU, row.positive(SacctColumn.NGPUS));
        }
        row.as(SacctColumn.ALLOC_GRES, Totals::ofDevices).counts.forEach((name, amount) -> {
            if (name.equals(Gres.kindOf(name))) {
                counts.putIfAbsent(name, amount);
            }
        });
        return new Totals(
                listed.cpus > 0 ? listed.cpus : Math.max(0, row.positive(SacctColumn.NCPUS, SacctColumn.ALLOC_CPUS)),
                listed.nodes > 0
                        ? listed.nodes
                        : Math.max(0, row.positive(SacctColumn.NNODES, SacctColumn.ALLOC_NODES)),
                withMemory ? listed.memory : 0,
                counts,
                listed.others);
    }

    /** Reads what the job asked for. What the log does not say is as it was given. */
    static Totals asked(SacctRow row, Totals given, boolean withMemory) {
        Totals listed = row.as(SacctColumn.REQ_TRES, Totals::ofList);
        long cpus = firstPositive(listed.cpus, () -> row.positive(SacctColumn.REQ_CPUS), given.cpus);
        long nodes = firstPositive(listed.nodes, () -> row.positive(SacctColumn.REQ_NODES), given.nodes);
        long memory = withMemory
                ? firstPositive(
                        listed.memory,
                        () -> reqMem(row, Math.max(cpus, given.cpus), Math.max(nodes, given.nodes)),
                        given.memory)
                : 0;
        Totals perNode = row.as(SacctColumn.REQ_GRES, Totals::ofDevices);
        Map<String, Long> counts = new LinkedHashMap<>(listed.counts);
        perNode.counts.forEach((name, each) ->
                counts.putIfAbsent(name, each * Math.max(1, Math.max(nodes, given.nodes))));
        if (given.count(Gres.GPU) > 0 && (listed.cpus == 0 || row.has(SacctColumn.NGPUS))) {
            counts.putIfAbsent(Gres.GPU, given.count(Gres.GPU));
        }
        List<String> others = Stream.of(listed, perNode, given)
                .flatMap(each -> each.others.stream())
                .distinct()
                .toList();
        return new Totals(cpus, nodes, memory, counts, others);
    }

    long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    /** Returns how much there is of each model of a kind. */
    Map<String, Long> modelsOf(String kind) {
        Map<String, Long> models = new LinkedHashMap<>(counts);
        models.keySet().removeIf(name -> !name.startsWith(kind + ":"));
        return models;
    }

    /** Before Slurm 21.08 a letter says whether it is for each CPU or each node. */
    private static long reqMem(SacctRow row, long cpus, long nodes) {
        return row.as(SacctColumn.REQ_MEM, text -> {
            long times = text.endsWith("c") ? cpus : text.endsWith("n") ? nodes : 1;
            String amount = text.replaceFirst("[cn?]$", "");
            return SlurmValues.isNothing(amount)
                    ? 0
                    : (long) Math.min(1e14, (double) Math.max(1, times) * mebibytes(amount));
        });
    }

    /** {@code sacct --units} rounds to two places. The least that prints so fits wherever the true amount did. */
    private static long mebibytes(String amount) {
        long printed = SlurmValues.mebibytes(amount);
        Matcher rounded = ROUNDED.matcher(amount);
        return rounded.matches() ? printed - SlurmValues.mebibytes("0.005" + rounded.group(1)) : printed;
    }

    static long firstPositive(long first, LongSupplier second, long otherwise) {
        long value = first > 0 ? first : second.getAsLong();
        return value > 0 ? value : otherwise;
    }

    private static Totals ofList(String text) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        SlurmValues.resources(text)
                .forEach((resource, amount) -> amounts.put(
                        resource,
                        resource.equals(Limits.MEMORY)
                                ? mebibytes(amount)
                                : isCounted(resource) || resource.equals(Limits.CPU) || resource.equals(Limits.NODE)
                                        ? SlurmValues.count(amount)
                                        : 0));
        return of(amounts);
    }

    static Totals ofDevices(String text) {
        return of(SlurmValues.devices(text.replace(GPU_AS_NUMBER + ":", "gpu:")));
    }

    /** Two that look like generic resources are measurements. */
    private static boolean isCounted(String name) {
        return name.startsWith(Gres.LICENCE) || (Gres.isOne(name) && !name.matches("gres/gpu(mem|util).*"));
    }

    private static Totals of(Map<String, Long> amounts) {
        Map<String, Long> counts = new LinkedHashMap<>();
        amounts.forEach((name, amount) -> {
            if (isCounted(name) && amount > 0) {
                counts.merge(name, amount, Long::sum);
            }
            if (isCounted(name) && amount > 0 && Gres.isOne(name) && !amounts.containsKey(Gres.kindOf(name))) {
                counts.merge(Gres.kindOf(name), amount, Long::sum);
            }
        });
        return new Totals(
                amounts.getOrDefault(Limits.CPU, 0L),
                amounts.getOrDefault(Limits.NODE, 0L),
                amounts.getOrDefault(Limits.MEMORY, 0L),
                counts,
                amounts.keySet().stream().filter(name -> name.startsWith("bb/")).toList());
    }
}
