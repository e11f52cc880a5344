package dev.allot.graph.io.descriptor;

import dev.allot.graph.GraphBuilder;
import dev.allot.io.Document;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A descriptor's {@code ids} or {@code ranks}: an idset, or a list of numbers and idsets to give them any order. */
final class Numbers {
    private final long[] firsts;
    /** The position of each run's first number, and then the size. */
    private final long[] offsets;

    private Numbers(List<long[]> runs) {
        firsts = new long[runs.size()];
        offsets = new long[runs.size() + 1];
        for (int i = 0; i < firsts.length; i++) {
            firsts[i] = runs.get(i)[0];
            offsets[i + 1] = offsets[i] + runs.get(i)[1] - firsts[i] + 1;
        }
    }

    /** Reads numbers from -1 to {@code most}. */
    static Numbers read(Document value, long most) {
        List<long[]> runs = new ArrayList<>();
        for (Document item : value.is(Document.Kind.LIST) ? value.items() : List.of(value)) {
            int before = runs.size();
            if (item.is(Document.Kind.NUMBER)) {
                runs.add(new long[] {item.asLong(), item.asLong()});
            } else {
                IdSet set = item.as(IdSet::parse);
                for (int range = 0; range < set.rangeCount(); range++) {
                    runs.add(new long[] {set.rangeStart(range), set.rangeEnd(range)});
                }
            }
            for (long[] run : runs.subList(before, runs.size())) {
                if (run[0] < -1 || run[1] > most || run[1] - run[0] >= GraphBuilder.MAX_VERTICES) {
                    throw item.mismatch("at most " + GraphBuilder.MAX_VERTICES + " numbers from -1 to " + most);
                }
            }
        }
        return new Numbers(runs);
    }

    /** Returns the text that {@link #read} takes for these numbers, as JSON. */
    static String spell(long[] numbers) {
        List<String> runs = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= numbers.length; i++) {
            if (i == numbers.length || numbers[i] != numbers[i - 1] + 1 || numbers[start] < 0) {
                runs.add(
                        i - start == 1
                                ? Long.toString(numbers[start])
                                : "\"" + numbers[start] + "-" + numbers[i - 1] + "\"");
                start = i;
            }
        }
        return runs.size() == 1 ? runs.get(0) : runs.toString();
    }

    long size() {
        return offsets[firsts.length];
    }

    /** Returns the number at a position, starting again after the last. */
    long get(long position) {
        long index = position % size();
        int found = Arrays.binarySearch(offsets, index);
        int run = found >= 0 ? found : ~found - 1;
        return firsts[run] + index - offsets[run];
    }
}
