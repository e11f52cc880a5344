package dev.allot.proof;

/** What a sequence makes much of, because it would otherwise come up too seldom to be tested. */
enum Focus {
    NONE,
    /** A part with two parents, which go down and come up. */
    ROUTES,
    /** Flexible slots with a form of a spared type. */
    FORMS,
    /** Entries that say {@code exclusive: false}, and jobs that are adopted. */
    SHARING,
    /** Disks in a vertex of another spared type. */
    SHELVES,
    /** Storage nodes that jobs share, under a policy that gives other nodes whole. */
    RABBITS;

    static Focus of(long seed) {
        return switch (Math.floorMod(seed, 11)) {
            case 3 -> ROUTES;
            case 4, 8 -> FORMS;
            case 9 -> SHARING;
            case 2 -> SHELVES;
            case 6 -> RABBITS;
            default -> NONE;
        };
    }
}
