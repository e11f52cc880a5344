package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A case for {@code allot verify} that a test writes and edits. */
record CaseFolder(Path path) {
    static final String FOUR_NODES = "-L graphs/four-nodes.R.json -P low -F rlite";

    static CaseFolder of(Path path, String args) throws IOException {
        return new CaseFolder(Files.createDirectories(path)).with("args", args);
    }

    CaseFolder with(String name, String text) throws IOException {
        Files.writeString(file(name), text);
        return this;
    }

    CaseFolder edit(String name, String from, String to) throws IOException {
        assertThat(read(name)).contains(from);
        return with(name, read(name).replace(from, to));
    }

    CaseFolder recorded() {
        Ran ran = verify("--update");
        assertThat(ran.out()).contains("UPDATED", " 0 failed");
        return this;
    }

    Path file(String name) {
        return path.resolve(name);
    }

    String read(String name) throws IOException {
        return Files.readString(file(name));
    }

    Ran verify(Object... options) {
        return Ran.allot(
                Stream.concat(Stream.of("verify", path), Stream.of(options)).toArray());
    }

    /** Returns what is printed of the case, which must fail. */
    String failure(Object... options) {
        Ran ran = verify(options);
        assertThat(ran.status()).as(ran.out()).isOne();
        return ran.out();
    }

    void assertPasses(int runs) {
        assertThat(verify()).isEqualTo(new Ran(0, "verify: " + runs + " passed, 0 failed\n", ""));
    }
}
