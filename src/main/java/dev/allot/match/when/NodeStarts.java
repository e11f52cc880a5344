package dev.allot.match.when;

import dev.allot.calendar.Sheet;

/** The times at which nodes can give so much for so long. They are asked for in ascending order. */
public interface NodeStarts {
    /** Hears of a half-open range of nodes, each of which gives so much. */
    interface Givers {
        void give(int first, int end, long each);
    }

    /** Returns the first start from this one on that counts allow, or {@link Sheet#NEVER} if there is none by a time. */
    long firstFrom(long start, long until);

    /** Returns a start that has not been looked at and before which nothing is gained, or {@link Sheet#NEVER}. */
    long nextChange();

    /** Tells in order the nodes that give anything at the start just found. */
    void forEachGiver(Givers givers);
}
