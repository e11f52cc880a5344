package dev.allot.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void replacesTheTargetOfALinkAndKeepsItsPermissions() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), target.getFileName());
        AtomicFile.write(link, out -> out.write('n'));
        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("link", "target");
    }

    @Test
    void aFailedWriteChangesNothing() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        assertThatThrownBy(() -> AtomicFile.write(target, out -> {
                    out.write(new byte[1 << 17]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage(target + ": No space left on device");
        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("target");
    }

    @Test
    void aMissingFolderNamesTheFile() {
        Path target = folder.resolve("gone/out");
        assertThatThrownBy(() -> AtomicFile.create(target)).hasMessage(target + ": no such file or directory");
    }

    @Test
    @Timeout(60)
    void anInterruptedProcessLeavesNothingBehind() throws IOException, InterruptedException {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        UnfinishedWriter.class.getName(),
                        folder.resolve("out").toString())
                .start();
        try {
            assertThat(writer.inputReader().readLine()).isEqualTo("writing");
            assertThat(folder.toFile().list()).hasSize(1);
        } finally {
            writer.destroy();
        }
        writer.waitFor();
        assertThat(folder).isEmptyDirectory();
    }

    static final class UnfinishedWriter {
        public static void main(String[] args) throws InterruptedException {
            AtomicFile.create(Path.of(args[0]));
            System.out.println("writing");
            TimeUnit.MINUTES.sleep(1);
        }
    }
}
