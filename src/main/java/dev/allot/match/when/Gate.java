package dev.allot.match.when;

import org.jspecify.annotations.Nullable;

/** Turns amounts into a number of whole sets, such as a chassis's free nodes and disks into slot instances. */
final class Gate {
    private final @Nullable Inlet outlet;
    private final long most;
    private final long weight;
    private @Nullable Inlet lastInlet;
    private long sets;

    /** One ingredient of a set, which any number of supplies and gates add to. */
    final class Inlet {
        private final long perSet;
        private final @Nullable Inlet previous;
        private long amount;

        private Inlet(long perSet) {
            this.perSet = perSet;
            previous = lastInlet;
        }

        void add(long change) {
            amount += change;
            recount();
        }
    }

    /** Makes a gate that gives up to {@code most} sets to its outlet, each worth {@code weight} there. */
    Gate(@Nullable Inlet outlet, long most, long weight) {
        this.outlet = outlet;
        this.most = most;
        this.weight = weight;
    }

    /** Adds an ingredient, of which there is none yet. A gate without any gives nothing. */
    Inlet inlet(long perSet) {
        Inlet inlet = new Inlet(perSet);
        lastInlet = inlet;
        recount();
        return inlet;
    }

    long sets() {
        return sets;
    }

    private void recount() {
        long count = most;
        for (Inlet inlet = lastInlet; inlet != null && count > 0; inlet = inlet.previous) {
            count = inlet.amount < inlet.perSet ? 0 : count == 1 ? 1 : Math.min(count, inlet.amount / inlet.perSet);
        }
        if (count != sets && outlet != null) {
            outlet.add((count - sets) * weight);
        }
        sets = count;
    }
}
