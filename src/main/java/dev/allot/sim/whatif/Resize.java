package dev.allot.sim.whatif;

import dev.allot.emit.write.Nouns;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Closure;
import dev.allot.site.Site;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * More or less of one type of resource.
 *
 * @param amount a count or a percentage; with a sign it is a change, and without one the new total
 */
public record Resize(String type, String amount) {
    private static final Pattern AMOUNT = Pattern.compile("[+-]?(\\d{1,15}|\\d{1,6}(\\.\\d{1,6})?%)");

    public Resize {
        if (!AMOUNT.matcher(amount).matches()) {
            throw new InputException(InputException.quote(amount) + " is not an amount such as +20%, -8 or 40");
        }
    }

    /** New nodes are in the queues of those that they copy, and in the reservations that take the whole machine. */
    public Testbed applyTo(Testbed before) {
        ResourceGraph old = before.machine().graph();
        ResizedGraph resized;
        try {
            String name = typeIn(old);
            resized = new ResizedGraph(
                    before.machine(), name, target(before.machine().total(name)));
        } catch (InputException e) {
            throw new InputException(Location.of("--resize " + this), e.reason());
        }
        ResourceGraph graph = resized.build();
        Trace trace = before.trace();
        List<String> hosts = before.machine().hosts();
        List<StatusChange> changes = trace.statusChanges().stream()
                .flatMap(change -> change.movedTo(old, graph).stream())
                .toList();
        List<Closure> reservations = trace.reservations().stream()
                .map(each -> hosts.stream().allMatch(each.hosts()::contains)
                        ? each.on(Hostlist.concat(List.of(each.hosts(), resized.copiesOf(Constraint.ALWAYS))))
                        : each)
                .toList();
        Site site = trace.site()
                .withQueueNodes(nodes -> nodes.isAlways()
                        ? nodes
                        : Constraint.anyOf(List.of(nodes, Constraint.hosts(resized.copiesOf(nodes)))));
        return new Testbed(new Machine(graph), trace.withMachine(changes, site, reservations), before.warnings());
    }

    private String typeIn(ResourceGraph graph) {
        List<String> types = IntStream.range(0, graph.vertexLimit())
                .filter(v -> graph.isPresent(v) && graph.parentCount(v) > 0)
                .mapToObj(graph::type)
                .distinct()
                .toList();
        return types.contains(type)
                ? type
                : types.stream()
                        .filter(each -> each.equalsIgnoreCase(type)
                                || Nouns.plural(each).equalsIgnoreCase(type))
                        .findFirst()
                        .orElseThrow(
                                () -> new InputException(Suggestions.unknown("type within the machine", type, types)));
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
        return type + "=" + amount;
    }
}
