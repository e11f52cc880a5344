package dev.allot.io;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Long columns of numbers that mostly repeat or count, as runs of three: the first, the step and the length. */
public final class NumberRuns {
    private NumberRuns() {}

    public static long[] pack(int count, IntToLongFunction column) {
        LongStream.Builder runs = LongStream.builder();
        for (int from = 0, to = 1; from < count; from = to++) {
            long first = column.applyAsLong(from);
            long step = to < count ? column.applyAsLong(to) - first : 0;
            while (to < count && column.applyAsLong(to) == first + step * (to - from)) {
                to++;
            }
            runs.add(first).add(step).add(to - from);
        }
        return runs.build().toArray();
    }

    public static long[] pack(int[] column) {
        return pack(column.length, index -> column[index]);
    }

    public static LongStream unpack(long[] runs) {
        return IntStream.range(0, runs.length / 3)
                .boxed()
                .flatMapToLong(run ->
                        LongStream.range(0, runs[3 * run + 2]).map(index -> runs[3 * run] + index * runs[3 * run + 1]));
    }

    public static int[] unpackInts(long[] runs) {
        return unpack(runs).mapToInt(Math::toIntExact).toArray();
    }
}
