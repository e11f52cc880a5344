package dev.allot.cli.repl;

import dev.allot.cli.console.Console;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Carries out the prompt's commands. One that fails changes nothing; one that changes something can be undone. */
final class Interpreter {
    private final PromptState state;
    private final Console console;
    private final Replies replies;
    private final Consumer<Path> outputCheck;
    private final Requests requests;
    private final MatchCommands matches;
    private final JobCommands jobs;
    private final GraphCommands graph;

    Interpreter(PromptState state, Console console, Replies replies, Consumer<Path> outputCheck) {
        this.state = state;
        this.console = console;
        this.replies = replies;
        this.outputCheck = outputCheck;
        requests = new Requests(console, state.scheduler());
        matches = new MatchCommands(state, console, replies, requests);
        jobs = new JobCommands(state, console, replies, requests);
        graph = new GraphCommands(state, console, replies);
    }

    /** Notes that the commands from here on have yet to arrive, so that files may change before they do. */
    void expectNewInput() {
        requests.distrustFiles();
    }

    void execute(Verb verb, List<String> arguments, String line) {
        Style before = state.style();
        try {
            dispatch(verb, arguments);
        } catch (InputException | CancellationException fault) {
            state.revert();
            throw fault;
        }
        if (state.history().hasChanges() || verb.alwaysCountsAsChange(arguments)) {
            state.endStep(line.trim(), before);
        }
    }

    private void dispatch(Verb verb, List<String> arguments) {
        switch (verb) {
            case MATCH, MULTI_MATCH -> matches.match(verb, arguments);
            case CANCEL -> matches.cancel(arguments);
            case PARTIAL_CANCEL -> matches.partialCancel(arguments);
            case UPDATE -> matches.update(arguments);
            case WHY -> jobs.why(arguments);
            case ADVANCE -> jobs.advance(arguments.get(0));
            case INFO -> jobs.info(arguments.get(0));
            case LIST -> jobs.list();
            case STAT -> replies.totalled(state.log().totals());
            case SHOW -> graph.show(arguments);
            case FIND -> graph.find(arguments);
            case SET_STATUS -> graph.setStatus(arguments);
            case GET_STATUS -> graph.getStatus(arguments.get(0));
            case SET_PROPERTY -> graph.setProperty(arguments.get(0), arguments.get(1));
            case GET_PROPERTY -> graph.getProperty(arguments.get(0));
            case REMOVE_PROPERTY -> state.scheduler().removeProperty(arguments.get(0), arguments.get(1));
            case ATTACH -> graph.attach(arguments.get(0));
            case REMOVE -> graph.remove(arguments);
            case POLICY -> policy(arguments);
            case FORMAT -> format(arguments);
            case UNDO -> replies.undid(state.undo());
            case SAVE -> save(arguments.get(0));
            case CAT ->
                replies.file(
                        arguments.get(0), Inputs.readString(Words.file(arguments.get(0), console), Document.MAX_BYTES));
            case HELP ->
                replies.help(arguments.isEmpty() ? List.of(Verb.values()) : List.of(Verb.named(arguments.get(0))));
            // They bear on where commands come from, which is the prompt's affair.
            case SOURCE, QUIT -> {}
        }
    }

    private void policy(List<String> words) {
        if (!words.isEmpty()) {
            state.scheduler().setPolicy(MatchPolicy.named(String.join(" ", words)));
        }
        replies.setting("policy", state.scheduler().policy().name());
    }

    private void format(List<String> word) {
        if (!word.isEmpty()) {
            state.setStyle(state.style().withFormat(Style.formatNamed(word.get(0))));
        }
        replies.setting("format", Choices.word(state.style().format()));
    }

    private void save(String name) {
        // A case of 'allot verify' writes into its own folder.
        Path path = console.folder() == null
                ? Words.file(name, console)
                : console.folder().resolve(Inputs.path(name));
        outputCheck.accept(path);
        StateFile.write(state, path);
    }
}
