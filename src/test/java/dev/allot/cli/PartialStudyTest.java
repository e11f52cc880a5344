package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.report.Study;
import dev.allot.report.Sweep;
import dev.allot.report.SweepRunner;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class PartialStudyTest {
    @Test
    void aRowThatFinishedAloneKeepsItsLabel() {
        ReplayOptions options = new ReplayOptions();
        new CommandLine(options).parseArgs("-L", "traces/machine.yaml", "--load", "1,2");
        Sweep sweep = options.plan(null, null).load(Path.of("traces/mixed.jsonl"));
        SweepRunner runner = new SweepRunner(sweep);
        runner.run(List.of(1), 1, new SweepRunner.Wanted(false, false, null, () -> {}));

        assertThat(Study.ofPart(sweep, runner.finishedRows()).labels()).hasToString("[load 2]");
    }
}
