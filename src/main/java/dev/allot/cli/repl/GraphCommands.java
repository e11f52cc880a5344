package dev.allot.cli.repl;

import dev.allot.NodeLoad;
import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.Map;

/** The commands that look at or change the graph. */
final class GraphCommands {
    private final Scheduler scheduler;
    private final Console console;
    private final Output output;
    private final Interpreter.Options options;

    GraphCommands(Scheduler scheduler, Console console, Output output, Interpreter.Options options) {
        this.scheduler = scheduler;
        this.console = console;
        this.output = output;
        this.options = options;
    }

    void find(List<String> words) {
        String expression = String.join(" ", words);
        String found = scheduler.find(
                expression, options.format() == Format.CANONICAL ? Format.RV1_NOSCHED : options.format());
        output.answer(output.marked(found) + Output.RULE + "INFO: EXPRESSION=\"" + expression + "\"\n" + Output.RULE);
    }

    void show(List<String> path) {
        List<NodeLoad> nodes = path.isEmpty() ? scheduler.nodeLoads() : scheduler.nodeLoads(path.get(0));
        output.answer(OccupancyPicture.of(nodes, scheduler.now(), output.answersInColour()));
    }

    void setStatus(String path, String status) {
        verticesAt(path, "Could not");
        if (!status.equals("up") && !status.equals("down")) {
            throw Verb.SET_STATUS.misuse();
        }
        scheduler.setStatus(path, status.equals("up"));
    }

    void getStatus(String path) {
        for (int vertex : verticesAt(path, "Could not")) {
            output.answer(path + (scheduler.graph().isUp(vertex) ? " is up\n" : " is down\n"));
        }
    }

    void setProperty(String path, String assignment) {
        int equals = assignment.indexOf('=');
        if (equals <= 0 || equals == assignment.length() - 1) {
            answerAsFluxion("Incorrect input format. \nPlease use `set-property <resource> PROPERTY=VALUE`.\n");
            throw Verb.SET_PROPERTY.misuse();
        }
        verticesAt(path, "Couldn't");
        scheduler.setProperty(path, assignment.substring(0, equals), assignment.substring(equals + 1));
    }

    void getProperty(String path) {
        ResourceGraph graph = scheduler.graph();
        for (int vertex : verticesAt(path, "Could not")) {
            if (graph.properties(vertex).isEmpty()) {
                output.answer(
                        "No properties were found for " + path + " (vtx's uniq_id=" + graph.uniqId(vertex) + ").\n");
            }
            for (Map.Entry<String, String> property : graph.properties(vertex).entrySet()) {
                output.answer(property.getKey() + "=" + property.getValue() + "\n");
            }
        }
    }

    void attach(String file) {
        scheduler.attach(console.resolve(file));
    }

    void remove(List<String> arguments) {
        String target = arguments.get(0);
        switch (arguments.size() > 1 ? arguments.get(1) : Boolean.toString(target.startsWith("/"))) {
            case "true" -> scheduler.remove(target);
            case "false" -> scheduler.remove(IdSet.parse(target));
            default -> throw Verb.REMOVE.misuse();
        }
    }

    private int[] verticesAt(String path, String fluxionOpening) {
        int[] vertices = scheduler.graph().find(path);
        if (vertices.length == 0) {
            answerAsFluxion(fluxionOpening + " find path " + path + " in resource graph.\n");
            throw new InputException("the graph has no vertex " + path);
        }
        return vertices;
    }

    /** Fluxion writes a few faults among its answers, where people's expected files have them. */
    private void answerAsFluxion(String text) {
        if (options.fluxion()) {
            output.answer(text);
        }
    }
}
