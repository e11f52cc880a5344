package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On random scripts: a restored prompt answers as the saved one does, and an undone command leaves no trace. */
class SavedPromptPropertyTest {
    private static final int SCRIPTS = Integer.getInteger("allot.fuzz", 600) / 6;
    private static final String DIVIDE = "get-status /cluster0\nhelp quit\n";
    private static final List<String> POLICIES =
            List.of("first", "first", "firstnodex", "random", "lonode", "high", "pack", "spread", "compact");
    private static final List<String> FORMATS =
            List.of("simple", "rlite", "rv1", "jgf_shorthand", "rv1_shorthand", "canonical");
    private static final List<String> SHAPES = List.of(
            "slot/core",
            "slot=3/core=2",
            "slot/node",
            "slot=2/node",
            "node=2/slot/core=3",
            "node{x}",
            "node/slot/core=1+",
            "slot/[node;ssd=300{-x}]",
            "slot/ssd=500{-x}",
            "slot/[core;memory=5{-x}]",
            "slot/chassis",
            "slot=9/node",
            "jobspecs/cores.yaml");
    private static final String MACHINE = """
            type: cluster
            with:
              - type: chassis
                count: 2
                with:
                  - {type: ssd, count: 2, size: 800}
                  - type: node
                    hosts: "n[0-5]"
                    with: [{type: socket, count: 2, with: [{type: core, count: 2}, {type: memory, size: 8}]}]
            """;

    @TempDir
    private Path folder;

    private Random random;
    private List<Object> options;

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A node that has two parents, a second subsystem, a name that is not its path's, and uniq ids of its own. */
    private Path attachment() throws IOException {
        return Files.writeString(folder.resolve("more.json"), """
                {"graph": {"nodes": [
                  {"id": "0", "metadata": {"type": "cluster", "id": 0, "paths": {"containment": "/cluster0"}}},
                  {"id": "900", "metadata": {"type": "chassis", "id": 7, "paths": {"containment": "/cluster0/chassis7"}}},
                  {"id": "901", "metadata": {"type": "chassis", "id": 8, "paths": {"containment": "/cluster0/chassis8"}}},
                  {"id": "950", "metadata": {"type": "node", "name": "n6", "rank": 6, "paths": {"containment": "/cluster0/chassis8/six", "power": "/pdu0/n6"}}},
                  {"id": "940", "metadata": {"type": "core", "id": 0, "rank": 6, "paths": {"containment": "/cluster0/chassis8/six/core0"}}},
                  {"id": "930", "metadata": {"type": "core", "id": 1, "rank": 6, "paths": {"containment": "/cluster0/chassis8/six/core1"}}},
                  {"id": "960", "metadata": {"type": "pdu", "id": 0, "paths": {"power": "/pdu0"}}}],
                 "edges": [{"source": "0", "target": "900"}, {"source": "0", "target": "901"},
                  {"source": "900", "target": "950"}, {"source": "901", "target": "950"},
                  {"source": "950", "target": "940"}, {"source": "950", "target": "930"},
                  {"source": "960", "target": "950", "metadata": {"subsystem": "power"}}]}}
                """);
    }

    private void setUp(int seed) throws IOException {
        random = new Random(seed * 7919L);
        attachment();
        Files.writeString(
                folder.resolve("R"),
                "{\"version\": 1, \"execution\": {\"R_lite\": [{\"rank\": \"1\", \"children\": {\"core\": \"0-1\"}}], \"nodelist\": [\"n1\"]}}");
        options = new ArrayList<>(List.of(
                "-L", Files.writeString(folder.resolve("m.yaml"), MACHINE), "-P", any(POLICIES), "-F", any(FORMATS)));
        for (String option :
                List.of("--fluxion", "--json", "--emit=pedantic", "--spare=none", "-pALL:memory", "--no-nslots")) {
            if (random.nextInt(5) == 0) {
                options.add(option);
            }
        }
    }

    private String target() {
        return any(List.of(
                "n" + random.nextInt(7),
                "n[1-3]",
                "/cluster0/chassis1",
                "/cluster0/chassis0/ssd0",
                "/cluster0/chassis0/n0/socket1"));
    }

    private String request() {
        return any(SHAPES)
                + any(List.of("", " --duration 10", " --duration 25", " --duration 60"))
                + any(List.of("", "", "", " --requires hot", " --requires ^hot"));
    }

