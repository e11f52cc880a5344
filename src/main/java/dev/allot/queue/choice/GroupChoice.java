package dev.allot.queue.choice;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.queue.terms.Grouping;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.site.Hardware;
import dev.allot.site.Partition;
import dev.allot.site.machine.Blocks;
import dev.allot.site.machine.Fabrics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses a job's nodes so that they belong together as the job and its queue ask: by feature, by fabric or by block. */
public final class GroupChoice {
    private final Inventory machine;
    private final List<BitSet> fabrics;
    private final Map<String, Blocks> blocks = new HashMap<>();
    private final NodeChoice bySite;
    private final NodeChoice flat;
    private final Map<Constraint, BitSet> selected = new HashMap<>();

    public GroupChoice(Hardware hardware, Inventory machine) {
        this.machine = machine;
        fabrics = Fabrics.of(hardware, machine);
        hardware.blocks().forEach((name, described) -> blocks.put(name, new Blocks(described, hardware, machine)));
        flat = new NodeChoice(machine, false);
        bySite = hardware.placesBySwitch() ? new NodeChoice(machine, true) : flat;
    }

    /** Returns whether some nodes that have room for a job may yet not do. */
    public boolean binds(Partition queue, Grouping grouping) {
        return needsTasks(queue, grouping)
                || (!fabrics.isEmpty() && queue.topology().isEmpty());
    }

    /** Returns whether that takes more than keeping to one of the {@link #domains}. */
    public boolean needsTasks(Partition queue, Grouping grouping) {
        return !grouping.oneOf().isEmpty()
                || !grouping.quotas().isEmpty()
                || (!blocks.isEmpty() && blocks.containsKey(queue.topology()));
    }

    /** Returns the sets of which a job of so many nodes must keep to one; none if it may span all. */
    public List<BitSet> domains(Partition queue, long nodes) {
        Blocks own = blocks.get(queue.topology());
        return own != null ? own.domains(nodes) : queue.topology().isEmpty() ? fabrics : List.of();
    }

    /** Says what the nodes that a job was refused lack together. */
    public String lack(Partition queue, Grouping grouping, String state) {
        if (!grouping.oneOf().isEmpty() || !grouping.quotas().isEmpty()) {
            return "too few " + state + "nodes have its features together";
        }
        return (blocks.containsKey(queue.topology()) ? "no block has" : "no switch joins") + " enough " + state
                + "nodes";
    }

    /** Returns whether a request could run on some nodes once they are idle and up. */
    public boolean fitsWhenIdle(TaskRequest request, Partition queue, BitSet nodes) {
        List<Offer> offers = new ArrayList<>();
        nodes.stream().forEach(node -> {
            Inventory.Build build = machine.build(node);
            int tasks = request.offerOn(
                    build, request.exclusive() ? build.cores() : queue.sharing().coresOf(build));
            if (tasks > 0) {
                Offer.add(offers, node, node + 1, tasks, machine);
            }
        });
        return choose(offers, request, queue) != null;
    }

    /** Says what keeps a request that the nodes have room for from ever running in its queue. */
    public String rejection(Partition queue, Grouping grouping) {
        return binds(queue, grouping)
                ? lack(queue, grouping, "")
                : "it needs more CPUs of a node than a job of its queue may have";
    }

    /** Takes offers in the order of their nodes, and returns the tasks given to each node; null if they do not suffice. */
    public @Nullable List<Offer> choose(List<Offer> offers, TaskRequest request, Partition queue) {
        if (request.grouping().oneOf().isEmpty()) {
            return onOneFabric(offers, request, queue);
        }
        return inFirst(
                request.grouping().oneOf().stream().map(this::select).toList(),
                offers,
                some -> onOneFabric(some, request, queue));
    }

    private @Nullable List<Offer> onOneFabric(List<Offer> offers, TaskRequest request, Partition queue) {
        List<Offer> anywhere = inParts(offers, request, queue);
        boolean stands = anywhere == null
                || fabrics.isEmpty()
                || !queue.topology().isEmpty()
                || fabrics.stream()
                        .anyMatch(nodes -> Offer.within(anywhere, nodes).equals(anywhere));
        return stands ? anywhere : inFirst(fabrics, offers, some -> inParts(some, request, queue));
    }

    private static @Nullable List<Offer> inFirst(
            List<BitSet> sets, List<Offer> offers, Function<List<Offer>, @Nullable List<Offer>> choice) {
        for (BitSet nodes : sets) {
            List<Offer> chosen = choice.apply(Offer.within(offers, nodes));
            if (chosen != null) {
                return chosen;
            }
        }
        return null;
    }

    /** Each counted feature, or each segment, is placed in turn as a job of its own, with its share of the tasks. */
    private @Nullable List<Offer> inParts(List<Offer> offers, TaskRequest request, Partition queue) {
        Grouping grouping = request.grouping();
        List<Grouping.Quota> parts = grouping.quotas();
        if (parts.isEmpty() && grouping.segment() > 0 && blocks.containsKey(queue.topology())) {
            parts = Collections.nCopies(
                    request.minNodes() / grouping.segment(), new Grouping.Quota(Constraint.ALWAYS, grouping.segment()));
        }
        if (parts.isEmpty()) {
            return whole(offers, request, queue);
        }
        int nodes = Math.max(request.minNodes(), grouping.quotaNodes());
        long tasks = Math.max(nodes, request.tasks());
        List<Offer> chosen = new ArrayList<>();
        BitSet left = Offer.nodesOf(offers);
        for (int i = 0; nodes > 0; i++) {
            int count = i < parts.size() ? parts.get(i).count() : nodes;
            long share = (tasks * count + nodes - 1) / nodes;
            TaskRequest part =
                    request.part(count, request.maxNodes() == TaskRequest.ANY ? TaskRequest.ANY : count, share);
            BitSet usable = (BitSet) left.clone();
            if (i < parts.size()) {
                usable.and(select(parts.get(i).nodes()));
            }
            // Nodes that a later feature could use are taken last.
            BitSet spare = (BitSet) usable.clone();
            grouping.quotas().stream().skip(i + 1L).forEach(later -> spare.andNot(select(later.nodes())));
            List<Offer> own = spare.equals(usable) ? null : whole(Offer.within(offers, spare), part, queue);
            own = own != null ? own : whole(Offer.within(offers, usable), part, queue);
            if (own == null) {
                return null;
            }
            chosen.addAll(own);
            left.andNot(Offer.nodesOf(own));
            nodes -= count;
            tasks -= share;
        }
        return chosen;
    }

    private @Nullable List<Offer> whole(List<Offer> offers, TaskRequest request, Partition queue) {
        if (queue.topology().isEmpty()) {
            return bySite.choose(offers, request, queue.leastLoaded());
        }
        Blocks own = blocks.get(queue.topology());
        List<Offer> inBlocks = own == null ? null : new BlockChoice(own, machine).choose(offers, request);
        return inBlocks != null
                ? inBlocks
                : flat.choose(own == null ? offers : Offer.within(offers, own.outside()), request, queue.leastLoaded());
    }

    private BitSet select(Constraint nodes) {
        return selected.computeIfAbsent(nodes, machine::select);
    }
}
