package dev.allot.cli.repl;

import dev.allot.History;
import dev.allot.Scheduler;
import dev.allot.emit.Format;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** All that a prompt's later answers depend on, and the way back through its last commands. */
public final class PromptState {
    private final History history;
    private final JobLog log;

    /** One for each of the history's steps, the newest first. */
    private final Deque<Step> steps = new ArrayDeque<>();

    private Style style;

    /** A command, and how the prompt's own state stood before it. */
    record Step(String command, Format format, boolean namesWriter, JobLog.Extract log) {}

    /** The prompt's own part of a saved file. */
    record Own(Style style, List<RequestText> requests, JobLog.Extract log, List<Step> steps) {}

    public PromptState(Scheduler scheduler, Style style) {
        history = new History(scheduler);
        log = new JobLog();
        this.style = style;
    }

    PromptState(History history, Own own) {
        this.history = history;
        log = new JobLog(own.requests());
        log.restore(own.log());
        steps.addAll(own.steps());
        style = own.style();
    }

    public Scheduler scheduler() {
        return history.scheduler();
    }

    public Style style() {
        return style;
    }

    public void setStyle(Style other) {
        style = other;
    }

    /** Does what the command {@code policy} would. */
    public void changePolicy(MatchPolicy policy) {
        scheduler().setPolicy(policy);
        endStep(Verb.POLICY.word + " " + policy.name(), style);
    }

    /** Does what the command {@code format} would. */
    public void changeFormat(Format format) {
        Style before = style;
        style = style.withFormat(format);
        endStep(Verb.FORMAT.word + " " + Choices.word(format), before);
    }

    History history() {
        return history;
    }

    JobLog log() {
        return log;
    }

    Own own() {
        return new Own(style, log.texts(), log.all(), List.copyOf(steps));
    }

    /** Returns printed resources as the answer should have them. */
    String marked(String resources) {
        style = style.after(resources);
        return style.marked(resources);
    }

    void endStep(String command, Style before) {
        history.endStep();
        steps.addFirst(new Step(command, before.format(), before.namesWriter(), log.takeEarlier()));
        while (steps.size() > history.size()) {
            steps.removeLast();
        }
    }

    /** Takes back what a command that failed had done so far. */
    void revert() {
        history.revert();
        log.restore(log.takeEarlier());
    }

    /** Takes back the last step, and returns its command. */
    String undo() {
        if (!history.undo()) {
            throw new InputException("there is nothing more to undo");
        }
        Step step = steps.removeFirst();
        log.restore(step.log());
        style = new Style(step.format(), style.fluxion(), style.timed(), style.json(), step.namesWriter());
        return step.command();
    }
}
