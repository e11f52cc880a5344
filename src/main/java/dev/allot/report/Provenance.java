package dev.allot.report;

import dev.allot.io.Inputs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What made a study. Shards from before it was recorded have empty parts.
 *
 * @param command as a shell would read it; for merged shards, that of the first and then the merge, on two lines
 */
public record Provenance(String command, String version, List<Input> inputs) {
    public static final Provenance UNKNOWN = new Provenance("", "", List.of());

    /** A file as it was on disk. A pipe, which cannot be read again, has 0 bytes and an empty checksum. */
    public record Input(String name, long bytes, String sha256) {
        static Input of(Path file) {
            if (Inputs.isStandardInput(file) || !Files.isRegularFile(file)) {
                return new Input(Inputs.name(file), 0, "");
            }
            try (DigestInputStream in =
                    new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
                return new Input(
                        Inputs.name(file),
                        in.transferTo(OutputStream.nullOutputStream()),
                        HexFormat.of().formatHex(in.getMessageDigest().digest()));
            } catch (IOException e) {
                throw Inputs.failure(Inputs.name(file), e);
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static Provenance of(List<String> words, String version, List<Path> inputs) {
        return new Provenance(
                words.stream().map(Provenance::quoted).collect(Collectors.joining(" ")),
                version,
                inputs.stream().distinct().map(Input::of).toList());
    }

    /** Returns one line that differs if the program or the bytes of an input do. */
    public String fingerprint() {
        return inputs.stream().map(Input::sha256).collect(Collectors.joining(" ", version + " ", ""));
    }

    public Provenance followedBy(Provenance merge) {
        return equals(UNKNOWN) ? merge : new Provenance(command + "\n" + merge.command, version, inputs);
    }

    private static String quoted(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
