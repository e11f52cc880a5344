package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes pages and their inputs in a folder. */
record Pages(Path folder) {
    Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "trace", ""), text);
    }

    Path of(Object... arguments) throws IOException {
        Path page = Files.createTempFile(folder, "page", ".html");
        List<Object> command = new ArrayList<>(List.of(arguments));
        command.addAll(List.of("--report", page));
        Ran ran = Ran.allot(command.toArray());
        assertThat(ran.status()).as(ran.err()).isZero();
        return page;
    }

    /** Takes a command and its options for the example's trace and machine. */
    Path ofExample(String command) throws IOException {
        return of((Object[]) (command + " traces/mixed.jsonl -L traces/machine.yaml").split(" "));
    }
}
