package dev.allot.cli.repl;

import dev.allot.NodeLoad;
import dev.allot.notation.Hostlist;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Draws how busy the nodes are: a row for each rack, a mark for each node. So that any machine fits on a screen, a
 * large one has several racks in a row, and then several nodes in a mark.
 */
final class OccupancyPicture {
    private static final int MAX_ROWS = 40;
    private static final int MAX_MARKS = 48;
    private static final int MAX_LABEL = 22;

    private final boolean colour;
    private final StringBuilder text = new StringBuilder();

    private record Row(String label, List<NodeLoad> nodes) {}

    private OccupancyPicture(boolean colour) {
        this.colour = colour;
    }

    static String of(List<NodeLoad> nodes, long now, boolean colour) {
        if (nodes.isEmpty()) {
            return "there are no nodes here\n";
        }
        return new OccupancyPicture(colour).draw(nodes, now);
    }

    private String draw(List<NodeLoad> nodes, long now) {
        List<Row> rows = rows(nodes);
        int widest = rows.stream().mapToInt(row -> row.nodes().size()).max().orElse(1);
        int perMark = divideUp(widest, MAX_MARKS);
        int labelWidth =
                rows.stream().mapToInt(row -> row.label().length()).max().orElse(1);
        text.append(String.format(
                Locale.ROOT,
                "time %d: %d nodes, %d in use, %d reserved, %d down; %d%% held\n",
                now,
                nodes.size(),
                nodes.stream().filter(NodeLoad::inUse).count(),
                nodes.stream().filter(NodeLoad::reserved).count(),
                nodes.stream().filter(node -> !node.up()).count(),
                percentHeld(nodes)));
        for (Row row : rows) {
            text.append(row.label()).append(" ".repeat(labelWidth - row.label().length() + 2));
            List<List<NodeLoad>> marks = chunks(row.nodes(), perMark);
            marks.forEach(this::mark);
            text.append(" ".repeat(divideUp(widest, perMark) - marks.size()));
            text.append(String.format(Locale.ROOT, " %3d%%\n", percentHeld(row.nodes())));
        }
        text.append(". idle   1-9 tenths held   # full   r idle, reserved   x down");
        return text.append(perMark > 1 ? "\n! some down   (" + perMark + " nodes to a mark)\n" : "\n")
                .toString();
    }

    private static List<Row> rows(List<NodeLoad> nodes) {
        Map<String, List<NodeLoad>> byParent = new LinkedHashMap<>();
        for (NodeLoad node : nodes) {
            byParent.computeIfAbsent(node.parent(), unused -> new ArrayList<>()).add(node);
        }
        List<Row> rows = new ArrayList<>();
        if (byParent.size() == 1 && nodes.size() > MAX_MARKS) {
            for (List<NodeLoad> part : chunks(nodes, MAX_MARKS * divideUp(nodes.size(), MAX_MARKS * MAX_ROWS))) {
                rows.add(new Row(label(part.stream().map(NodeLoad::name).toList()), part));
            }
            return rows;
        }
        for (List<List<NodeLoad>> racks : chunks(List.copyOf(byParent.values()), divideUp(byParent.size(), MAX_ROWS))) {
            List<String> names = racks.stream()
                    .map(rack -> rack.get(0).parent())
                    .map(path -> path.length() > 1 ? path.substring(path.lastIndexOf('/') + 1) : path)
                    .toList();
            rows.add(new Row(label(names), racks.stream().flatMap(List::stream).toList()));
        }
        return rows;
    }

    private static String label(List<String> names) {
        String label = Hostlist.of(names).toString();
        return label.length() <= MAX_LABEL ? label : label.substring(0, MAX_LABEL - 3) + "...";
    }

    private void mark(List<NodeLoad> nodes) {
        long down = nodes.stream().filter(node -> !node.up()).count();
        int percent = percentHeld(nodes);
        if (down > 0) {
            paint(down == nodes.size() ? 'x' : '!', "31");
        } else if (percent == 100) {
            paint('#', "35");
        } else if (nodes.stream().anyMatch(NodeLoad::inUse)) {
            paint((char) ('0' + Math.max(1, percent / 10)), "33");
        } else if (nodes.stream().anyMatch(NodeLoad::reserved)) {
            paint('r', "36");
        } else {
            paint('.', "32");
        }
    }

    private void paint(char mark, String colourCode) {
        text.append(colour ? "\033[" + colourCode + "m" + mark + "\033[0m" : String.valueOf(mark));
    }

    private static int percentHeld(List<NodeLoad> nodes) {
        long held = nodes.stream().mapToLong(NodeLoad::held).sum();
        return (int)
                (100.0 * held / nodes.stream().mapToLong(NodeLoad::capacity).sum());
    }

    private static <T> List<List<T>> chunks(List<T> all, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            chunks.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return chunks;
    }

    private static int divideUp(int a, int b) {
        return (a + b - 1) / b;
    }
}
