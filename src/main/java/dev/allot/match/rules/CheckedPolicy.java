package dev.allot.match.rules;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.match.policy.LoadAwarePolicy;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.policy.Subtree;
import dev.allot.notation.PolicyException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The matcher's one way to a match policy. Its switches are read once, and whatever it throws is put down to it. */
public final class CheckedPolicy {
    private final MatchPolicy policy;
    private final @Nullable LoadAwarePolicy aware;
    private final boolean holdsWholeNodes;
    private final boolean stopsAtFirstFit;
    private final boolean ranksByRuns;
    private final boolean placesOneAtATime;
    private final OptionalLong seed;

    public CheckedPolicy(MatchPolicy policy) {
        this.policy = policy;
        aware = policy instanceof LoadAwarePolicy seeing ? seeing : null;
        try {
            holdsWholeNodes = policy.holdsWholeNodes();
            stopsAtFirstFit = aware == null && policy.stopsAtFirstFit();
            ranksByRuns = aware == null && policy.ranksByRuns();
            placesOneAtATime = aware != null && aware.placesOneAtATime();
            seed = aware == null ? OptionalLong.empty() : requireNonNull(aware.seed(), "its seed is null");
        } catch (Exception | Error fault) {
            throw blame(fault);
        }
    }

    public long score(ResourceGraph graph, int vertex, int node) {
        try {
            return policy.score(graph, vertex, node);
        } catch (Exception | Error fault) {
            throw blame(fault);
        }
    }

    /** The policy must be one that {@link #seesLoad}. */
    public long rank(Subtree subtree) {
        try {
            return requireNonNull(aware).rank(subtree);
        } catch (Exception | Error fault) {
            throw blame(fault);
        }
    }

    public boolean seesLoad() {
        return aware != null;
    }

    public boolean holdsWholeNodes() {
        return holdsWholeNodes;
    }

    public boolean stopsAtFirstFit() {
        return stopsAtFirstFit;
    }

    public boolean ranksByRuns() {
        return ranksByRuns;
    }

    public boolean placesOneAtATime() {
        return placesOneAtATime;
    }

    public OptionalLong seed() {
        return seed;
    }

    private PolicyException blame(Throwable fault) {
        return PolicyException.of("match policy '" + policy.name() + "'", fault);
    }

    /** Returns the policy that it checks. */
    public MatchPolicy unchecked() {
        return policy;
    }
}
