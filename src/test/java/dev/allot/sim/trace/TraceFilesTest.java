package dev.allot.sim.trace;

import static dev.allot.sim.trace.Traces.describe;
import static dev.allot.sim.trace.Traces.swf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.notation.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every format: ways of saving a file, limits, and damage. */
class TraceFilesTest {
    private static final List<String> SPLINTERS = List.of(
            "",
            "-",
            "-1",
            "0",
            "1e999",
            "99999999999999999999",
            "999999999999999999",
            "0.5",
            "|",
            ";",
            ",",
            ":",
            "=",
            "\"",
            "{",
            "}",
            "[",
            "]",
            "null",
            "\n",
            "\r",
            " ",
            "\0",
            "\uFEFF",
            "K",
            "/",
            "+",
            "Unknown");

    static List<String> samples() {
        return List.of(
                "; Note: é\n; MaxProcs: 8\n" + swf(1, 0, 5, 2, 10) + swf(2, 3, 50, 8, 60),
                SacctFormatTest.LOG,
                SacctFormatTest.FROM_A_SPREADSHEET,
                SacctFormsTest.TABLE,
                SacctFormsTest.FREE_TEXT,
                JsonLinesFormatTest.LOG);
    }

    @ParameterizedTest
    @MethodSource("samples")
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        List<byte[]> saved = List.of(
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE),
                text.replace("\n", "\r").getBytes(UTF_8),
                ("# exported on Monday\n\n" + text.replace("\n", "\n \n")).getBytes(UTF_8),
                text.strip().getBytes(UTF_8),
                gzip(text));

        assertThat(saved)
                .allSatisfy(bytes -> assertThat(describe(Traces.of(bytes))).isEqualTo(describe(Traces.of(text))));
    }

    @Test
    void allowsOtherEncodingsInLogsButNotInJson() {
        assertThat(Traces.of(SacctFormatTest.LOG.getBytes(ISO_8859_1)).jobs()).hasSize(4);
        assertThat(Traces.of(samples().get(0).getBytes(ISO_8859_1)).jobs()).hasSize(2);
        assertThatThrownBy(() -> Traces.of(JsonLinesFormatTest.LOG.getBytes(ISO_8859_1)))
                .hasMessage("t:1: not UTF-8 text; save the file as UTF-8");
    }

    @Test
    void readsJoinedFilesThatEachHaveAMark() {
        Trace trace = Traces.of("\uFEFF" + swf(1, 0, 5, 2, 10) + "\uFEFF; part two\n\uFEFF" + swf(2, 3, 5, 1, 10));

        assertThat(describe(trace)).containsExactly("1 0 5/10 slot=2/core", "2 3 5/10 slot/core");
    }

    @Test
    void refusesWhatHoldsNoJob() {
        assertThatThrownBy(() -> Traces.of("\n")).hasMessage("t: the trace is empty");
        assertThatThrownBy(() -> Traces.of("hello\n")).hasMessageStartingWith("t:1: not a trace");
        assertThatThrownBy(() -> Traces.of(swf(1, 0, 0, 1, 1)))
                .hasMessage("t: the trace has no job to run; skipped 1: run time not positive");
    }

    @Test
    void saysWhatItCanReadOfOtherJson() {
        assertThatThrownBy(() -> Traces.of("{\n  \"nb_res\": 4\n}")).hasMessageStartingWith("t:1: not a trace");
        assertThatThrownBy(() -> Traces.of("{\"jobs\": [{\"id\": 1}]}")).hasMessageStartingWith("t:1: not a trace");
    }

    @Test
    void readsTheRecordsOfOneSwfJobAsOne() {
        String whole = swf(1, 0, 100, 4, 200);
        String parts = swf(1, 0, 60, 4, 200).replace(" 1 7 ", " 2 7 ")
                + swf(1, -1, 40, 4, 200).replace(" 1 7 ", " 3 7 ");

        assertThat(List.of(whole + parts, parts + whole, parts))
                .allSatisfy(log -> assertThat(describe(Traces.of(log))).containsExactly("1 0 100/200 slot=4/core"));
    }

    @Test
    void readsLinesThatStraddleItsBuffer() {
        Trace trace = Traces.of(swf(1, 0, 5, 2, 10).replace("\n", "\r\n").repeat(50_000));

        assertThat(describe(trace)).hasSize(50_000).containsOnly("1 0 5/10 slot=2/core");
    }

    @Test
    @Timeout(20)
    void refusesEndlessInput() {
        assertThatThrownBy(() -> Traces.of(endless("1 "), Processor.CORE, Long.MAX_VALUE))
                .hasMessage("t:1: line is longer than the limit of 1048576 bytes");
        assertThatThrownBy(() -> Traces.of(endless(swf(1, 0, 5, 2, 10)), Processor.CORE, 8 << 20))
                .hasMessageContaining("too large for a heap of 8 MiB");
    }

    /** {@code -Dallot.fuzz=N} sets the number of cases for each format. */
    @ParameterizedTest
    @MethodSource("samples")
    void damagedTracesAreReadOrRefusedInOneLine(String sample) {
        Random random = new Random(6);
        for (int i = 0; i < Integer.getInteger("allot.fuzz", 600); i++) {
            StringBuilder text = new StringBuilder(sample);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                int from = random.nextInt(sample.length() - 12);
                String patch = random.nextInt(4) == 0
                        ? sample.substring(from, from + random.nextInt(12))
                        : SPLINTERS.get(random.nextInt(SPLINTERS.size()));
                text.replace(at, at + random.nextInt(4), patch);
            }
            try {
                assertThat(Traces.of(text.toString()).jobs())
                        .allMatch(job -> job.submit() >= 0 && job.runTime() > 0 && job.runTime() <= job.estimate());
            } catch (InputException e) {
                assertThat(e.getMessage()).as("%s", text).startsWith("t:").doesNotContain("\n");
            } catch (RuntimeException e) {
                throw new AssertionError(text.toString(), e);
            }
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static InputStream endless(String text) {
        return new InputStream() {
            private int at;

            @Override
            public int read() {
                return text.charAt(at++ % text.length());
            }
        };
    }
}
