package dev.allot.match.contention;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontierTest {
    /** Every way to take one mix from each subtree, against the table. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aMixIsGivenIfSomeChoiceInEachSubtreeAddsUpToIt(int entries) {
        Random random = new Random(entries);
        for (int round = 0; round < 300; round++) {
            long[] caps = random.longs(entries, 0, 7).toArray();
            Frontier frontier = new Frontier(caps);
            List<long[]> sums = List.of(new long[entries]);
            for (int subtree = random.nextInt(4); subtree >= 0; subtree--) {
                List<long[]> mixes = Stream.generate(
                                () -> random.longs(entries, 0, 4).toArray())
                        .limit(1 + random.nextInt(3))
                        .toList();
                frontier = frontier.plus(mixes);
                sums = sums.stream()
                        .flatMap(sum -> mixes.stream().map(mix -> plus(sum, mix)))
                        .toList();
            }
            long[] wanted =
                    Arrays.stream(caps).map(cap -> random.nextLong(cap + 1)).toArray();
            assertThat(frontier.gives(wanted)).isEqualTo(anyCovers(sums, wanted));
            assertThat(anyCovers(frontier.largestMixes(), wanted)).isEqualTo(anyCovers(sums, wanted));
        }
    }

    private static long[] plus(long[] one, long[] other) {
        return IntStream.range(0, one.length).mapToLong(i -> one[i] + other[i]).toArray();
    }

    private static boolean anyCovers(List<long[]> mixes, long[] wanted) {
        return mixes.stream().anyMatch(mix -> IntStream.range(0, mix.length).allMatch(i -> mix[i] >= wanted[i]));
    }
}
