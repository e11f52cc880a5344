package dev.allot.graph;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A read-only view of the numbers below a limit that pass a test: the vertices or edges, as JGraphT wants them. */
final class NumberSet extends AbstractSet<Integer> {
    private final int limit;
    private final int size;
    private final IntPredicate member;

    NumberSet(int limit, int size, IntPredicate member) {
        this.limit = limit;
        this.size = size;
        this.member = member;
    }

    @Override
    public boolean contains(Object value) {
        return value instanceof Integer number && number >= 0 && number < limit && member.test(number);
    }

    @Override
    public Iterator<Integer> iterator() {
        return IntStream.range(0, limit).filter(member).iterator();
    }

    @Override
    public int size() {
        return size;
    }
}
