package dev.allot.queue.site;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Usage with decay, and the ranks that Fair Tree gives users by it.
 *
 * <p>The idea: between two changes, usage follows a closed form, so periods in which no job waits cost nothing. The
 * invariant: usage and bills stand as they did at {@link #reckonedAt}, and later starts and ends wait in a queue.
 */
final class FairTree {
    private static final Comparator<Association> BEST_FIRST =
            (a, b) -> a.level != b.level ? Double.compare(b.level, a.level) : Boolean.compare(b.isUser, a.isUser);

    private final Associations tree;
    private final double decayRate;
    private final Deque<Change> changes = new ArrayDeque<>();
    private long reckonedAt;
    private int rank;
    private int unranked;

    private record Change(long time, Association user, double bill, int jobs) {}

    FairTree(Associations tree, long halfLife) {
        this.tree = tree;
        decayRate = halfLife == 0 ? 0 : Math.log(2) / halfLife;
    }

    /** A job with this bill a second starts (+1) or ends (-1). Times only rise. */
    void charge(Association user, double bill, int sign, long time) {
        changes.add(new Change(time, user, sign * bill, sign));
    }

    /** Returns a user's rank over the number of users, as reckoned at a time no earlier than the last. */
    double factor(Association user, long time) {
        if (time > reckonedAt) {
            reckon(time);
        }
        return user.factor;
    }

    private void reckon(long time) {
        double kept = Math.exp(-decayRate * (time - reckonedAt));
        double charged = decayed(time - reckonedAt);
        for (Association each : tree.all()) {
            each.usage = each.usage * kept + each.billNow * charged;
        }
        while (!changes.isEmpty() && changes.element().time <= time) {
            Change change = changes.remove();
            double usage = change.bill * decayed(time - change.time);
            for (Association at = change.user; at != null; at = at.parent) {
                at.usage = Math.max(0, at.usage + usage);
                at.jobsRunning += change.jobs;
                at.billNow = at.jobsRunning == 0 ? 0 : at.billNow + change.bill;
            }
        }
        reckonedAt = time;
        unranked = tree.userCount();
        rank = unranked;
        rankBeneath(List.of(tree.root()), false);
    }

    /** Returns what is left of a bill of 1 over so many seconds. */
    private double decayed(long seconds) {
        return decayRate == 0 ? seconds : -Math.expm1(-decayRate * seconds) / decayRate;
    }

    /** Ranks the users beneath accounts that are tied with one another. */
    private void rankBeneath(List<Association> accounts, boolean tiedWithLast) {
        accounts.forEach(FairTree::levelSharers);
        List<Association> sharers = accounts.size() == 1
                ? accounts.get(0).sharers
                : new ArrayList<>(accounts.stream()
                        .flatMap(account -> account.sharers.stream())
                        .toList());
        sharers.sort(BEST_FIRST);
        for (int i = 0; i < sharers.size(); ) {
            Association next = sharers.get(i);
            boolean tied = i == 0 ? tiedWithLast : sharers.get(i - 1).level == next.level;
            int end = i + 1;
            if (next.isUser) {
                rank = tied ? rank : unranked;
                next.factor = (double) rank / tree.userCount();
                unranked--;
            } else {
                while (end < sharers.size() && sharers.get(end).level == next.level) {
                    end++;
                }
                rankBeneath(sharers.subList(i, end), tied);
            }
            i = end;
        }
    }

    private static void levelSharers(Association account) {
        for (Association each : account.sharers) {
            long own = each.shares;
            boolean first = each.takesParentsShares() || (own > 0 && each.usage == 0);
            each.level = first
                    ? Double.POSITIVE_INFINITY
                    : own == 0 ? 0 : own / account.sharesBeneath / (each.usage / account.usage);
        }
    }
}
