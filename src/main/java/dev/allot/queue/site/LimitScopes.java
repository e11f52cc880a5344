package dev.allot.queue.site;

import dev.allot.queue.terms.Membership;
import dev.allot.site.Limits.Limit;
import dev.allot.site.Limits.Scope;
import dev.allot.site.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the limits that hold for the jobs of one membership.
 *
 * <p>Of the limits of one scope on one resource, the first that is set holds: the queue's QOS, the job's, the user's
 * association, and its accounts upward. An association's totals hold at every level, unless a QOS sets one.
 */
final class LimitScopes {
    private final List<Applied> applied = new ArrayList<>();
    private final Set<List<Object>> decided = new HashSet<>();

    /**
     * A limit that the jobs count against.
     *
     * @param whose the same for all the jobs that count against it together
     * @param name as users are told
     * @param holds false if another goes before it
     * @param minutesUsed when the replay begins
     */
    record Applied(Limit limit, List<Object> whose, String name, boolean holds, long minutesUsed) {}

    private LimitScopes() {}

    static List<Applied> of(Membership member, Association user, Site site) {
        LimitScopes scopes = new LimitScopes();
        String queueQos = member.queue().qos();
        for (String name : new LinkedHashSet<>(
                member.qos().overQueue() ? List.of(member.qosName(), queueQos) : List.of(queueQos, member.qosName()))) {
            site.qos(name).limits().all().forEach(limit -> scopes.addOfQos(limit, "QOS " + name, member));
        }
        user.upward()
                .forEach(at -> at.standing.limits().all().forEach(limit -> scopes.addOfAssociation(limit, at, user)));
        return scopes.applied;
    }

    private void addOfQos(Limit limit, String owner, Membership member) {
        String holder =
                limit.scope() == Scope.USER ? member.user() : limit.scope() == Scope.ACCOUNT ? member.account() : "";
        applied.add(new Applied(
                limit,
                List.of(owner, holder),
                "limit of " + owner + ": " + limit,
                decided.add(key(limit, limit.scope())),
                0));
    }

    private void addOfAssociation(Limit limit, Association at, Association user) {
        boolean isTotal = limit.scope() == Scope.TOTAL;
        boolean holds = isTotal
                ? !decided.contains(key(limit, Scope.TOTAL))
                : !(limit.scope() == Scope.USER && decided.contains(key(limit, Scope.ACCOUNT)))
                        && decided.add(key(limit, limit.scope()));
        Limit named = at.isUser && limit.scope() == Scope.USER
                ? new Limit(Scope.TOTAL, limit.measure(), limit.resource(), limit.most())
                : limit;
        applied.add(new Applied(
                limit,
                isTotal ? List.of(at) : List.of(at, user),
                "limit of " + at + ": " + named,
                holds,
                isTotal ? at.standing.minutesUsed().getOrDefault(limit.resource(), 0L) : 0));
    }

    private static List<Object> key(Limit limit, Scope scope) {
        return List.of(scope, limit.measure(), limit.resource());
    }
}
