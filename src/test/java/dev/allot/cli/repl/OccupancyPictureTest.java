package dev.allot.cli.repl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.NodeLoad;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OccupancyPictureTest {
    private static final List<NodeLoad> RACK = List.of(
            new NodeLoad("n0", "/c/rack0", true, 0, 10, false, false),
            new NodeLoad("n1", "/c/rack0", true, 3, 10, true, true),
            new NodeLoad("n2", "/c/rack0", true, 10, 10, true, false),
            new NodeLoad("n3", "/c/rack0", true, 0, 10, false, true),
            new NodeLoad("n4", "/c/rack0", false, 0, 10, false, false));

    @Test
    void eachNodeHasAMarkAndColourComesOnlyWhenAsked() {
        String plain = OccupancyPicture.of(RACK, 0, false);
        assertThat(plain).contains("rack0  .3#rx  26%\n").doesNotContain("\033");
        assertThat(OccupancyPicture.of(RACK, 0, true)).contains("\033[31mx\033[0m");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 500, 10_000})
    void tenThousandNodesFitOnAScreen(int perRack) {
        List<NodeLoad> nodes = IntStream.range(0, 10_000)
                .mapToObj(i -> new NodeLoad("n" + i, "/c/rack" + i / perRack, i != 77, 1, 4, true, false))
                .toList();
        List<String> lines = OccupancyPicture.of(nodes, 0, false).lines().toList();
        assertThat(lines).hasSizeLessThanOrEqualTo(43).allMatch(line -> line.length() <= 80);
        assertThat(lines.get(1)).contains("!");
    }
}
