package dev.allot.cli.repl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Scheduler;
import dev.allot.graph.ResourceGraph;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    private static final ResourceGraph GRAPH = Scheduler.readGraph(Path.of("graphs/rabbit.json"));

    private static List<String> offered(String line) {
        List<String> words = List.of(line.split(" ", -1));
        int last = words.size() - 1;
        return new Completion(() -> GRAPH)
                .after(words.subList(0, last), words.get(last)).stream()
                        .map(Candidate::value)
                        .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "ma, match",
        "m al, allocate_orelse_reserve",
        "match allocate job, jobspecs/",
        "why jobspecs/co, jobspecs/cores.yaml",
        "why slot/core --r, --requires",
        "update allocate jgf graphs/, graphs/rabbit.json",
        "show /, /cluster0/",
        "set-status /cluster0/chassis1/h, /cluster0/chassis1/hare4/",
        "remove /cluster0/chassis1/s, /cluster0/chassis1/ssd0",
        "set-status /cluster0 d, down"
    })
    void offers(String line, String candidate) {
        assertThat(offered(line)).contains(candidate);
    }

    @Test
    void offersNothingBeneathWhatIsNotThere() {
        assertThat(offered("show /nowhere/")).isEmpty();
        assertThat(offered("cat nowhere/")).isEmpty();
        assertThat(offered("nonsense a")).isEmpty();
    }
}
