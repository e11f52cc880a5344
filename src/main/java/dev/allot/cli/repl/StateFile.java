package dev.allot.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.History;
import dev.allot.io.AtomicFile;
import dev.allot.io.Document;
import dev.allot.io.Images;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A saved prompt: three lines of JSON, of which the first has the version and a checksum of the others. */
public final class StateFile {
    private static final String KEY = "allot_state";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 1 << 30;

    private StateFile() {}

    static void write(PromptState state, Path path) {
        String body = Images.write(state.own()) + "\n" + state.history().toJson();
        byte[] text = ("{\"" + KEY + "\":" + VERSION + ",\"sha256\":\"" + checksum(body) + "\"}\n" + body + "\n")
                .getBytes(UTF_8);
        if (text.length > MAX_BYTES) {
            throw new InputException(Location.of(path.toString()), "the state is larger than the limit of 1 GiB");
        }
        AtomicFile.write(path, out -> out.write(text));
    }

    public static PromptState read(Path path) {
        String name = Inputs.name(path);
        List<String> lines = Inputs.readString(path, MAX_BYTES)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.isEmpty() || !lines.get(0).matches("\\{\\s*\"" + KEY + "\".*")) {
            throw new InputException(new Location(name, 1, 0), "not a state that the prompt's 'save' wrote");
        }
        try {
            Document header = Document.parseJson(lines.get(0), name, 1);
            String version = header.require(KEY).asText();
            if (!version.equals(Integer.toString(VERSION))) {
                throw new InputException("the state is of version " + version + ", and this allot reads " + VERSION);
            }
            String sum = header.require("sha256").asText();
            if (lines.size() != 3 || !sum.equals(checksum(lines.get(1) + "\n" + lines.get(2)))) {
                throw new InputException(
                        "the saved state is damaged: it was cut short or changed, so its checksum is wrong");
            }
            History history = History.fromJson(lines.get(2));
            return Images.read(lines.get(1), PromptState.Own.class, own -> new PromptState(history, own));
        } catch (InputException fault) {
            throw fault.at(Location.of(name));
        }
    }

    private static String checksum(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
