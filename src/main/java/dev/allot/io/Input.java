package dev.allot.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Text that can be read more than once, whether it is in a file or in memory. */
public record Input(String name, Supplier<InputStream> opener) {
    public static Input of(Path file) {
        return new Input(Inputs.name(file), () -> Inputs.open(file));
    }

    /** Takes what messages are to call the text. */
    public static Input ofText(String text, String name) {
        return new Input(name, () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}
