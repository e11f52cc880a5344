package dev.allot.proof;

import dev.allot.jobspec.Resource;
import dev.allot.proof.Claim.Use;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Says whether a job may make one more claim: rules 1, 4 and 5. */
final class Rules {
    private final Feeding feeding;
    private final Options options;
    private final Request request;
    private final Window window;
    private final boolean allUp;
    private final Map<Use, Map<Part, Boolean>> verdicts = new EnumMap<>(Use.class);
    private final Map<Part, Set<Part>> covers = new HashMap<>();

    Rules(Feeding feeding, Options options, Request request, Window window, boolean allUp) {
        this.feeding = feeding;
        this.options = options;
        this.request = request;
        this.window = window;
        this.allUp = allUp;
    }

    Options options() {
        return options;
    }

    Scope everywhere(Machine machine) {
        return Scope.everywhere(machine, options, part -> allUp || part.up);
    }

    static boolean names(Resource entry, Part part) {
        return part.type.equals(entry.type())
                && (entry.ids() == null || entry.ids().contains(part.id));
    }

    /** Returns whether a part can be used in this way, whatever else the job claims. */
    boolean isAvailable(Part part, Use use) {
        return verdicts.computeIfAbsent(use, unused -> new HashMap<>())
                .computeIfAbsent(part, unused -> judge(part, use));
    }

    private boolean judge(Part part, Use use) {
        if (!isUsable(part) || !window.admits(part, use)) {
            return false;
        }
        if (options.holdsNodeOf(part) && !window.admits(part.node(), Use.WHOLE)) {
            return false;
        }
        return use != Use.WHOLE
                || cover(part).stream().filter(Rules::leadsToNodes).allMatch(this::isUsable);
    }

    private static boolean leadsToNodes(Part part) {
        return part.isNode() || part.beneath().stream().anyMatch(Part::isNode);
    }

    private boolean isUsable(Part part) {
        return (allUp || !part.isDown())
                && (part.node() == null || request.allows().test(part.node()));
    }

    /** Returns whether a claim can stand beside the job's other claims. */
    boolean agrees(Claim claim, List<Claim> others) {
        long booked = claim.amount();
        for (Claim other : others) {
            if (collide(claim, other)) {
                return false;
            }
            booked += other.part() == claim.part() ? other.amount() : 0;
        }
        return (claim.use() != Use.AMOUNT || booked <= window.freeIn(claim.part()))
                && (!request.drawn().containsKey(claim.label())
                        || feeding.bears(
                                Stream.concat(others.stream(), Stream.of(claim)).toList(), request, this::freeInFeed));
    }

    long freeInFeed(Part pool) {
        return allUp || !pool.isDown() ? window.freeIn(pool) : 0;
    }

    private boolean collide(Claim a, Claim b) {
        if (a.part() == b.part()) {
            return a.use() != Use.AMOUNT || b.use() != Use.AMOUNT || request.areSiblings(a.label(), b.label());
        }
        if (a.isWithin(b) || b.isWithin(a) || (a.use() != Use.WHOLE && b.use() != Use.WHOLE)) {
            return false;
        }
        return !Collections.disjoint(extent(a), extent(b));
    }

    private Set<Part> extent(Claim claim) {
        return switch (claim.use()) {
            case WHOLE -> cover(claim.part());
            case AMOUNT, SHARED -> Set.of(claim.part());
            case PASSAGE -> Set.of();
        };
    }

    private Set<Part> cover(Part part) {
        return covers.computeIfAbsent(part, top -> top.cover(options.spared()));
    }
}
