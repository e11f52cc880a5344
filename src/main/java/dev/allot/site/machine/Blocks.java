package dev.allot.site.machine;

import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.site.Hardware;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;

/** A machine's nodes in blocks. Those pair up in their order, level by level, and a job keeps to the smallest that its size calls for. */
public final class Blocks {
    /** The level at which any number of blocks are one. */
    private static final int ALL = 30;

    private final List<BitSet> blocks = new ArrayList<>();
    private final BitSet outside;
    private final int size;

    /** A bit for each level that binds. */
    private final int levels;

    public Blocks(Hardware.Blocks described, Hardware hardware, Inventory machine) {
        outside = machine.select(Constraint.ALWAYS);
        for (Hostlist hosts : described.nodes()) {
            BitSet nodes = machine.select(Constraint.hosts(hosts));
            nodes.and(outside);
            outside.andNot(nodes);
            blocks.add(nodes);
        }
        IntSummaryStatistics sizes = described.nodes().stream()
                .mapToInt(hosts -> (int) hosts.size())
                .filter(count -> count > 0)
                .summaryStatistics();
        size = described.sizes().isEmpty() ? sizes.getMin() : described.sizes().get(0);
        levels = described.sizes().isEmpty()
                ? -1
                : described.sizes().stream().reduce(1 << ALL, (bits, each) -> bits | each / size);
        // The nodes that a study adds come in blocks like the others.
        BitSet added = hardware.nodes().isEmpty() || sizes.getCount() == 0 ? new BitSet() : (BitSet) outside.clone();
        hardware.nodes().forEach(group -> added.andNot(machine.select(Constraint.hosts(group.hosts()))));
        outside.andNot(added);
        int[] numbers = added.stream().toArray();
        for (int i = 0; i < numbers.length; i++) {
            if (i % sizes.getMax() == 0) {
                blocks.add(new BitSet());
            }
            blocks.get(blocks.size() - 1).set(numbers[i]);
        }
    }

    /** Returns the nodes of each block of the lowest level. The sets must not be changed. */
    public List<BitSet> all() {
        return blocks;
    }

    /** Returns the nodes that are in none, and serve together as if there were no blocks. */
    public BitSet outside() {
        return outside;
    }

    /** Returns the level of the one block that so many nodes must lie in. At level 1 it is two of the lowest, and so on. */
    public int levelFor(long nodes) {
        int level = 0;
        while (level < ALL && ((long) size << level < nodes || (levels & 1 << level) == 0)) {
            level++;
        }
        return level;
    }

    /** Returns the next level beneath that, of whose blocks they may span only {@link #mostSpanned}. */
    public int levelBeneath(long nodes) {
        return Math.max(0, 31 - Integer.numberOfLeadingZeros(levels & ((1 << levelFor(nodes)) - 1)));
    }

    public long mostSpanned(long nodes) {
        long each = (long) size << levelBeneath(nodes);
        return (nodes + each - 1) / each;
    }

    /** Returns the sets of which a job of so many nodes must keep to one. */
    public List<BitSet> domains(long nodes) {
        int level = levelFor(nodes);
        List<BitSet> domains = new ArrayList<>();
        for (int block = 0; block < blocks.size(); block++) {
            if (domains.size() == block >> level) {
                domains.add(new BitSet());
            }
            domains.get(block >> level).or(blocks.get(block));
        }
        domains.add(outside);
        return domains;
    }
}
