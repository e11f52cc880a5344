package dev.allot.match.policy;

/** The lowest subtree that holds the job, and of those the tightest; failing that, the roomiest first. */
final class CompactPolicy implements LoadAwarePolicy {
    // A rank's fields, from the most weighty: its class, height, room, and what is free.
    private static final long ONE_OF_THE_COUNT = 1L << 62;
    private static final long TOO_SMALL = 1L << 61;
    private static final int HEIGHT_SHIFT = 52;
    private static final int ROOM_SHIFT = 20;
    private static final long MOST_ROOM = (1L << (HEIGHT_SHIFT - ROOM_SHIFT)) - 1;
    private static final long MOST_FREE = (1L << ROOM_SHIFT) - 1;

    @Override
    public String name() {
        return "compact";
    }

    @Override
    public long rank(Subtree subtree) {
        boolean innermost = subtree.height() == 0;
        // Any node would hold a job of one node, so racks are chosen first, and their nodes after them.
        if (innermost && subtree.asks(subtree.graph().type(subtree.vertex())) > 0) {
            return ONE_OF_THE_COUNT | free(subtree);
        }
        if (!subtree.holdsRest()) {
            return TOO_SMALL - subtree.room();
        }
        long room = Math.min(subtree.room(), MOST_ROOM);
        return (long) subtree.height() << HEIGHT_SHIFT | room << ROOM_SHIFT | (innermost ? free(subtree) : 0);
    }

    private static long free(Subtree subtree) {
        return Math.min(subtree.free(subtree.total("core") > 0 ? "core" : "node"), MOST_FREE);
    }
}
