package dev.allot.site.yaml;

import dev.allot.io.Document;
import dev.allot.notation.Hostlist;
import dev.allot.site.Exclusion;
import dev.allot.site.Hardware;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the nodes and switches of a site file. */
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
                top.value(
                        "exclude", Exclusion.NONE, value -> value.as(text -> Exclusion.parse(text, Hostlist::parse))));
    }

    private static Hardware.NodeGroup group(Hostlist hosts, Section group) {
        int sockets = group.value("sockets", 1, value -> parts(value, 1));
        int cores = group.value("cores", sockets, value -> parts(value, sockets));
        Document gpus = group.get("gpus");
        return new Hardware.NodeGroup(
                hosts,
                sockets,
                cores,
                group.value("threads", 1, value -> parts(value, 1)),
                group.value("memory", 0L, Section::mebibytes),
                gpus == null || gpus.is(Document.Kind.MAPPING)
                        ? group.named("gpus", (type, count) -> parts(count, 0))
                        : Map.of("", parts(gpus, 0)),
                group.names("features"),
                group.number("weight", 1),
                group.flag("up", true),
                group.location());
    }

    private static int parts(Document count, int least) {
        if (count.asLong() < least || count.asLong() > MOST_PARTS) {
            throw count.mismatch("from " + least + " to " + MOST_PARTS);
        }
        return (int) count.asLong();
    }
}
