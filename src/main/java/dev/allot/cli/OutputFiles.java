package dev.allot.cli;

import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks where a long run will write before it starts, so that a mistyped name costs neither time nor an input. */
final class OutputFiles {
    private final List<Path> taken = new ArrayList<>();

    OutputFiles(List<Path> inputs) {
        taken.addAll(inputs);
    }

    /** Notes an output that has been checked. Null is no output. */
    OutputFiles avoid(@Nullable Path output) {
        if (output != null) {
            taken.add(output);
        }
        return this;
    }

    /** Refuses an output that cannot be written, or that is an input or another output. Null is no output. */
    OutputFiles check(@Nullable Path output) {
        if (output == null) {
            return this;
        }
        if (taken.stream().anyMatch(other -> isSame(output, other))) {
            throw new InputException(Location.of(output.toString()), "this command already reads or writes that file");
        }
        taken.add(output);
        // Opening and closing a pipe would end its reader's input.
        if (!Files.exists(output) || Files.isRegularFile(output) || Files.isDirectory(output)) {
            AtomicFile.create(output).close();
        }
        return this;
    }

    /** Checks the last outputs, which are known to differ from one another and may be thousands. */
    void checkDistinct(Collection<Path> outputs) {
        outputs.forEach(output -> new OutputFiles(taken).check(output));
    }

    private static boolean isSame(Path output, Path other) {
        if (!Files.exists(output) || !Files.exists(other)) {
            return output.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
        try {
            return Files.isRegularFile(output) && Files.isSameFile(output, other);
        } catch (IOException e) {
            throw Inputs.failure(output.toString(), e);
        }
    }
}
