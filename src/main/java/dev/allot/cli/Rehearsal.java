package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.Inputs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs typical commands on the examples and discards their output, so that the launcher can record which classes they
 * load and share them with later runs. A class that is missed here still loads, only more slowly.
 */
final class Rehearsal {
    /** One of each format. */
    private static final List<String> SMALL_GRAPHS = List.of(
            "rabbit.json", "racks.yaml", "two-nodes.jgf.json", "four-nodes.R.json", "node.xml", "power.graphml");

    private static final String COMMANDS = """
            match allocate slot=1/core=1
            match allocate_orelse_reserve node=2/slot/core=2 --duration 1h --requires 'not host:a[1-2]'
            match allocate_with_satisfiability node=99999/slot/core
            match satisfiability slot=1-2/node{x}
            why node=2/slot/core
            find status=up and sched-now=allocated
            info 1
            list
            stat
            cancel 1
            cancle 1
            """;

    private Rehearsal() {}

    /** Takes the folder that holds {@code graphs} and {@code jobspecs}. Scratch files go in the current folder. */
    public static void main(String[] args) throws IOException {
        Path home = Path.of(args[0]);
        Path json = Files.writeString(Path.of("job.json"), """
                {"version": 1, "attributes": {"system": {"duration": 60.0,
                  "constraints": {"and": [{"properties": ["^a"]}, {"not": [{"hostlist": ["a1"]}]}]}}},
                 "resources": [{"type": "slot", "count": 1, "label": "a", "with": [{"type": "core", "count": 1}]}],
                 "tasks": [{"command": ["app"], "slot": "a", "count": {"per_slot": 1}}]}
                """);
        StringBuilder script = new StringBuilder("match allocate " + json + "\n" + COMMANDS);
        for (Path jobspec : Inputs.filesIn(home.resolve("jobspecs"))) {
            script.append("match allocate \"").append(jobspec).append("\"\n");
        }
        for (String graph : SMALL_GRAPHS) {
            run(script.toString(), "query", "-L", home + "/graphs/" + graph);
        }
        String graph = home.resolve("graphs/rabbit.json").toString();
        for (String format : List.of("pretty_simple", "rlite", "rv1", "jgf")) {
            run(script.toString(), "query", "-L", graph, "-F", format, "-P", "low", "-e", "-t", "answers");
        }
        run(script.toString(), "query", "--fluxion", "-L", graph, "-P", "hinodex");
        run("", "graph", graph);
        run("", "validate", json.toString());
        run("", "jobspec", "slot/core");
        Path log = Files.writeString(Path.of("log.swf"), "; MaxProcs: 2\n" + ("1 ".repeat(18) + "\n").repeat(3));
        run("", "simulate", log.toString(), "--jobs", "jobs.csv");
        for (String policy : List.of("first", "lonode")) {
            String traces = home + "/traces/";
            run(
                    "",
                    "simulate",
                    traces + "mixed.jsonl",
                    "-L",
                    traces + "machine.yaml",
                    "-P",
                    policy,
                    "--jobs",
                    "jobs.csv");
        }
        run("", "simulate", home + "/sites/example/jobs.txt", "--site", home + "/sites/example");
        run("", "forecast", home + "/sites/example/queue.txt", "--site", home + "/sites/example");
        run("", "--help");
        // From Java 21, exiting loads the logging classes.
        System.exit(ExitStatus.OK);
    }

    private static void run(String input, String... args) {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Main.run(Console.piped(new ByteArrayInputStream(input.getBytes(UTF_8)), nowhere, nowhere), args);
    }
}
