package dev.allot.cli.repl;

import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import java.io.OutputStream;
import java.util.List;

/** Carries out the prompt's commands on one scheduler. */
public final class Interpreter {
    private final Scheduler scheduler;
    private final Console console;
    private final Output output;
    private final JobCommands jobs;
    private final GraphCommands graph;

    /**
     * How answers are given.
     *
     * @param fluxion whether to give no reasons, and to write among the answers the faults that Fluxion does
     * @param timed whether to print what each match cost
     */
    public record Options(Format format, boolean fluxion, boolean timed) {}

    public Interpreter(Scheduler scheduler, Console console, OutputStream answers, Options options) {
        this.scheduler = scheduler;
        this.console = console;
        output = new Output(console, answers, new ShorthandMark(options));
        jobs = new JobCommands(scheduler, console, output, options);
        graph = new GraphCommands(scheduler, console, output, options);
    }

    Output output() {
        return output;
    }

    ResourceGraph graph() {
        return scheduler.graph();
    }

    /** Prints the size of the graph and the time that loading it took. */
    public void reportLoad(long nanos) {
        output.remark("INFO: Graph Load Time: " + JobLog.seconds(nanos));
        output.remark("INFO: Vertex Count: " + graph().vertexSet().size());
        output.remark("INFO: Edge Count: " + graph().edgeSet().size());
    }

    /** Notes that the commands from here on have yet to arrive, so that files may change before they do. */
    void expectNewInput() {
        jobs.requests().distrustFiles();
    }

    /** Returns false if the line says to quit. */
    boolean execute(String line) {
        List<String> words = Words.of(line);
        if (words.isEmpty()) {
            return true;
        }
        Verb verb = Verb.named(words.get(0));
        List<String> arguments = words.subList(1, words.size());
        verb.checkArgumentCount(arguments.size());
        switch (verb) {
            case MATCH, MULTI_MATCH -> jobs.match(verb, arguments);
            case WHY -> jobs.why(arguments);
            case CANCEL -> jobs.cancel(arguments);
            case PARTIAL_CANCEL -> jobs.partialCancel(arguments);
            case UPDATE -> jobs.update(arguments);
            case ADVANCE -> jobs.advance(arguments.get(0));
            case INFO -> jobs.info(arguments.get(0));
            case LIST -> jobs.list();
            case STAT -> jobs.stat();
            case SHOW -> graph.show(arguments);
            case FIND -> graph.find(arguments);
            case SET_STATUS -> graph.setStatus(arguments.get(0), arguments.get(1));
            case GET_STATUS -> graph.getStatus(arguments.get(0));
            case SET_PROPERTY -> graph.setProperty(arguments.get(0), arguments.get(1));
            case GET_PROPERTY -> graph.getProperty(arguments.get(0));
            case ATTACH -> graph.attach(arguments.get(0));
            case REMOVE -> graph.remove(arguments);
            case CAT -> cat(arguments.get(0));
            case HELP -> help(arguments.isEmpty() ? List.of(Verb.values()) : List.of(Verb.named(arguments.get(0))));
            case QUIT -> {}
        }
        return verb != Verb.QUIT;
    }

    private void cat(String file) {
        Inputs.readString(console.resolve(file), Document.MAX_BYTES).lines().forEach(output::remark);
        output.remark("INFO: Jobspec in " + file);
    }

    private void help(List<Verb> verbs) {
        for (Verb verb : verbs) {
            output.remark(verb.usage() + (verb.abbreviation.isEmpty() ? "" : "   (" + verb.abbreviation + ")"));
            output.remark("    " + verb.summary);
        }
    }
}
