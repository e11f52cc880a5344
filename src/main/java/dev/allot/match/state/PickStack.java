package dev.allot.match.state;

import dev.allot.match.rules.Amounts;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The picks made so far that have no parent yet. Every step of the search pushes what it finds and, if it fails,
 * drops back to the size at which it began. Whatever is on the stack is claimed.
 */
public final class PickStack {
    private static final int SHORT_RUN = 24;

    private final Claims claims;
    private Pick[] picks = new Pick[16];
    private int size;

    public PickStack(Claims claims) {
        this.claims = claims;
    }

    public int size() {
        return size;
    }

    public Pick get(int index) {
        return picks[index];
    }

    public void set(int index, Pick pick) {
        picks[index] = pick;
    }

    /** Claims a vertex that is not yet pushed, since what lies beneath it is still to be chosen. */
    public void claim(Pick pick) {
        claims.add(pick);
    }

    /** Gives up a pick that is not on the stack, with its parts. */
    public void unclaim(Pick pick) {
        claims.removeTree(pick);
    }

    /** Returns the worth of the picks from an index up. */
    public long worthFrom(int index) {
        long worth = 0;
        for (int i = index; i < size; i++) {
            worth = Amounts.plus(worth, picks[i].worth());
        }
        return worth;
    }

    /** Pushes a pick that is already claimed. */
    public void push(Pick pick) {
        if (size == picks.length) {
            picks = Arrays.copyOf(picks, size * 2);
        }
        picks[size++] = pick;
    }

    /** Removes the picks from an index up; they stay claimed. */
    public Pick[] popFrom(int index) {
        Pick[] popped = new Pick[size - index];
        System.arraycopy(picks, index, popped, 0, popped.length);
        size = index;
        return popped;
    }

    /** Gives up the picks from an index up. */
    public void dropFrom(int index) {
        while (size > index) {
            claims.removeTree(picks[--size]);
        }
    }

    /** Gives up the picks from an index up, and returns them for {@link #restore}. */
    public Pick[] setAside(int index) {
        Pick[] aside = popFrom(index);
        for (Pick pick : aside) {
            claims.removeTree(pick);
        }
        return aside;
    }

    public void restore(Pick[] aside) {
        for (Pick pick : aside) {
            claims.addTree(pick);
            push(pick);
        }
    }

    /** Sorts from an index up, best score first; equal scores keep the order in which they were found. */
    public void sortFrom(int index) {
        if (size - index > SHORT_RUN) {
            Arrays.sort(picks, index, size, ByScore.INSTANCE);
            return;
        }
        for (int next = index + 1; next < size; next++) {
            Pick pick = picks[next];
            int at = next;
            for (; at > index && picks[at - 1].score > pick.score; at--) {
                picks[at] = picks[at - 1];
            }
            picks[at] = pick;
        }
    }

    /** Sorts from an index up by runs of consecutive scores: the best run first, in graph order within it. */
    public void sortByRunsFrom(int index) {
        sortFrom(index);
        for (int start = index, end = index + 1; start < size; start = end++) {
            while (end < size && picks[end].score - picks[end - 1].score <= 1) {
                end++;
            }
            Arrays.sort(picks, start, end, Comparator.comparingInt(pick -> pick.position));
        }
    }

    /** Keeps the best {@code limit} of the picks from an index up. */
    public void keepBest(int index, long limit) {
        sortFrom(index);
        keepFirst(index, limit);
    }

    public void keepFirst(int index, long limit) {
        if (size - index > limit) {
            dropFrom(index + (int) limit);
        }
    }

    private enum ByScore implements Comparator<Pick> {
        INSTANCE;

        @Override
        public int compare(Pick a, Pick b) {
            return Long.compare(a.score, b.score);
        }
    }
}
