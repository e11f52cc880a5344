package dev.allot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.Main;
import dev.allot.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs what the manual shows, so that it cannot drift from the product. */
class DocumentedExamplesTest {
    private static final String PROMPT = "allot> ";

    private static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    static List<String> transcripts() throws IOException {
        List<String> transcripts = new ArrayList<>(blocks(Path.of("README.md"), "console"));
        try (Stream<Path> pages = Files.list(Path.of("docs"))) {
            for (Path page : pages.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                transcripts.addAll(blocks(page, "console"));
            }
        }
        transcripts.removeIf(transcript -> !transcript.contains("\n" + PROMPT));
        return transcripts;
    }

    /** The manual leaves out the lines that start with INFO, unless it shows one. */
    @ParameterizedTest
    @MethodSource("transcripts")
    void aTranscriptPrintsWhatTheManualShows(String transcript) {
        List<String> lines = transcript.lines().toList();
        String script = lines.stream()
                .filter(line -> line.startsWith(PROMPT))
                .map(line -> line.substring(PROMPT.length()) + "\n")
                .collect(Collectors.joining());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed, true, UTF_8);
        String[] arguments = lines.get(0).replace("$ bin/allot ", "").split(" ");
        assertThat(Main.run(Console.piped(new ByteArrayInputStream(script.getBytes(UTF_8)), both, both), arguments))
                .isZero();
        assertThat(printed.toString(UTF_8)
                        .lines()
                        .filter(line -> transcript.contains("INFO:") || !line.startsWith("INFO:")))
                .containsExactlyElementsOf(lines.stream()
                        .skip(1)
                        .filter(line -> !line.startsWith(PROMPT))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"docs/whatif.md, 6", "docs/storage.md, 2"})
    void theQuestionsGetTheAnswersInTheManual(String page, int count) throws IOException {
        List<String> studies = blocks(Path.of(page), "console").stream()
                .filter(block -> !block.contains(PROMPT))
                .toList();
        assertThat(studies).hasSize(count).allSatisfy(block -> {
            List<String> lines = block.lines().toList();
            assertThat(printedBy(lines.get(0).replace("$ bin/allot ", "")).lines())
                    .containsAll(lines.subList(1, lines.size()));
        });
    }

    @Test
    void everyKeyOfTheResultsIsInTheManual() throws IOException {
        JsonNode results = JsonMapper.shared()
                .readTree(
                        printedBy(
                                "compare sites/example/jobs.txt --site sites/example --resize as-is,node=+1 --repeat 2 --json"));
        Set<String> keys = new TreeSet<>();
        collectKeys(results, "", keys);

        assertThat(keys)
                .hasSizeGreaterThan(70)
                .allSatisfy(
                        key -> assertThat(Path.of("docs/results.md")).content().contains("`" + key + "`"));
    }

    /** Leaves out the keys that are names of types, reasons or options. */
    private static void collectKeys(JsonNode node, String parent, Set<String> keys) {
        boolean isByName = parent.matches(
                "machine|skipped|adjusted|rejections|settings|spans|utilisation|requested|fragmentation|held|lost_work");
        node.forEachEntry((key, value) -> {
            if (!isByName) {
                keys.add(key.replaceFirst("^(utilisation|requested|fragmentation)_.*", "$1_TYPE")
                        .replaceFirst("span_(?!cost).*", "span_LEVEL"));
            }
            collectKeys(value, key, keys);
        });
        if (node.isArray()) {
            node.forEach(item -> collectKeys(item, "", keys));
        }
    }

    private static String printedBy(String command) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed, true, UTF_8);
        assertThat(Main.run(Console.piped(InputStream.nullInputStream(), both, both), command.split(" ")))
                .isZero();
        return printed.toString(UTF_8);
    }

    @Test
    void theWorkedComparisonGivesTheFiguresInTheManual() throws IOException {
        Path page = Path.of("docs/placement.md");
        String command = blocks(page, "sh").get(0).strip().replace("bin/allot ", "") + " --json";

        Map<String, Double> gpuWaits = new HashMap<>();
        for (JsonNode run : JsonMapper.shared().readTree(printedBy(command)).get("runs")) {
            gpuWaits.put(run.get("policy").asString(), run.get("gpu_job_wait").asDouble());
            assertThat(page)
                    .content()
                    .contains(String.format(
                            Locale.ROOT,
                            "| `%s` | %.0f min | %.0f min | %.1f%% | %.1f%% | %.2f |",
                            run.get("policy").asString(),
                            run.get("gpu_job_wait").asDouble() / 60,
                            run.at("/waits/mean").asDouble() / 60,
                            100 * run.at("/fragmentation/gpu").asDouble(),
                            100 * run.get("stranded_gpus").asDouble(),
                            run.at("/spans/rack/mean").asDouble()));
        }
        assertThat(gpuWaits.get("spread")).isGreaterThan(4 * gpuWaits.get("pack"));
    }

    @Test
    void theLibraryExamplesCompileAndPrintWhatTheManualShows(@TempDir Path folder) throws Exception {
        Path page = Path.of("docs/library.md");
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", folder.toString()));
        List<String> programs = new ArrayList<>();
        for (String source : blocks(page, "java")) {
            Matcher name = Pattern.compile("public class (\\w+)").matcher(source);
            assertThat(name.find()).isTrue();
            javac.add(Files.writeString(folder.resolve(name.group(1) + ".java"), source)
                    .toString());
            if (source.contains("void main")) {
                programs.add(name.group(1));
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();
        List<String> outputs = new ArrayList<>();
        for (String program : programs) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process process = new ProcessBuilder(java, "-cp", classPath, program)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            outputs.add(new String(process.getInputStream().readAllBytes(), UTF_8));
            assertThat(process.waitFor()).isZero();
        }
        assertThat(outputs).isNotEmpty().isEqualTo(blocks(page, "text"));
    }
}
