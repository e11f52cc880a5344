package dev.allot.sim.whatif;

import static java.util.Objects.requireNonNull;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.Location;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Closure;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Carries queues, reservations and outages over to a machine that has gained or lost nodes. Its vertices keep their numbers. */
final class ResizedSite {
    private final Testbed before;
    private final Trace trace;
    private final Inventory old;
    private final Machine machine;
    private final Inventory nodes;
    private final BitSet added = new BitSet();
    private final Set<String> notes = new LinkedHashSet<>();

    ResizedSite(Testbed before, Machine machine) {
        this.before = before;
        this.machine = machine;
        trace = before.trace();
        old = before.machine().inventory();
        nodes = machine.inventory();
        IntStream.range(0, nodes.count())
                .filter(node -> nodes.vertex(node) >= old.graph().vertexLimit())
                .forEach(added::set);
    }

    Hostlist added() {
        return nodes.hosts(added);
    }

    /** Says which nodes to buy or to switch off, where the choice among those that were named was not the user's. */
    void noteChoiceAmong(int[] vertices, Collection<Integer> copied) {
        IntFunction<Object> kinds = kinds(old, trace.site());
        BitSet retired = new BitSet();
        Arrays.stream(vertices)
                .filter(vertex -> !machine.graph().isPresent(vertex))
                .map(old::numberOf)
                .forEach(retired::set);
        if (!retired.isEmpty() && retired.cardinality() < vertices.length) {
            notes.add("the nodes retired are " + old.hosts(retired));
        }
        Map<Object, List<Integer>> copies = copied.stream()
                .collect(Collectors.groupingBy(
                        vertex -> kinds.apply(old.numberOf(vertex)), LinkedHashMap::new, Collectors.toList()));
        if (!copies.isEmpty()
                && Arrays.stream(vertices)
                                .map(old::numberOf)
                                .mapToObj(kinds)
                                .distinct()
                                .count()
                        > 1) {
            notes.add(copies.values().stream()
                    .map(like -> like.size() + " like " + old.graph().name(like.get(0)))
                    .collect(Collectors.joining(", ", "the nodes added are ", "")));
        }
    }

    /** {@code joining} gives the new nodes that a queue gets. */
    Testbed testbed(Function<Partition, Hostlist> joining) {
        // Queues may have equal nodes and yet differ here, so they are told apart by the order in which they are
        // changed.
        Iterator<Partition> queues = Stream.concat(
                        trace.site().queues().values().stream(),
                        Stream.of(trace.site().anyQueue()))
                .iterator();
        Site site =
                added.isEmpty() ? trace.site() : trace.site().withQueueNodes(same -> nodesOf(queues.next(), joining));
        site.queues().forEach((name, queue) -> {
            if (nodes.select(queue.nodes()).isEmpty()
                    && !old.select(queue.nodes()).isEmpty()) {
                notes.add("no node is left in the queue " + name + ", so its jobs cannot run");
            }
        });
        noteDisplacedJobs();
        Trace moved = trace.withMachine(outages(), site, reservations(site));
        return new Testbed(machine, moved.withNotes(List.copyOf(notes)), before.warnings());
    }

    private void noteDisplacedJobs() {
        Set<String> retired = new HashSet<>(before.machine().hosts());
        machine.hosts().forEach(retired::remove);
        long displaced = trace.jobs().stream()
                .map(job ->
                        job.wasRunning() ? requireNonNull(job.course().past()).hosts() : null)
                .filter(hosts -> hosts != null
                        && StreamSupport.stream(hosts.spliterator(), false).anyMatch(retired::contains))
                .count();
        if (displaced > 0) {
            notes.add("the retired nodes had " + displaced
                    + " of the jobs that run at the warm start; those go on where there is room, or wait for it");
        }
    }

    /** A new node may meet a queue's condition by chance, such as by a feature or by the name of one that was retired. */
    private Constraint nodesOf(Partition queue, Function<Partition, Hostlist> joiningOf) {
        Hostlist joining = joiningOf.apply(queue);
        BitSet meeting = nodes.select(queue.nodes());
        meeting.and(added);
        if (meeting.equals(nodes.select(Constraint.hosts(joining)))) {
            return queue.nodes();
        }
        Constraint others = meeting.isEmpty()
                ? queue.nodes()
                : Constraint.allOf(List.of(queue.nodes(), Constraint.not(Constraint.hosts(added()))));
        return joining.size() == 0 ? others : Constraint.anyOf(List.of(others, Constraint.hosts(joining)));
    }

