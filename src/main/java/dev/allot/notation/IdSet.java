package dev.allot.notation;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An RFC 22 set of non-negative ids, kept as sorted ranges and never expanded. Immutable. */
public final class IdSet {
    /** The set with no ids. */
    public static final IdSet EMPTY = new IdSet(new long[0]);

    /** The first and last id of each range, ascending, with a gap between one range and the next. */
    private final long[] bounds;

    private IdSet(long[] bounds) {
        this.bounds = bounds;
    }

    /**
     * Reads an idset such as {@code 1-3,5} or {@code [1-3,5]}.
     *
     * @throws SyntaxException if the text breaks RFC 22, or an id has more than 18 digits
     */
    public static IdSet parse(String text) {
        return parse(new Cursor("idset", text));
    }

    static IdSet parse(Cursor in) {
        boolean bracketed = in.accept('[');
        Builder ids = new Builder();
        long previous = -1;
        boolean more = !in.atEnd() && in.peek() != ']';
        while (more) {
            int start = in.index();
            long first = in.number();
            long last = in.accept('-') ? in.number() : first;
            if (first <= previous || last < first) {
                throw in.error(start, "ids must be in ascending order, each once");
            }
            ids.addRange(first, last);
            previous = last;
            more = in.accept(',');
        }
        if (bracketed) {
            in.expect(']');
        }
        in.expectEnd();
        return ids.build();
    }

    /** Returns the set of these non-negative ids, which may come in any order and repeat. */
    public static IdSet of(long... ids) {
        Builder builder = new Builder();
        for (long id : ids) {
            builder.add(id);
        }
        return builder.build();
    }

    /** Returns whether the set holds an id, in time logarithmic in the number of ranges. */
    public boolean contains(long id) {
        int found = Arrays.binarySearch(bounds, id);
        // An id that is no bound is inside a range when it would be inserted before that range's end.
        return found >= 0 || (~found & 1) == 1;
    }

    /** Returns the largest id that is at most {@code limit}, or -1 if there is none. */
    public long floor(long limit) {
        if (contains(limit)) {
            return limit;
        }
        int above = ~Arrays.binarySearch(bounds, limit);
        return above == 0 ? -1 : bounds[above - 1];
    }

    /** Returns whether the set has no ids. */
    public boolean isEmpty() {
        return bounds.length == 0;
    }

    /** Returns the number of ids. */
    public long size() {
        long size = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            size += bounds[i + 1] - bounds[i] + 1;
        }
        return size;
    }

    /** Returns the number of runs of consecutive ids. */
    public int rangeCount() {
        return bounds.length / 2;
    }

    /** Returns the first id of a range; ranges are numbered from 0 in ascending order. */
    public long rangeStart(int range) {
        return bounds[2 * range];
    }

    /** Returns the last id of a range, inclusive. */
    public long rangeEnd(int range) {
        return bounds[2 * range + 1];
    }

    /** Returns the ids in ascending order. Check {@link #size} first when the set came from input. */
    public LongStream stream() {
        return LongStream.range(0, rangeCount())
                .flatMap(range -> LongStream.rangeClosed(rangeStart((int) range), rangeEnd((int) range)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IdSet set && Arrays.equals(bounds, set.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    /** Returns the compressed form without brackets, such as {@code 0-1,5}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < bounds.length; i += 2) {
            if (i > 0) {
                text.append(',');
            }
            text.append(bounds[i]);
            if (bounds[i + 1] > bounds[i]) {
                text.append('-').append(bounds[i + 1]);
            }
        }
        return text.toString();
    }

    /** Collects ids in any order; ascending order needs no sort. Not thread-safe. */
    public static final class Builder {
        private long[] bounds = new long[4];
        private int length;
        private boolean ascending = true;

        /** Starts an empty set. */
        public Builder() {}

        /** Adds one non-negative id. */
        public Builder add(long id) {
            return addRange(id, id);
        }

        /** Adds the ids from {@code first} to {@code last}, inclusive. */
        public Builder addRange(long first, long last) {
            if (first < 0 || last < first) {
                throw new IllegalArgumentException("not a range of ids: " + first + " to " + last);
            }
            if (length > 0) {
                if (first < bounds[length - 2]) {
                    ascending = false;
                } else if (first - 1 <= bounds[length - 1]) {
                    bounds[length - 1] = Math.max(last, bounds[length - 1]);
                    return this;
                }
            }
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * length);
            }
            bounds[length++] = first;
            bounds[length++] = last;
            return this;
        }

        /** Returns the set of the ids added so far. */
        public IdSet build() {
            if (ascending) {
                return new IdSet(Arrays.copyOf(bounds, length));
            }
            // Sorting starts and ends apart pairs them differently, but covers the same ids.
            long[] starts = new long[length / 2];
            long[] ends = new long[length / 2];
            for (int i = 0; i < starts.length; i++) {
                starts[i] = bounds[2 * i];
                ends[i] = bounds[2 * i + 1];
            }
            Arrays.sort(starts);
            Arrays.sort(ends);
            Builder sorted = new Builder();
            for (int i = 0; i < starts.length; i++) {
                sorted.addRange(starts[i], ends[i]);
            }
            return sorted.build();
        }
    }
}
