package dev.allot.sim;

import static java.util.Objects.requireNonNullElse;

import dev.allot.engine.Grant;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Resource;
import dev.allot.notation.Units;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.Tres;
import dev.allot.sim.trace.Request;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes what jobs were given beside what they asked for. Like jobs share one description. */
final class Placements {
    private final Machine machine;
    private final List<String> types;
    private final boolean hasRacks;
    private final Map<Given, Placement> known = new HashMap<>();

    private record Given(int request, int nodes, int racks, int slots, LongBuffer amounts) {}

    Placements(Machine machine) {
        this.machine = machine;
        types = machine.meteredTypes();
        hasRacks = machine.total("rack") > 0;
    }

    /** {@code amounts} are the grant's, by type. */
    Placement of(Request request, Grant grant, long[] amounts) {
        Given key = new Given(
                request.index(),
                grant.spanned("node"),
                hasRacks ? grant.spanned("rack") : 0,
                grant.nslots(),
                LongBuffer.wrap(amounts));
        return known.computeIfAbsent(key, given -> {
            long[] requested = new long[amounts.length];
            Arrays.setAll(requested, type ->
                    (long) Math.min((double) amounts[type], Math.ceil(asked(request, types.get(type), given))));
            return new Placement(Placement.NONE.hosts(), given.nodes, given.racks, amounts, requested);
        });
    }

    /** Whoever asks for a node or a socket whole is after its cores. Anything else is asked for only if it is named. */
    private double asked(Request request, String type, Given given) {
        TaskRequest tasks = request.tasks();
        List<Resource> entries = request.jobspec().resources();
        if (type.equals("node")) {
            return Double.POSITIVE_INFINITY;
        }
        if (tasks != null && !type.startsWith(Gres.LICENCE)) {
            return ofTres(requireNonNullElse(request.asked(), tasks.least()), tasks, type, given.nodes);
        }
        return type.equals("core") && !request.asksFor(type) && takesWhole(entries, false)
                ? Double.POSITIVE_INFINITY
                : named(entries, type, given.slots);
    }

    /** What was asked for each node counts on all that the job got. */
    private double ofTres(Tres asked, TaskRequest tasks, String type, int nodes) {
        Inventory counts = machine.inventory();
        int threads = counts.builds().stream()
                .mapToInt(Inventory.Build::threads)
                .min()
                .orElse(1);
        return switch (type) {
            case "core" -> (double) asked.cpus() / (tasks.inThreads() ? threads : 1);

            case "memory" ->
                inUnit(
                        onNodes(asked.memory(), asked.nodes(), tasks.memory().perNode(), nodes),
                        "MiB",
                        counts.memoryUnit());
            default ->
                onNodes(
                        asked.counts().getOrDefault(type, 0L),
                        asked.nodes(),
                        tasks.devices().stream()
                                .filter(each -> each.gres().kind().equals(type))
                                .mapToLong(TaskRequest.Devices::perNode)
                                .sum(),
                        nodes);
        };
    }

    private static double onNodes(long asked, long askedNodes, long perNode, int nodes) {
        return asked == perNode * askedNodes ? (double) perNode * nodes : asked;
    }

    /** A range counts with its most, as the result is capped at what was held. */
    private double named(List<Resource> entries, String type, int slots) {
        double total = 0;
        for (Resource entry : entries) {
            double count = (double)
                    (entry.isSlot()
                            ? Math.min(slots, entry.count().max())
                            : entry.count().max());
            total += entry.type().equals(type)
                    ? inUnit(count, requireNonNullElse(entry.unit(), ""), machine.unit(type))
                    : count * named(entry.with(), type, slots);
        }
        return total;
    }

    private boolean takesWhole(List<Resource> entries, boolean inSlot) {
        return entries.stream().anyMatch(entry -> {
            boolean hasParts = !entry.isSlot() && (entry.type().equals("node") || !types.contains(entry.type()));
            return (hasParts && requireNonNullElse(entry.exclusive(), inSlot))
                    || takesWhole(entry.with(), inSlot || entry.isSlot());
        });
    }

    private static double inUnit(double amount, String from, String to) {
        return !from.equals(to) && Units.convertible(from, to)
                ? amount * Units.sizeOf(from) / Units.sizeOf(to)
                : amount;
    }
}
