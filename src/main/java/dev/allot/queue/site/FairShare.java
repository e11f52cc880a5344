package dev.allot.queue.site;

import dev.allot.site.Priorities;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Usage with decay, and the factors that users get by it: by their ranks in Fair Tree, or in the classic way.
 *
 * <p>The idea: between two changes, usage follows a closed form, so periods in which no job waits cost nothing. The
 * invariant: usage and bills stand as they did at {@link #reckonedAt}, and later starts and ends wait in a queue.
 */
final class FairShare {
    private static final Comparator<Association> BEST_FIRST =
            (a, b) -> a.level != b.level ? Double.compare(b.level, a.level) : Boolean.compare(b.isUser, a.isUser);

    private final Associations tree;
    private final double decayRate;
    private final Deque<Change> changes = new ArrayDeque<>();
    private final Priorities settings;

    /** Below 0 until the first use, when the usage that the site states holds. */
    private long reckonedAt = -1;

    private int rank;
    private int unranked;

    private record Change(long time, Association user, double bill, int jobs) {}

    FairShare(Associations tree, Priorities settings) {
        this.tree = tree;
        this.settings = settings;
        decayRate = decayRate(settings.halfLife());
    }

    static double decayRate(long halfLife) {
        return halfLife == 0 ? 0 : Math.log(2) / halfLife;
    }

    /** An account has used at least what those beneath it have, which come after it in the tree's list. */
    private void begin(long time) {
        reckonedAt = 0;
        for (int i = tree.all().size() - 1; i >= 0; i--) {
            Association each = tree.all().get(i);
            each.usage = Math.max(each.usage, each.standing.usage());
            if (each.parent != null) {
                each.parent.usage += each.usage;
            }
        }
        if (tree.root().usage > 0) {
            reckonedAt = time;
            setFactors();
        }
    }

    /** A job with this bill a second starts (+1) or ends (-1). Times only rise. */
    void charge(Association user, double bill, int sign, long time) {
        if (reckonedAt < 0) {
            begin(time);
        }
        changes.add(new Change(time, user, sign * bill, sign));
    }

    /** Returns a user's factor from 0 to 1, as reckoned at a time no earlier than the last. */
    double factor(Association user, long time) {
        if (reckonedAt < 0) {
            begin(time);
        }
        if (time > reckonedAt) {
            reckon(time);
        }
        return user.factor;
    }

    private void reckon(long time) {
        double kept = Math.exp(-decayRate * (time - reckonedAt));
        double charged = decayed(decayRate, time - reckonedAt);
        for (Association each : tree.all()) {
            each.usage = each.usage * kept + each.billNow * charged;
        }
        while (!changes.isEmpty() && changes.element().time <= time) {
            Change change = changes.remove();
            double usage = change.bill * decayed(decayRate, time - change.time);
            for (Association at = change.user; at != null; at = at.parent) {
                at.usage = Math.max(0, at.usage + usage);
                at.jobsRunning += change.jobs;
                at.billNow = at.jobsRunning == 0 ? 0 : at.billNow + change.bill;
            }
        }
        reckonedAt = time;
        setFactors();
    }

    private void setFactors() {
        if (settings.classic()) {
            weighBeneath(tree.root(), 1, 1);
            return;
        }
        unranked = tree.userCount();
        rank = unranked;
        rankBeneath(List.of(tree.root()), false);
    }

    /**
     * Takes an account's part of all shares and of all usage. Each sharer also bears its share of what its siblings have used, except
     * right beneath the root. The factor halves with each time that this amounts to its part of the shares.
     */
    private void weighBeneath(Association account, double shares, double usage) {
        for (Association each : account.sharers) {
            double part = each.takesParentsShares() ? 1 : each.shares / Math.max(1, account.sharesBeneath);
            double own = each.usage == 0 ? 0 : Math.min(1, each.usage / tree.root().usage);
            double borne = account.parent == null && !each.takesParentsShares() ? own : own + (usage - own) * part;
            each.factor = part * shares == 0 ? 0 : Math.pow(2, -borne / (part * shares) / settings.dampening());
            weighBeneath(each, part * shares, borne);
        }
    }

    /** Returns what is left of a bill of 1 over so many seconds. */
    static double decayed(double decayRate, long seconds) {
        return decayRate == 0 ? seconds : -Math.expm1(-decayRate * seconds) / decayRate;
    }

    /** Ranks the users beneath accounts that are tied with one another. */
    private void rankBeneath(List<Association> accounts, boolean tiedWithLast) {
        accounts.forEach(FairShare::levelSharers);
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
