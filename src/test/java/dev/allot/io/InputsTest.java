package dev.allot.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.notation.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
    private static final String TEXT = "café \uD83D\uDE00\n".repeat(3000);

    @TempDir
    Path folder;

    @Test
    void everyEncodingReadsTheSame() throws IOException {
        String marked = "\uFEFF" + TEXT;
        for (byte[] bytes : List.of(
                TEXT.getBytes(UTF_8), marked.getBytes(UTF_8), marked.getBytes(UTF_16LE), marked.getBytes(UTF_16BE))) {
            assertThat(read(bytes)).isEqualTo(TEXT);
            assertThat(read(gzip(bytes))).isEqualTo(TEXT);
        }
    }

    @Test
    void damagedInputNamesTheFileAndTheCause() throws IOException {
        byte[] cut = Arrays.copyOf(gzip(TEXT.getBytes(UTF_8)), 40);
        assertThatThrownBy(() -> read(cut)).hasMessageEndingWith("in put: gzip data is damaged or cut short");
        assertThatThrownBy(() -> read("a\ncafé!".getBytes(ISO_8859_1))).hasMessageContaining("in put:2: not UTF-8");
        assertThatThrownBy(() -> read(Arrays.copyOf("\uFEFFab".getBytes(UTF_16LE), 5)))
                .hasMessageContaining("in put: not valid UTF-8 or UTF-16");
        assertThatThrownBy(() -> read(new byte[(1 << 20) + 1])).hasMessageContaining("larger than the limit");
        assertThatThrownBy(() -> Inputs.open(folder)).hasMessageEndingWith("is a directory, not a file");
        assertThatThrownBy(() -> Inputs.open(folder.resolve("gone"))).hasMessageEndingWith("gone: no such file");
        assertThatThrownBy(() -> Inputs.path("a\0b")).isInstanceOf(InputException.class);
    }

    @Test
    void gzipMayNotExpandWithoutBound() throws IOException {
        byte[] member = gzip(new byte[1 << 20]);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int i = 0; i < 70; i++) {
            members.write(member);
        }
        InputStream in = Inputs.decode(new ByteArrayInputStream(members.toByteArray()), "zeros");
        assertThatThrownBy(() -> in.transferTo(OutputStream.nullOutputStream())).hasMessageContaining("past the limit");
    }

    @Test
    void doesNotWaitForMoreThanTheFirstLine() throws IOException {
        InputStream silent = new InputStream() {
            @Override
            public int read() {
                throw new AssertionError("a live pipe would block here");
            }
        };
        ByteArrayOutputStream unfinishedGzip = new ByteArrayOutputStream();
        OutputStream compressor = new GZIPOutputStream(unfinishedGzip, true);
        compressor.write("q\n".getBytes(UTF_8));
        compressor.flush();
        for (byte[] line : List.of(
                "q\n".getBytes(UTF_8),
                unfinishedGzip.toByteArray(),
                "\uFEFFq\n".getBytes(UTF_8),
                "\uFEFFq\n".getBytes(UTF_16LE),
                "\uFEFFq\n".getBytes(UTF_16BE))) {
            InputStream pipe = new SequenceInputStream(new ByteArrayInputStream(line), silent);
            assertThat(Inputs.decode(pipe, "pipe").readNBytes(2)).asString().isEqualTo("q\n");
        }
        InputStream blankLine = new SequenceInputStream(new ByteArrayInputStream(new byte[] {'\n'}), silent);
        assertThat(Inputs.decode(blankLine, "pipe").read()).isEqualTo('\n');
    }

    @Test
    void aMarkMayArriveInPieces() throws IOException {
        byte[] bytes = "\uFEFFq\n".getBytes(UTF_8);
        InputStream pipe = new SequenceInputStream(
                new ByteArrayInputStream(bytes, 0, 1), new ByteArrayInputStream(bytes, 1, bytes.length));

        assertThat(Inputs.decode(pipe, "pipe")).hasContent("q\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "é", "élan", "\uFFFD is a character too"})
    void keepsAnOpeningThatIsNoMark(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8))).isEqualTo(text);
        assertThat(read(("\uFEFF" + text).getBytes(UTF_16LE))).isEqualTo(text);
    }

    private String read(byte[] bytes) throws IOException {
        return Inputs.readString(Files.write(folder.resolve("in put"), bytes), 1 << 20);
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }
}
