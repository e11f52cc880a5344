package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.inventory.Gres;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The generic resources of a node, as {@code slurm.conf} counts them and {@code gres.conf} may yet give their models.
 *
 * @param amounts by name, in the order of the line
 * @param models what {@code gres.conf} has of each model
 */
record NodeDevices(Map<String, Long> amounts, Map<String, Long> models) {
    static final NodeDevices NONE = new NodeDevices(Map.of(), Map.of());

    /** Takes a node's {@code Gres}. What no job uses up is added to its {@code features} instead. */
    static NodeDevices of(Setting list, List<String> features, Target notes) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        for (String entry : SlurmValues.list(list.value().replaceAll("\\([^()]*\\)", ""))) {
            Setting own = list.with(list.name(), entry);
            own.as(SlurmValues::devices).forEach((name, count) -> {
                boolean isKept = own.word().contains("no_consume");
                if (isKept && !Gres.kindOf(name).equals(Gres.GPU)) {
                    features.add(Gres.kindOf(name) + ":" + count);
                } else {
                    amounts.merge(name, count, Long::sum);
                }
                if (isKept && Gres.kindOf(name).equals(Gres.GPU)) {
                    notes.unmodelled(list);
                }
            });
        }
        if (amounts.keySet().stream().noneMatch(name -> Gres.kindOf(name).equals(Gres.GPU))
                && amounts.keySet().removeIf(name -> Gres.isShareOfGpu(Gres.kindOf(name)))) {
            notes.note(list, "shares GPUs that the node does not have");
        }
        return new NodeDevices(amounts, Map.of());
    }

    /** Takes a line of {@code gres.conf}. */
    NodeDevices with(Map<String, Setting> line) {
        Setting name = line.get("name");
        Setting type = line.get("type");
        if (name == null || type == null) {
            return this;
        }
        long count = SlurmRecords.first(line, "count")
                .map(Setting::count)
                .or(() -> SlurmRecords.first(line, "file")
                        .map(files -> files.as(SlurmValues::hosts).size()))
                .orElse(1L);
        Map<String, Long> more = new LinkedHashMap<>(models);
        more.merge(
                (name.word().equals(Gres.GPU) ? Gres.GPU : Gres.OTHER + name.word()) + ":" + type.value(),
                count,
                Long::sum);
        return new NodeDevices(amounts, more);
    }

    boolean hasGpus() {
        return amounts.keySet().stream().anyMatch(name -> Gres.kindOf(name).equals(Gres.GPU));
    }

    /** Is the same for nodes that have the same, in the same order. */
    @Override
    public String toString() {
        return byModel().toString();
    }

    /** Adds the keys of a site file's node. */
    void addTo(Map<String, Object> keys) {
        Map<String, Long> gpus = new LinkedHashMap<>();
        Map<String, Long> others = new LinkedHashMap<>();
        byModel()
                .forEach((name, count) -> (name.startsWith(Gres.OTHER) ? others : gpus)
                        .put(name.replaceFirst("^(gres/|gpu:?)", ""), count));
        if (!gpus.isEmpty()) {
            keys.put("gpus", gpus.size() == 1 && gpus.containsKey("") ? requireNonNull(gpus.get("")) : gpus);
        }
        if (!others.isEmpty()) {
            keys.put("gres", others);
        }
    }

    /** The count of a kind is {@code slurm.conf}'s. Its last model gets what the others leave. */
    private Map<String, Long> byModel() {
        Map<String, Long> all = new LinkedHashMap<>();
        amounts.forEach((name, total) -> {
            List<String> own = models.keySet().stream()
                    .filter(model -> model.startsWith(name + ":") && !Gres.isShareOfGpu(name))
                    .toList();
            long left = total;
            for (String model : own.subList(0, Math.max(0, own.size() - 1))) {
                long count = Math.min(left, requireNonNull(models.get(model)));
                all.merge(model, count, Long::sum);
                left -= count;
            }
            all.merge(own.isEmpty() ? name : own.get(own.size() - 1), left, Long::sum);
        });
        all.values().removeIf(count -> count == 0);
        return all;
    }
}
