package dev.allot.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Makes requests as RFC 46 shapes. Each entry is modelled on some part of the machine, so that many of them fit. */
final class RandomRequests {
    private static final List<String> RANGES = List.of("1+", "1+", "2+", "1-2", "1-3", "1-4:2:*", "1+:2:+", "2,3,5");

    private final Dice dice;
    private final Focus focus;
    private final Machine machine;
    private final Options options;
    private int labels;
    private boolean ranged;

    RandomRequests(Dice dice, Machine machine, Options options, Focus focus) {
        this.dice = dice;
        this.focus = focus;
        this.machine = machine;
        this.options = options;
    }

    Request request() {
        labels = 0;
        ranged = dice.oneIn(3);
        String shape = list(machine.top, 0, false);
        long duration = dice.oneIn(20) ? 0 : dice.between(1, 6) * 5L;
        int rank = dice.between(0, 3);
        Predicate<Part> fast = node -> node.properties.containsKey("fast");
        return switch (dice.between(0, 19)) {
            case 0 -> new Request(shape, duration, "fast", fast);
            case 1 -> new Request(shape, duration, "^fast", fast.negate());
            case 2 -> new Request(shape, duration, "not rank:" + rank, node -> node.rank != rank);
            case 3 ->
                new Request(
                        shape, duration, "fast or host:node" + rank, fast.or(node -> node.name.equals("node" + rank)));
            default -> new Request(shape, duration, "", node -> true);
        };
    }

    private String list(Part parent, int depth, boolean directlyInSlot) {
        StringJoiner list = new StringJoiner(";", "[", "]");
        if (!directlyInSlot && !options.flexible() && labels < 3 && dice.oneIn(20)) {
            list.add(slot("xor_slot", parent, depth)).add(slot("xor_slot", parent, depth));
            return (dice.oneIn(3) ? list.add(vertex(parent, depth)) : list).toString();
        }
        if (focus == Focus.FORMS && !directlyInSlot && labels < 3 && dice.oneIn(2)) {
            List<Part> spared = new ArrayList<>(parent.beneath());
            spared.removeIf(part -> !options.spared().contains(part.type));
            if (!spared.isEmpty()) {
                String form = "slot{" + label() + "}/" + dice.pick(spared).type + "{label:" + label() + "}";
                list.add(
                        dice.oneIn(2)
                                ? form + ";" + slot("slot", parent, depth)
                                : slot("slot", parent, depth) + ";" + form);
                return (dice.oneIn(3) ? list.add(vertex(parent, depth)) : list).toString();
            }
        }
        int entries =
                labels > 4 ? 1 : dice.pick(directlyInSlot ? List.of(1, 1, 2, 2) : List.of(1, 1, 1, 1, 1, 2, 2, 3));
        for (int i = 0; i < entries; i++) {
            // Which types a slot counts as its own is not defined if its inner slots are alternatives.
            boolean mayBeSlot = depth < 3 && labels < 6 && !(directlyInSlot && options.flexible() && i > 0);
            boolean isSlot = mayBeSlot && dice.oneIn(directlyInSlot ? 8 : 2);
            list.add(isSlot ? slot("slot", parent, depth) : vertex(parent, depth));
        }
        return list.toString();
    }

    private String slot(String type, Part parent, int depth) {
        String head = type + "=" + count(List.of(1, 1, 1, 2, 2, 3)) + "{" + label() + "}/";
        List<Part> homes = new ArrayList<>(parent.beneath());
        homes.removeIf(part -> part.children.isEmpty());
        return head + list(homes.isEmpty() || dice.oneIn(3) ? parent : dice.pick(homes), depth + 1, true);
    }

    private String vertex(Part parent, int depth) {
        boolean child = options.exactLevels() && parent != machine.top && !dice.oneIn(10);
        List<Part> choices = child ? parent.children : new ArrayList<>(parent.beneath());
        Part like = dice.pick(choices);
        // Leaves are most of a machine, but few of the entries that are worth trying.
        for (int tries = 2 - depth; tries > 0 && like.children.isEmpty(); tries--) {
            like = dice.pick(choices);
        }
        StringJoiner keys = new StringJoiner(",", "{", "}").add("label:" + label());
        if (focus == Focus.SHARING && dice.oneIn(3)) {
            keys.add("-x");
        } else if (dice.oneIn(like.isPool() ? 2 : 5)) {
            keys.add(dice.oneIn(like.isPool() ? 6 : 2) ? "x" : "-x");
        }
        if (dice.oneIn(15)) {
            keys.add("id:\"" + dice.pick(List.of("0", "1", "0-1", "1-3", "0,2")) + "\"");
        }
        if (!like.unit.isEmpty() && dice.oneIn(4)) {
            keys.add("unit:" + dice.pick(List.of("GB", "GiB")));
        }
        List<Integer> counts = like.isPool() ? List.of(1, 1, 2, 2, 3, 4, 6) : List.of(1, 1, 1, 1, 2, 2, 3);
        String entry = like.type + "=" + (like == machine.root ? "1" : count(counts)) + keys;
        boolean hasWith = !like.children.isEmpty() && depth < 4 && !dice.oneIn(4);
        return hasWith ? entry + "/" + list(like, depth + 1, false) : entry;
    }

    private String count(List<Integer> fixed) {
        return ranged && dice.oneIn(3) ? dice.pick(RANGES) : dice.pick(fixed).toString();
    }

    private String label() {
        return Character.toString('a' + labels++);
    }
}
