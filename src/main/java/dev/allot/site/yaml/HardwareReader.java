package dev.allot.site.yaml;

import dev.allot.inventory.Gres;
import dev.allot.io.Document;
import dev.allot.notation.Hostlist;
import dev.allot.site.Exclusion;
import dev.allot.site.Hardware;
import dev.allot.site.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the nodes, switches, blocks and licences of a site file. */
final class HardwareReader {
    private static final int MOST_PARTS = 100_000;

    private HardwareReader() {}

    static Hardware read(Section top) {
        Map<String, Hardware.NodeGroup> nodes = top.named("nodes", (hosts, value) -> {
            Hostlist names = Document.of(hosts, value.keyLocation()).as(Hostlist::parse);
            return Section.read(value, group -> group(names, group));
        });
        Set<String> names = top.named("switches", (name, value) -> name).keySet();
        Map<String, Hardware.Switch> switches = top.named(
                "switches",
                (name, value) -> Section.read(
                        value,
                        entry -> new Hardware.Switch(
                                entry.value("nodes", Hostlist.of(List.of()), hosts -> hosts.as(Hostlist::parse)),
                                entry.names("switches", "switch", names),
                                entry.location())));
        return new Hardware(
                List.copyOf(nodes.values()),
                switches,
                top.flag("place_by_switch", !switches.isEmpty()),
                top.named("blocks", (name, value) -> Section.read(value, HardwareReader::blocks)),
                amounts(top, "licences", Gres.LICENCE),
                top.value(
                        "exclude", Exclusion.NONE, value -> value.as(text -> Exclusion.parse(text, Hostlist::parse))));
    }

    private static Hardware.NodeGroup group(Hostlist hosts, Section group) {
        int sockets = group.value("sockets", 1, value -> parts(value, 1));
        int cores = group.value("cores", sockets, value -> parts(value, sockets));
        Document gpus = group.get("gpus");
        Map<String, Long> gres = new LinkedHashMap<>();
        Map<String, Document> models =
                gpus == null ? Map.of() : gpus.is(Document.Kind.MAPPING) ? gpus.entries() : Map.of("", gpus);
        models.forEach((model, count) ->
                gres.put(model.isEmpty() ? Gres.GPU : Limits.gpuOfType(model), (long) parts(count, 0)));
        amounts(group, "gres", Gres.OTHER).forEach((name, amount) -> {
            boolean isShare = Gres.isShareOfGpu(Gres.kindOf(name));
            if (Gres.kindOf(name).equals(Gres.OTHER + Gres.GPU) || (isShare && models.isEmpty())) {
                throw group.require("gres").error(isShare ? name + " needs GPUs to share" : "GPUs go under 'gpus'");
            }
            gres.put(name, amount);
        });
        return new Hardware.NodeGroup(
                hosts,
                sockets,
                cores,
                group.value("threads", 1, value -> parts(value, 1)),
                group.value("memory", 0L, Section::mebibytes),
                Collections.unmodifiableMap(gres),
                group.names("features"),
                group.number("weight", 1),
                group.flag("up", true),
                group.location());
    }

    /** Slurm's accounting spells a name in lower case, whatever slurm.conf does. */
    private static Map<String, Long> amounts(Section owner, String key, String prefix) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        owner.named(
                key,
                (name, value) ->
                        amounts.merge(prefix + name.toLowerCase(Locale.ROOT), Section.number(value), Long::sum));
        return Collections.unmodifiableMap(amounts);
    }

    private static Hardware.Blocks blocks(Section topology) {
        List<Integer> sizes = new ArrayList<>();
        for (Document item : topology.value("sizes", List.<Document>of(), Document::items)) {
            int size = parts(item, 1);
            int last = sizes.isEmpty() ? 0 : sizes.get(sizes.size() - 1);
            if (last > 0 && (size <= last || size % last != 0 || Integer.bitCount(size / last) != 1)) {
                throw item.mismatch("a power of two times " + last + ", the size before it");
            }
            sizes.add(size);
        }
        return new Hardware.Blocks(
                List.copyOf(topology.named("nodes", (name, hosts) -> hosts.as(Hostlist::parse))
                        .values()),
                List.copyOf(sizes));
    }

    private static int parts(Document count, int least) {
        if (count.asLong() < least || count.asLong() > MOST_PARTS) {
            throw count.mismatch("from " + least + " to " + MOST_PARTS);
        }
        return (int) count.asLong();
    }
}
