package dev.allot.match.why;

import dev.allot.jobspec.Resource;
import dev.allot.match.state.FeedLoads;
import dev.allot.notation.Count;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What limits a refused request, in figures from the search's own steps.
 *
 * @param entry the entry that cannot be granted
 * @param fit how many of its count could be
 * @param exact false if the budget ran out, so that more than that might
 * @param crowdedOut whether it would fit but for the entries beside it
 * @param variants how many variants the request has; the figures are the first one's
 * @param surveys the places where the entry could stand, by cause; then, if those are above node level, the nodes
 * @param shortfall the feed that is short, if that is all that the request lacks
 */
public record Diagnosis(
        Resource entry,
        long fit,
        boolean exact,
        boolean crowdedOut,
        int variants,
        List<Survey> surveys,
        FeedLoads.@Nullable Shortfall shortfall) {
    Diagnosis(Resource entry, long fit, boolean exact, boolean crowdedOut, int variants, List<Survey> surveys) {
        this(entry, fit, exact, crowdedOut, variants, surveys, null);
    }

    public static Diagnosis of(FeedLoads.Shortfall lack, int variants) {
        Resource drawn = new Resource(
                lack.type(),
                Count.of(Math.max(1, lack.wanted())),
                lack.unit().isEmpty() ? null : lack.unit(),
                null,
                null,
                null,
                List.of());
        return new Diagnosis(drawn, lack.free(), true, false, variants, List.of(), lack);
    }

    /** Why a vertex cannot serve, in the order in which causes are looked for. */
    public enum Cause {
        FORBIDDEN,
        DOWN,
        WRONG_ID,
        WRONG_LEVEL,
        HELD,
        /** It would serve at this instant, but not for as long as is asked. */
        RESERVED,
        CLAIMED,
        NODES_UNUSABLE,
        SHORT
    }

    /**
     * Vertices of one type, judged for one entry.
     *
     * @param serving how many of them give the entry something
     */
    public record Survey(String type, Resource entry, int serving, List<Obstacle> obstacles) {}

    /**
     * The vertices that fail for one cause.
     *
     * @param shortOf the type beneath them that the cause makes scarce; empty if it lies in the vertices themselves
     * @param most the most of that type that any of these vertices could give
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and as long as the machine.
    public record Obstacle(Cause cause, String shortOf, long most, int[] vertices) {}
}
