package dev.allot.sim.trace;

import static dev.allot.sim.trace.Traces.describe;
import static dev.allot.sim.trace.Traces.swf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwfFormatTest {
    private static final String REST = " -1 1 7 -1 -1 -1 -1 -1 -1\n";

    @Test
    void sortsBySubmitTimeKeepingTiesInFileOrder() {
        Trace trace = Traces.of("; MaxProcs: 8\n" + swf(1, 9, 5, 2, 10) + swf(3, 4, 5, 1, 10) + swf(2, 4, 5, 2, 10));

        assertThat(describe(trace))
                .containsExactly("3 4 5/10 slot/core", "2 4 5/10 slot=2/core", "1 9 5/10 slot=2/core");
        assertThat(trace.processors()).isEqualTo(8);
        assertThat(trace.requests()).hasSize(2);
    }

    @Test
    void countsWhatItSkipsAndChanges() {
        Trace trace = Traces.of("; MaxProcs: 8\n"
                + swf(1, 0, 5, 1, -1)
                + swf(2, 0, 0, 1, 10)
                + swf(3, -1, 5, 1, 10)
                + swf(4, 0, 5, 9, 10)
                + "5 0 -1 5 9 -1 -1 2 10" + REST
                + swf(6, 0, 5, -1, 10)
                + swf(7, 0, 5, 1, 0)
                + "8 0 -1 50 3 -1 -1 -1 10" + REST
                + "9 0.0 -1 4.25 3 1.5 -1 2.0 10" + REST);

        assertThat(describe(trace)).containsExactly("8 0 10/10 slot=3/core", "9 0 5/10 slot=2/core");
        assertThat(trace.remarks().skipped())
                .isEqualTo(Map.of(
                        "no estimate", 2,
                        "run time not positive", 1,
                        "negative submit time", 1,
                        "wider than MaxProcs", 2,
                        "no processors", 1));
        assertThat(trace.remarks().adjusted())
                .isEqualTo(Map.of("killed at the estimate", 1, "run time rounded up to a second", 1));
    }

    @Test
    void usesRunTimesWhenTheLogHasNoEstimatesAndMaxNodesWhenItHasNoMaxProcs() {
        Trace trace = Traces.of("; MaxNodes: 4\n; MaxProcs: -1\n" + swf(1, 0, 5, 2, -1), Processor.NODE);

        assertThat(describe(trace)).containsExactly("1 0 5/5 slot=2/node");
        assertThat(trace.processors()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 0 -1 5 1 -1 -1 1 1 | t:3: an SWF record has 18 fields separated by spaces, but this line has 9
            2 0 -1 5s 1 -1 -1 1 9 0 0 0 0 0 0 0 0 0 | t:3: field 4 (run time) must be a whole number
            2 0 -1 5 1 -1 -1 1.5 9 0 0 0 0 0 0 0 0 0 | t:3: field 8 (requested processors) must be a whole number
            2 99999999999999999999 -1 5 1 -1 -1 1 9 0 0 0 0 0 0 0 0 0 | t:3: field 2 (submit time) must be
            2 1700000000000 -1 5 1 -1 -1 1 9 0 0 0 0 0 0 0 0 0 | t:3: the submit time is beyond the limit
            ; MaxProcs: 9 | t:3: MaxProcs must have one value
            ; MaxProcs: 1,024 | t:3: MaxProcs must be a whole number
            """)
    void namesTheLineAndCause(String line, String message) {
        assertThatThrownBy(() -> Traces.of("; MaxProcs: 8\n" + swf(1, 0, 5, 1, 10) + line))
                .hasMessageStartingWith(message);
    }
}