    /** New nodes are down while all the others are, since that is an outage of the site and not of a node. */
    private List<StatusChange> outages() {
        List<StatusChange> changes = new ArrayList<>();
        BitSet down = new BitSet();
        IntStream.range(0, old.count())
                .filter(node -> !old.graph().isUp(old.vertex(node)))
                .forEach(down::set);
        boolean follows = !added.isEmpty() && old.count() - down.cardinality() > 1;
        boolean wasOut = false;
        for (StatusChange change : trace.statusChanges()) {
            changes.addAll(change.movedTo(old.graph(), machine.graph()));
            if (follows && change.cap() == null) {
                Arrays.stream(change.verticesIn(old.graph()))
                        .map(old::numberOf)
                        .filter(node -> node >= 0)
                        .forEach(node -> down.set(node, !change.up()));
                if (wasOut != (down.cardinality() == old.count())) {
                    changes.add(new StatusChange(change.time(), added().toString(), wasOut, Location.NONE));
                    wasOut = !wasOut;
                }
            }
        }
        return changes;
    }

    /** One that takes the whole machine takes the new nodes too. One that jobs run in replaces the nodes that it lost. */
    private List<Closure> reservations(Site site) {
        List<Closure> all = trace.reservations();
        Set<String> used = trace.jobs().stream()
                .map(job -> job.terms().reservation())
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        List<BitSet> held = all.stream()
                .map(each -> nodes.select(Constraint.hosts(each.hosts())))
                .toList();
        IntFunction<Object> oldKinds = kinds(old, trace.site());
        IntFunction<Object> kinds = kinds(nodes, site);
        List<Closure> moved = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Closure reservation = all.get(index);
            BitSet own = held.get(index);
            BitSet had = old.select(Constraint.hosts(reservation.hosts()));
            BitSet asItWas = (BitSet) own.clone();
            own.andNot(added);
            int[] lost = had.stream()
                    .filter(node -> !machine.graph().isPresent(old.vertex(node)))
                    .toArray();
            if (had.cardinality() == old.count()) {
                own.or(added);
            } else if (lost.length > 0 && used.contains(reservation.name())) {
                BitSet free = nodes.select(Constraint.ALWAYS);
                IntStream.range(0, all.size())
                        .filter(other -> all.get(other).from() < reservation.to()
                                && reservation.from() < all.get(other).to())
                        .forEach(other -> free.andNot(held.get(other)));
                replace(
                        reservation.name(),
                        Arrays.stream(lost).mapToObj(oldKinds).toList(),
                        own,
                        free,
                        kinds);
            }
            moved.add(own.equals(asItWas) ? reservation : reservation.on(nodes.hosts(own)));
        }
        return moved;
    }

    private void replace(String name, List<Object> lost, BitSet own, BitSet free, IntFunction<Object> kinds) {
        Map<Object, Deque<Integer>> spare = new HashMap<>();
        free.stream()
                .filter(node -> machine.graph().isUp(nodes.vertex(node)))
                .forEach(node -> spare.computeIfAbsent(kinds.apply(node), fresh -> new ArrayDeque<>())
                        .add(node));
        int lacking = 0;
        for (Object kind : lost) {
            Integer node = spare.getOrDefault(kind, new ArrayDeque<>()).poll();
            if (node == null) {
                lacking++;
            } else {
                own.set(node);
            }
        }
        notes.add("the reservation " + name
                + (lacking == 0
                        ? " has like nodes in place of those that were retired"
                        : " is " + lacking + (lacking == 1 ? " node" : " nodes")
                                + " short, since no like ones are free to replace those that were retired"));
    }

    /** Nodes are alike if they have the same, and serve the same queues. */
    static IntFunction<Object> kinds(Inventory machine, Site site) {
        List<BitSet> queues = site.queues().values().stream()
                .map(queue -> machine.select(queue.nodes()))
                .toList();
        return node -> {
            Inventory.Build build = machine.build(node);
            return List.of(
                    build.cores(),
                    build.memory(),
                    build.gres(),
                    machine.graph().properties(machine.vertex(node)),
                    queues.stream().map(queue -> queue.get(node)).toList());
        };
    }
}
