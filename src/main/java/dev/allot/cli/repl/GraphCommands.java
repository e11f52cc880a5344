package dev.allot.cli.repl;

import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.find.Targets;
import dev.allot.graph.index.VertexNames;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.List;

/** The commands that look at or change the graph. A target is a path, a hostlist or {@code rank:IDS}. */
final class GraphCommands {
    private final PromptState state;
    private final Scheduler scheduler;
    private final Console console;
    private final Replies replies;

    GraphCommands(PromptState state, Console console, Replies replies) {
        this.state = state;
        this.console = console;
        this.replies = replies;
        scheduler = state.scheduler();
    }

    void find(List<String> words) {
        String expression = String.join(" ", words);
        replies.found(
                expression,
                state.marked(scheduler.find(expression, state.style().withoutJobspec())));
    }

    void show(List<String> target) {
        replies.showed(target.isEmpty() ? scheduler.nodeLoads() : scheduler.nodeLoads(target.get(0)));
    }

    void setStatus(List<String> words) {
        String target = String.join(" ", words.subList(0, words.size() - 1));
        String status = words.get(words.size() - 1);
        if (!Targets.isExpression(scheduler.graph(), target)) {
            if (words.size() > 2) {
                throw Verb.SET_STATUS.misuse();
            }
            verticesAt(target, "Could not");
        }
        if (!status.equals("up") && !status.equals("down")) {
            throw Verb.SET_STATUS.misuse();
        }
        scheduler.setStatus(target, status.equals("up"));
    }

    void getStatus(String target) {
        replies.status(target, verticesAt(target, "Could not"));
    }

    void setProperty(String target, String assignment) {
        int equals = assignment.indexOf('=');
        if (equals <= 0 || equals == assignment.length() - 1) {
            replies.faultAsFluxion("Incorrect input format. \nPlease use `set-property <resource> PROPERTY=VALUE`.\n");
            throw Verb.SET_PROPERTY.misuse();
        }
        verticesAt(target, "Couldn't");
        scheduler.setProperty(target, assignment.substring(0, equals), assignment.substring(equals + 1));
    }

    void getProperty(String target) {
        replies.properties(target, verticesAt(target, "Could not"));
    }

    void attach(String file) {
        scheduler.attach(Words.file(file, console), console.warnings());
    }

    void remove(List<String> arguments) {
        String target = arguments.get(0);
        switch (arguments.size() > 1 ? arguments.get(1) : Boolean.toString(!target.matches("[-0-9,\\[\\]]*"))) {
            case "true" -> scheduler.remove(target);
            case "false" -> scheduler.remove(IdSet.parse(target));
            default -> throw Verb.REMOVE.misuse();
        }
    }

    private int[] verticesAt(String target, String fluxionOpening) {
        try {
            return VertexNames.find(scheduler.graph(), target);
        } catch (InputException unknown) {
            replies.faultAsFluxion(fluxionOpening + " find path " + target + " in resource graph.\n");
            throw unknown;
        }
    }
}
