package dev.allot.find;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.Machines;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
    @ParameterizedTest
    @CsvSource({
        "/cluster0/chassis0/ssd[0-2], 3",
        "/cluster0/chassis[0-1]/hare[0-1], 0",
        "type=ssd, 16",
        "type=node and names=hare[2-4], 3"
    })
    void manyVerticesGoDownAtOnce(String target, int count) {
        Scheduler scheduler = Machines.rabbit("lonode");
        ThrowingCallable mark = () -> scheduler.setStatus(target, false);
        if (count == 0) {
            assertThatThrownBy(mark).hasMessage("the graph has no vertex /cluster0/chassis1/hare0");
        } else {
            assertThatCode(mark).doesNotThrowAnyException();
        }

        assertThat(IntStream.range(0, scheduler.graph().vertexLimit())
                        .filter(vertex -> !scheduler.graph().isUp(vertex)))
                .hasSize(count);
    }

    @Test
    void theSchedulerKnowsWhatIsDownButATraceDoesNot() {
        Scheduler scheduler = Machines.rabbit("lonode");
        scheduler.setStatus("type=ssd", false);
        assertThat(scheduler.allocate(Machines.job("slot/ssd"))).isInstanceOf(Outcome.Busy.class);

        scheduler.setStatus("status=down and names=ssd1", true);

        assertThat(scheduler.allocate(Machines.job("slot/ssd"))).isInstanceOf(Outcome.Granted.class);
        assertThatThrownBy(() -> Targets.in(Machines.RABBIT, "status=down"))
                .hasMessageContaining("only type, names and property");
    }

    @Test
    void anExpressionThatNamesNothingIsAMistakeUnlessItAsksForState() {
        Scheduler scheduler = Machines.rabbit("lonode");

        assertThatThrownBy(() -> scheduler.setStatus("names=hair3", false))
                .hasMessage("no vertex of the graph meets 'names=hair3'");
        assertThatCode(() -> scheduler.setStatus("status=down", true)).doesNotThrowAnyException();
    }
}
