package dev.allot.match.need;

import dev.allot.calendar.Gauge;
import dev.allot.inventory.NodeKind;
import dev.allot.inventory.Stock;

/** Counts how often the nodes of one kind can give a {@link NodeShare}. A part is one type of the share. */
public final class NodeGauge extends Gauge {
    private final NodeKind kind;
    private final Demand demand;
    private final boolean needsClearNode;
    private final boolean needsOpenNode;
    private final long limit;

    // By part.
    private final long[] amounts;
    private final Stock[] stocks;
    private final boolean[] wholePools;

    NodeGauge(NodeShare share, NodeKind kind) {
        super(kind);
        this.kind = kind;
        demand = share.demand;
        needsClearNode = share.clearNodes.includes(kind.type());
        needsOpenNode = share.needsOpenNode;
        limit = kind.isUp() && share.accepts(kind) ? share.most : 0;
        amounts = demand.amounts;
        stocks = new Stock[amounts.length];
        wholePools = new boolean[amounts.length];
        for (int part = 0; part < amounts.length; part++) {
            int type = demand.types[part];
            stocks[part] = kind.stock(type);
            wholePools[part] = type >= 0 && share.wholePools.get(type);
        }
    }

    @Override
    public long count(long[] held) {
        long count = isBlocked(held) ? 0 : limit;
        for (int part = 0; part < amounts.length && count > 0; part++) {
            long free = stocks[part].free(held, wholePools[part]);
            if (free < amounts[part]) {
                return 0;
            }
            count = count == 1 || amounts[part] == 0 ? count : Math.min(count, free / amounts[part]);
        }
        return count;
    }

    /** Returns whether nothing in the node may be held, by a job that shares it either. */
    public boolean needsClearNode() {
        return needsClearNode;
    }

    /** Returns whether the node as a whole is held, so that its parts do not matter. */
    public boolean isBlocked(long[] held) {
        return (needsOpenNode && (held[0] & 1) != 0) || (needsClearNode && !kind.isClear(0, held));
    }

    /** Returns what is free of every part. */
    public Demand free(long[] held) {
        long[] free = new long[amounts.length];
        for (int part = 0; part < free.length; part++) {
            free[part] = free(part, held);
        }
        return demand.withAmounts(free);
    }

    public long free(int part, long[] held) {
        return stocks[part].free(held, wholePools[part]);
    }

    public int parts() {
        return amounts.length;
    }

    /** Returns how much of a part one share takes. */
    public long amount(int part) {
        return amounts[part];
    }

    /** Returns whether no part can be made up of pools in more than one way. */
    public boolean hasSinglePools() {
        for (Stock stock : stocks) {
            if (stock.poolCount() > 1) {
                return false;
            }
        }
        return true;
    }
}
