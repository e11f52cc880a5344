package dev.allot.queue.terms;

import dev.allot.jobspec.constraint.Constraint;
import java.util.List;

/**
 * What a job asks of its nodes together.
 *
 * @param oneOf all its nodes must meet the same one of these, if there are any
 * @param quotas how many of them at least must meet each of some constraints
 * @param segment on a machine in blocks, how many of them are to be placed as one job; 0 for all
 * @param ownsNodes whether only the jobs of its user may share them
 */
public record Grouping(List<Constraint> oneOf, List<Quota> quotas, int segment, boolean ownsNodes) {
    public static final Grouping NONE = new Grouping(List.of(), List.of(), 0, false);

    public record Quota(Constraint nodes, int count) {}

    public int quotaNodes() {
        return quotas.stream().mapToInt(Quota::count).sum();
    }
}
