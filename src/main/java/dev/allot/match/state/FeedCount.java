package dev.allot.match.state;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Draws;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a request by what the feeds have left.
 *
 * <p>The idea: no more can flow through a feed than it has, nor than can flow through those that it encloses. For a lone entry
 * that counts by node, under feeds that nest, the count is exact.
 */
public final class FeedCount {
    private final Availability availability;
    private final Counts counts;
    private final FeedLoads loads;
    private final Draws draws;
    private final Topology topology;

    /** So many instances of an entry, each of which lies in one node and draws so much there at least. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Load(Need need, long instances, long[] each) {}

    public FeedCount(Availability availability, Counts counts, FeedLoads loads) {
        this.availability = availability;
        this.counts = counts;
        this.loads = loads;
        draws = loads.draws();
        topology = availability.topology();
    }

    public FeedLoads loads() {
        return loads;
    }

    /** Returns true only if a list that draws so much cannot be granted beneath a scope. To ask the nodes costs a visit to each. */
    public boolean rulesOut(Group list, long[] ofList, int scope, boolean asksNodes) {
        List<Load> found = new ArrayList<>();
        long[] total = collect(list, ofList, 1, found);
        for (int type = 0; type < total.length; type++) {
            int each = type;
            if ((total[type] > 0 && most(type, 1, null, scope) < total[type])
                    || found.stream()
                            .anyMatch(load -> load.each[each] > 0
                                    && most(each, load.each[each], asksNodes ? load.need : null, scope)
                                            < load.instances)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the least that one instance of a list draws, and adds the loads of so many. */
    private long[] collect(Group list, long[] ofList, long instances, List<Load> found) {
        long[] total = draws.passesOn(list) ? draws.none() : ofList.clone();
        for (Need need : list.needs) {
            long count = counts.least(need);
            long[] inflow = draws.share(ofList, need, count);
            long all = Amounts.times(instances, count);
            boolean isLoad =
                    need.isCountedByNode() && !(need instanceof VertexNeed entry && entry.facts.isSometimesPool());
            long[] each = draws.none();
            Arrays.fill(each, Amounts.UNLIMITED);
            for (Group inner : need.groups()) {
                long[] ofForm = collect(
                        inner,
                        draws.plus(inflow, inner),
                        all,
                        isLoad || need.groups().size() > 1 ? new ArrayList<>() : found);
                Arrays.setAll(each, type -> Math.min(each[type], ofForm[type]));
            }
            if (isLoad) {
                found.add(new Load(need, all, each));
            }
            Arrays.setAll(total, type -> Amounts.plus(total[type], Amounts.times(each[type], count)));
        }
        return total;
    }

    /** Returns how many draws of one size the feeds allow: on the nodes that can give them to an entry, or with null on any. */
    private long most(int type, long size, @Nullable Need need, int scope) {
        Feeds feeds = topology.feeds().get(type);
        long[] through = new long[feeds.all().size()];
        boolean asksNodes = need != null && availability.machine().calendar.countsNodes();
        for (int node = topology.firstNodeAt(scope); asksNodes && node < topology.endOfNodesAt(scope); node++) {
            int[] own = feeds.of(node);
            long shares = own.length == 0
                    ? 0
                    : availability.usableShares(
                            requireNonNull(need), topology.nodes().position(node));
            for (int feed : own) {
                shares = Math.min(shares, loads.left(type, feed) / size);
            }
            if (shares > 0) {
                through[own[0]] = Amounts.plus(through[own[0]], shares);
            }
        }
        long most = 0;
        for (int feed = 0; feed < through.length; feed++) {
            long comes = asksNodes || !feeds.isInnermostOfANode(feed) ? through[feed] : Amounts.UNLIMITED;
            long passes = comes == 0 ? 0 : Math.min(comes, loads.left(type, feed) / size);
            int next = feeds.enclosing(feed);
            if (next < 0) {
                most = Amounts.plus(most, passes);
            } else {
                through[next] = Amounts.plus(through[next], passes);
            }
        }
        return most;
    }
}
