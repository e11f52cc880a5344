package dev.allot.sim.trace;

import static dev.allot.sim.trace.Traces.describe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.sim.trace.read.TraceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesFormatTest {
    static final String LOG = """
            {"id": "a", "submit": 0, "run": "1.5m", "estimate": "1:00:00", "shape": "slot=2/node", "name": "é"}
            {"submit": 5.0, "run": 7, "shape": "slot=2/node", "constraints": "fast"}
            {"at": 9, "up": "/c/n1"}
            {"at": "3s", "down": ["/c/n1", "/c/n2"]}
            {"id": 7, "submit": 6, "run": 7, "shape": "slot=2/node", "constraints": {"properties": ["fast"]}}
            {"submit": 8, "run": 70, "jobspec": {"resources": [{"type": "core", "count": 2}], \
            "attributes": {"system": {"duration": 60}}}}
            """;

    @Test
    void readsJobsAndStatusChanges() {
        Trace trace = Traces.of(LOG);

        assertThat(describe(trace))
                .containsExactly(
                        "a 0 90/3600 slot=2/node",
                        "2 5 7/7 slot=2/node fast",
                        "7 6 7/7 slot=2/node fast",
                        "4 8 60/60 core=2");
        assertThat(trace.requests()).hasSize(3);
        assertThat(trace.statusChanges())
                .extracting(change -> change.time() + " " + change.path() + " " + change.up())
                .containsExactly("3 /c/n1 false", "3 /c/n2 false", "9 /c/n1 true");
    }

    @Test
    void findsAJobspecFileBesideTheTrace(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("my job.yaml"),
                "resources: [{type: gpu, count: 3}]\nattributes: {system: {duration: 50}}\n");
        Path trace =
                Files.writeString(folder.resolve("t"), "{\"submit\": 1, \"run\": 2, \"jobspec\": \"my job.yaml\"}");

        assertThat(describe(TraceFiles.read(trace, Traces.withoutMachine(Processor.CORE))))
                .containsExactly("1 1 2/50 gpu=3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"submit": 0, "run": 1, "shape": "core", "estimat": 1} | did you mean 'estimate'?
            {"submit": 0, "run": 1, "run": 2, "shape": "core"}     | 'run'
            {"submit": -1, "run": 1, "shape": "core"}              | 'submit' must be from 0 to
            {"submit": 0, "run": 1e99, "shape": "core"}            | 'run' must be from 0 to
            {"submit": 0, "run": 1, "estimate": 0, "shape": "core"} | 'estimate' must be above 0
            {"submit": 0, "run": 1}                                | either 'shape' or 'jobspec'
            {"submit": 0, "run": 1, "shape": "core=/"}             | bad shape
            {"submit": 0, "run": 1, "jobspec": "absent.yaml"}      | no jobspec file 'absent.yaml'
            {"submit": 0, "run": 1, "jobspec": {"resources": 1}}   | in the jobspec: 'resources' must be a list
            {"id": 1, "submit": 0, "run": 1, "shape": "core"}      | job id '1' is used twice
            {"at": 0, "down": "/a", "up": "/b"}                    | unknown key 'up'
            {"down": "/a"}                                         | missing key 'at'
            """)
    void namesTheLineAndCause(String line, String cause) {
        assertThatThrownBy(() -> Traces.of("{\"submit\": 0, \"run\": 1, \"shape\": \"core\"}\n" + line))
                .hasMessageStartingWith("t:2")
                .hasMessageContaining(cause);
    }
}
