package dev.allot.sim.whatif;

import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.Machine;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * More or less of one type of resource, or of one kind of node.
 *
 * @param subject a type, or nodes as in {@code hosts:n[01-04]}, {@code feature:a100}, {@code queue:gpu} or {@code new:h100}
 * @param amount a count or a percentage; with a sign it is a change, and without one the new total
 * @param design what a new kind of node has; null for any other subject
 */
public record Resize(
        String subject, String amount, @Nullable NodeDesign design) {
    public static final String HOSTS = "hosts";
    public static final String FEATURE = "feature";
    public static final String QUEUE = "queue";
    public static final String NEW = "new";

    private static final Pattern AMOUNT = Pattern.compile("[+-]?(\\d{1,15}|\\d{1,6}(\\.\\d{1,6})?%)");

    public Resize {
        if (!AMOUNT.matcher(amount).matches()) {
            throw new InputException(InputException.quote(amount) + " is not an amount such as +20%, -8 or 40");
        }
        if (design != null && !amount.matches("\\+?\\d+")) {
            throw new InputException(
                    "a new kind of node takes a count such as +8, not " + InputException.quote(amount));
        }
    }

    /** New kinds come first, so that they can replace every node. */
    public static List<Resize> inOrder(List<Resize> resizes) {
        return resizes.stream()
                .sorted(Comparator.comparing(resize -> resize.design == null))
                .toList();
    }

    public Resize to(String otherAmount) {
        return new Resize(subject, otherAmount, design);
    }

    public Testbed applyTo(Testbed before) {
        return applyTo(before, "--resize " + this);
    }

    /** {@code option} is what a message blames. */
    public Testbed applyTo(Testbed before, String option) {
        ResizedGraph resized = new ResizedGraph(before.machine());
        DesignedNodes designed;
        Machine machine;
        try {
            designed = design == null ? null : new DesignedNodes(design, before);
            Topology topology = before.machine().inventory().topology();
            Feeds feeds = topology.feedsOf(topology.graph().typeNamed(subject));
            if (feeds != null) {
                ResizedFeeds.scale(topology, feeds, target(feeds.total()), resized.builder());
            } else if (designed == null) {
                resized.spread(units(before), this::target, kinds(before));
            } else {
                designed.addTo(resized, target(0));
            }
            machine = new Machine(resized.build());
        } catch (InputException e) {
            throw new InputException(Location.of(option), e.reason());
        }
        ResizedSite site = new ResizedSite(before, machine);
        if (choosesNodes()) {
            site.noteChoiceAmong(new Subjects(before).named(subject), resized.originals());
        }
        return designed == null
                ? site.testbed(queue -> resized.copiesOf(queue.nodes()))
                : site.testbed(queue -> designed.serves(queue) ? site.added() : Hostlist.of(List.of()))
                        .withNotes(target(0) == 0 ? List.of() : designed.notes());
    }

    private boolean choosesNodes() {
        return Stream.of(HOSTS, FEATURE, QUEUE).anyMatch(way -> subject.startsWith(way + ":"));
    }

    /** A site retires neighbours together. To thin its nodes out evenly would leave no block whole. */
    private IntFunction<Object> kinds(Testbed testbed) {
        Inventory nodes = testbed.machine().inventory();
        Site site = testbed.trace().site();
        boolean byKind = choosesNodes() || !site.hardware().blocks().isEmpty();
        IntFunction<Object> kinds = ResizedSite.kinds(nodes, site);
        return vertex -> byKind && nodes.numberOf(vertex) >= 0 ? kinds.apply(nodes.numberOf(vertex)) : vertex;
    }

    /** A core that several jobs may share is in the graph once for each of them. */
    private List<List<Integer>> units(Testbed testbed) {
        Subjects subjects = new Subjects(testbed);
        int[] vertices = subjects.named(subject);
        boolean areCores = testbed.machine().graph().type(vertices[0]).equals("core");
        Map<Integer, List<Integer>> open = new HashMap<>();
        List<List<Integer>> units = new ArrayList<>();
        for (int vertex : vertices) {
            long times = areCores ? Inventory.number(subjects.propertiesAround(vertex), Inventory.JOBS_PER_CORE, 1) : 1;
            int node = times > 1 ? subjects.nodeAround(vertex) : -1;
            List<Integer> unit = open.get(node);
            if (unit == null || unit.size() >= times) {
                unit = new ArrayList<>();
                open.put(node, unit);
                units.add(unit);
            }
            unit.add(vertex);
        }
        return units;
    }

    private long target(long total) {
        double number = Double.parseDouble(amount.replace("%", ""));
        long size = Math.round(amount.endsWith("%") ? total * number / 100 : number);
        long target = "+-".indexOf(amount.charAt(0)) >= 0 ? total + size : size;
        if (target < 0) {
            throw new InputException("the machine has only " + total);
        }
        if (target == total && amount.endsWith("%") && number != 0 && !amount.matches("100(\\.0+)?%")) {
            throw new InputException("that rounds to no change of the machine's " + total + "; give a count");
        }
        return target;
    }

    @Override
    public String toString() {
        return subject + "=" + amount;
    }
}
