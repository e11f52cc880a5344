package dev.allot.site.slurm;

import static java.util.Objects.requireNonNull;

import dev.allot.io.Document;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.Partition;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads {@code topology.yaml}, which takes the place of {@code topology.conf} and of {@code TopologyPlugin}. */
final class TopologyFile {
    private static final Pattern OPENING = Pattern.compile("\\A(%YAML.*\\R)?---\\R- topology:");

    private final SiteDraft draft;
    private final SlurmNodes nodes;

    /** By its name in the file, what a queue that has it gives as its topology. */
    private final Map<String, String> meanings = new HashMap<>();

    private TopologyFile(SiteDraft draft, SlurmNodes nodes) {
        this.draft = draft;
        this.nodes = nodes;
    }

    /** Returns whether a text that begins so is what {@code scontrol show topoconf} prints. */
    static boolean opens(String head) {
        return OPENING.matcher(head).find();
    }

    /** Returns what each name means to a queue. A graph has one tree: the default, which is the first unless another says so. */
    static Map<String, String> read(Path file, SlurmNodes nodes, SiteDraft draft) {
        List<Document> all = Document.read(file).items();
        Document usual = all.stream()
                .filter(each -> each.get("cluster_default") != null
                        && each.require("cluster_default").asBoolean())
                .findFirst()
                .or(() -> all.stream().findFirst())
                .orElse(null);
        TopologyFile reader = new TopologyFile(draft, nodes);
        draft.put(List.of("place_by_switch"), false, Location.of(file.toString()));
        Stream.concat(Stream.ofNullable(usual), all.stream()).distinct().forEach(reader::add);
        String meaning = usual == null
                ? Partition.FLAT
                : requireNonNull(reader.meanings.get(usual.require("topology").asText()));
        draft.put(
                List.of("queue_defaults", "topology"),
                meaning.isEmpty() ? null : meaning,
                Location.of(file.toString()));
        return reader.meanings;
    }

    private void add(Document topology) {
        String name = topology.require("topology").asText();
        // scontrol prints every kind, and leaves empty those that it is not.
        Map<String, Document> kinds = new LinkedHashMap<>(topology.entries());
        kinds.entrySet()
                .removeIf(entry -> entry.getKey().matches("topology|cluster_default")
                        || (entry.getValue().is(Document.Kind.MAPPING)
                                && entry.getValue().entries().isEmpty()));
        Document blocks = kinds.get("block");
        Document tree = kinds.get("tree");
        String meaning = Partition.FLAT;
        if (blocks != null) {
            Document sizes = blocks.get("block_sizes");
            meaning = name.equals(Partition.FLAT) ? "blocks " + name : name;
            SlurmBlocks.write(
                    meaning,
                    lines(blocks.require("blocks"), "block", "BlockName"),
                    sizes == null ? null : setting("block_sizes", sizes),
                    nodes,
                    draft);
        } else if (tree != null && !meanings.containsValue("")) {
            meaning = "";
            draft.put(List.of("place_by_switch"), true, tree.location());
            new SlurmSwitches(draft, nodes, true).write(lines(tree.require("switches"), "switch", "SwitchName"));
        } else if (!kinds.isEmpty() && !kinds.containsKey("flat")) {
            draft.unmodelled(
                    "topology " + name,
                    tree == null ? String.join(",", kinds.keySet()) : "a second tree",
                    topology.location());
        }
        if (meanings.put(name, meaning) != null) {
            throw topology.error("the topology " + InputException.quote(name) + " is there twice");
        }
    }

    /** Spells entries as the lines of {@code topology.conf}. */
    private static List<Map<String, Setting>> lines(Document list, String nameKey, String confKey) {
        List<Map<String, Setting>> lines = new ArrayList<>();
        for (Document entry : list.items()) {
            entry.require(nameKey);
            List<Setting> line = new ArrayList<>();
            entry.entries()
                    .forEach((key, value) -> line.add(
                            setting(key.equals(nameKey) ? confKey : key.equals("children") ? "Switches" : key, value)));
            lines.add(SlurmRecords.byKey(line));
        }
        return lines;
    }

    private static Setting setting(String name, Document value) {
        String text = value.is(Document.Kind.LIST)
                ? value.items().stream().map(Document::asText).collect(Collectors.joining(","))
                : value.is(Document.Kind.NULL) ? "" : value.asText();
        return new Setting(name, text, value.location());
    }
}