    private String change() {
        int job = 1 + random.nextInt(12);
        return switch (random.nextInt(24)) {
            case 0, 1, 2 -> "cancel " + job;
            case 3, 4 -> "advance " + any(List.of("next", "7", "30"));
            case 5, 6 -> "set-status " + target() + any(List.of(" up", " down"));
            case 7 -> "set-property " + target() + " hot=" + job;
            case 8 -> "remove-property " + target() + " hot";
            case 9 -> "policy " + any(POLICIES);
            case 10 -> "format " + any(FORMATS);
            case 11 -> any(List.of("remove " + target(), "attach " + folder.resolve("more.json")));
            case 12 -> "partial-cancel " + job + " rv1exec " + folder.resolve("R");
            case 13 -> "update allocate rv1exec " + folder.resolve("R") + " " + 2 * job + " " + 10 * job + " 20";
            case 14 -> "multi-match allocate " + request() + " " + request();
            case 15, 16, 17, 18 -> "match allocate_orelse_reserve " + request();
            default -> "match allocate " + request();
        };
    }

    private String question() {
        int job = 1 + random.nextInt(12);
        return any(List.of(
                "why " + job,
                "info " + job,
                "list",
                "stat",
                "show",
                "why " + request(),
                "find status=up",
                "find jobid-alloc=" + job,
                "get-property " + target(),
                "get-status /pdu0/n6",
                "get-status /cluster0/chassis8/six/core1"));
    }

    private String script(int most, boolean undoes) {
        return Stream.generate(() ->
                        random.nextInt(4) == 0 ? question() : undoes && random.nextInt(5) == 0 ? "undo" : change())
                .limit(random.nextInt(most))
                .map(command -> command + "\n")
                .collect(Collectors.joining());
    }

    /** Returns the answers and errors after the last divide, without match times and line numbers. */
    private static String after(String script, List<Object> options) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed, true, UTF_8);
        Main.run(
                Console.piped(new ByteArrayInputStream(script.getBytes(UTF_8)), both, both),
                Stream.concat(Stream.of("query"), options.stream().map(String::valueOf))
                        .toArray(String[]::new));
        String text = printed.toString(UTF_8);
        assertThat(text).contains("Leave.").doesNotContain("internal");
        return text.substring(text.lastIndexOf("Leave.")).replaceAll("\\d+\\.\\d{6}|<stdin>:\\d+", "");
    }

    @Test
    void aRestoredPromptAnswersAsTheSavedOneWould() throws IOException {
        Path saved = folder.resolve("saved");
        for (int seed = 0; seed < SCRIPTS; seed++) {
            setUp(seed);
            String before = script(60, true);
            String rest = DIVIDE + script(40, true) + "undo\nlist\nfind status=up\n".repeat(random.nextInt(30));
            String unbroken = after(before + rest, options);

            assertThat(after(before + "save " + saved + "\n" + rest, options))
                    .as("saving, seed %d", seed)
                    .isEqualTo(unbroken);
            assertThat(after(rest, List.of("--restore", saved)))
                    .as("%s\n%s%s", options, before, rest)
                    .isEqualTo(unbroken);
        }
    }

    @Test
    void commandsThatAreUndoneLeaveNoTrace() throws IOException {
        for (int seed = 0; seed < SCRIPTS; seed++) {
            setUp(seed);
            options.removeAll(List.of("--fluxion", "--json"));
            String before = script(40, false);
            String detour = script(12, false);
            String rest = DIVIDE + script(40, false);
            long steps = undoable(before + detour) - undoable(before);

            assertThat(after(before + detour + "undo\n".repeat((int) steps) + rest, options))
                    .as("%s\n%s-- undone:\n%s%s", options, before, detour, rest)
                    .isEqualTo(after(before + rest, options));
        }
    }

    private long undoable(String script) {
        return after(script + DIVIDE + "undo\n".repeat(60), options)
                .lines()
                .filter(line -> line.contains("UNDONE"))
                .count();
    }

    @Test
    void theAttachmentIsOneThatLoads() throws IOException {
        setUp(0);

        assertThat(Ran.query("attach " + attachment() + "\nget-status /pdu0/n6\n", "-L", folder.resolve("m.yaml")))
                .isEqualTo(new Ran(0, "/pdu0/n6 is up\n", ""));
    }
}
