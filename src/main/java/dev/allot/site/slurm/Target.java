package dev.allot.site.slurm;

import dev.allot.notation.Location;
import dev.allot.site.Limits;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mapping of the site file, into which Slurm's settings of one subject are translated.
 *
 * @param subject what comes before a setting's name where it is listed as not modelled
 */
record Target(SiteDraft draft, List<String> path, String subject) {
    static Target top(SiteDraft draft) {
        return new Target(draft, List.of(), "");
    }

    Target in(String... keys) {
        return new Target(draft, Stream.concat(path.stream(), Stream.of(keys)).toList(), subject);
    }

    Target about(String otherSubject) {
        return new Target(draft, path, otherSubject + " ");
    }

    /** Makes the mapping, if it is not there. */
    Target made(Location location) {
        if (!draft.has(path)) {
            draft.put(path, Map.of(), location);
        }
        return this;
    }

    /** Sets a key, which may be dotted; null removes it. */
    void put(String key, @Nullable Object value, Setting from) {
        draft.put(in(key.split("\\.", -1)).path, value, from.location());
    }

    boolean has(String key) {
        return draft.has(in(key.split("\\.", -1)).path);
    }

    /** Notes what Slurm makes of a setting, where it warns and goes on. */
    void note(Setting setting, String outcome) {
        draft.note(subject + setting.name() + "=" + setting.value() + " " + outcome);
    }

    /** Sets a flag, and leaves the file short where it is off. */
    void flag(String key, boolean on, Setting from) {
        put(key, on ? Boolean.TRUE : null, from);
    }

    /** Lists a setting as not modelled, unless its value turns it off. */
    void unmodelled(Setting setting) {
        unmodelled(setting, setting.isIdle() ? List.of() : List.of(setting.value()));
    }

    /** Lists some of a setting's values as not modelled, in place of any listed before. */
    void unmodelled(Setting setting, List<String> values) {
        String name = draft.keys(List.of("unmodelled")).stream()
                .filter((subject + setting.name())::equalsIgnoreCase)
                .findFirst()
                .orElse(subject + setting.name());
        draft.unmodelled(name, values.isEmpty() ? null : String.join(",", values), setting.location());
    }

    /** Sets a mapping by resource, as read from a list such as {@code cpu=8,mem=4G}. */
    void resources(String key, Setting list, BiFunction<String, Setting, @Nullable Object> reader) {
        List<String> unknown = new ArrayList<>();
        list.as(SlurmValues::resources).forEach((resource, text) -> {
            if (Limits.isHeld(resource)) {
                Object value = reader.apply(resource, list.with(list.name() + " " + resource, text));
                draft.put(in(key.split("\\.", -1)).in(resource).path, value, list.location());
            } else {
                unknown.add(resource + "=" + text);
            }
        });
        unmodelled(list, unknown);
    }

    void weights(String key, Setting list) {
        put(key, null, list);
        resources(
                key,
                list,
                (resource, each) -> each.as(text -> SlurmValues.weight(text, resource.equals(Limits.MEMORY))));
    }

    /**
     * Sets what becomes of preempted jobs. Suspension is not modelled, so those jobs are left to run.
     *
     * @param unstated what holds if the words give no way to preempt; null for the cluster's mode
     */
    void preemptMode(String key, Setting mode, @Nullable String unstated) {
        List<String> words = new ArrayList<>(mode.words());
        words.removeAll(List.of("cluster", "off"));
        boolean suspends = words.contains("suspend") || words.contains("on");
        put(
                key,
                words.remove("requeue") ? "requeue" : words.remove("cancel") ? "cancel" : suspends ? "off" : unstated,
                mode);
        unmodelled(mode, words);
    }
}
