package dev.allot.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.verify.Judgement.Got;
import dev.allot.verify.Printout.Channel;
import dev.allot.verify.Transcript.Step;
import dev.allot.verify.Verifier.Program;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BrokenInputStream;
import tools.jackson.databind.JsonNode;

/** Makes one run and judges it, by {@code refused-with}, a transcript or {@code expected}. It writes no file. */
final class CaseJudge {
    private static final int WRONG_COMMAND_LINE = 2;

    /** The statuses with which allot finds fault with its input or its command line. Any higher is a crash. */
    private static final List<Integer> REFUSALS = List.of(1, WRONG_COMMAND_LINE);

    private final Program program;
    private final CaseRun run;
    private final boolean update;
    private final Path folder;
    private final List<String> commandLine;
    private final AnswerComparison answers;

    CaseJudge(Program program, CaseRun run, boolean exact, boolean update) {
        this.program = program;
        this.run = run;
        this.update = update;
        folder = run.of().folder().toAbsolutePath();
        commandLine = run.commandLine();
        answers = new AnswerComparison(exact, this::machineHosts);
    }

    Judgement judge() {
        boolean isPlain = run.variant().isEmpty();
        if (Files.exists(run.file(Case.REFUSED_WITH)) || (isPlain && Files.exists(run.file(Case.REFUSED)))) {
            return byRefusal();
        }
        return isPlain && !isReplay() && !run.of().has(Case.TRANSCRIPT) ? byExpected() : byTranscript();
    }

    private boolean isReplay() {
        return commandLine.get(0).equals(Case.SIMULATE);
    }

    private Judgement byRefusal() {
        Path file = run.file(Case.REFUSED_WITH);
        Printout printout = new Printout(folder, Case.MAX_EXPECTED_BYTES);
        int status = Files.exists(file) || isReplay()
                ? execute(commandLine, printout.oneAtATime(script().commands()), printout)
                : executeCommandsFile(printout);
        if (status == 0) {
            return Judgement.failure(subject() + " succeeded, but must be refused");
        }
        return REFUSALS.contains(status)
                ? RefusalCheck.judge(printout.errors(), status == WRONG_COMMAND_LINE, file, update)
                : new Judgement(ending(status, printout), List.of(), null);
    }

    private Judgement byExpected() {
        Printout printout = new Printout(folder, Case.MAX_EXPECTED_BYTES);
        int status = executeCommandsFile(printout);
        String printed = Measurements.withoutLines(printout.answers());
        Got got = new Got(run.of().expectedFile(), printed, status == 0);
        if (status != 0) {
            return Judgement.differing(ending(status, printout), got);
        }
        Differences reported = null;
        for (String expected : run.of().expected()) {
            Differences differences = answers.ofScript(printed, expected);
            if (differences.isEmpty()) {
                return Judgement.PASSED;
            }
            reported = reported == null ? differences : reported;
        }
        String none = update ? "there was no expected file" : "no expected file; --update writes it";
        // Under --fluxion a failed command leaves the status 0 and no answer, so whoever records the rest is told.
        List<String> failures = printout.errors()
                .lines()
                .filter(Printout.SCRIPT_LINE.asPredicate())
                .map(line -> Printout.SCRIPT_LINE.matcher(line).replaceFirst(Case.COMMANDS + ":$1 failed: "))
                .toList();
        return new Judgement(reported == null ? Differences.of(none) : reported, failures, got);
    }

    private Judgement byTranscript() {
        Transcript script = script();
        if (!isReplay() && script.commands().isEmpty()) {
            Path file = run.of().scriptFile();
            throw new InputException(
                    Location.of(file.toString()), Files.exists(file) ? "holds no command" : "no such file");
        }
        Printout printout = new Printout(folder, Transcript.MAX_BYTES / 2);
        int status = execute(commandLine, printout.oneAtATime(script.commands()), printout);
        Transcript transcript = printout.transcript(script, status);
        Path file = run.file(Case.TRANSCRIPT);
        Got unfit = new Got(file, transcript.text(), false);
        // A run that never began or did not finish tests nothing, so it must not become the expected one.
        int read = printout.commandsRead();
        if (status != 0 && (read == 0 || !REFUSALS.contains(status))) {
            return Judgement.differing(ending(status, printout), unfit);
        }
        if (read < script.commands().size()) {
            String place = run.of().scriptFile().getFileName() + ":"
                    + script.steps().get(read + 1).line();
            return Judgement.differing(
                    Differences.of(place + ": this command never ran, since the query ended before it"), unfit);
        }
        Transcript expected = !Files.exists(file)
                ? Transcript.ofScript("", file.toString())
                : Transcript.parse(Inputs.readString(file, Transcript.MAX_BYTES), file.toString());
        Transcript comparable = isReplay() && !update
                ? Transcript.parse(LaterFigures.without(unfit.text(), expected.text()), file.toString())
                : transcript;
        Differences differences =
                new TranscriptComparison(answers, file.getFileName().toString(), update).between(comparable, expected);
        return differences.isEmpty()
                ? Judgement.PASSED
                : new Judgement(differences, newFailures(transcript, expected), new Got(file, unfit.text(), true));
    }

    /** A mistyped command can be recorded like any other, so whoever records one is told. */
    private List<String> newFailures(Transcript got, Transcript expected) {
        List<String> known = expected.steps().stream()
                .filter(Step::failed)
                .map(Step::command)
                .toList();
        return got.steps().stream()
                .filter(step -> update && step.failed() && !known.contains(step.command()))
                .map(step -> InputException.quote(step.command()) + " is now expected to fail, with "
                        + String.join(" ", step.printed(Transcript.ERROR)))
                .toList();
    }

    private Transcript script() {
        Transcript script = run.of().script();
        if (isReplay() && !script.commands().isEmpty()) {
            throw new InputException(
                    new Location(
                            run.of().scriptFile().toString(),
                            script.steps().get(1).line(),
                            0),
                    "simulate takes no commands; its options belong in args");
        }
        if (isReplay() && run.of().hasExpected()) {
            throw new InputException(
                    Location.of(run.of().expectedFile().toString()),
                    "simulate is judged by a transcript; delete this, and --update writes that");
        }
        return script;
    }

    private int executeCommandsFile(Printout printout) {
        try (InputStream commands = Inputs.open(run.of().folder().resolve(Case.COMMANDS))) {
            return execute(commandLine, commands, printout);
        } catch (IOException fault) {
            throw Inputs.failure(run.name(), fault);
        }
    }

    private int execute(List<String> words, InputStream commands, Printout printout) {
        return program.run(
                folder,
                words,
                commands,
                printout.to(Channel.ANSWERS),
                printout.to(Channel.REMARKS),
                printout.to(Channel.ERRORS));
    }

    private String subject() {
        return isReplay() ? "the replay" : "the query";
    }

    private Differences ending(int status, Printout printout) {
        List<String> lines = new ArrayList<>(List.of(subject() + " ended with status " + status));
        // A transcript's commands are handed over without its other lines, so the prompt's numbers are not the file's.
        String opening = printout.commandsRead() == 0 ? Case.COMMANDS + ":$1: " : Transcript.FAILED_COMMAND;
        Printout.SCRIPT_LINE
                .matcher(printout.errors())
                .replaceAll(opening)
                .lines()
                .forEach(lines::add);
        return Differences.of(lines);
    }

    /** Asks the machine for an R of all its nodes. The input then breaks off, so that {@code -o} writes nothing. */
    private RankHosts machineHosts() {
        List<String> words = new ArrayList<>(commandLine);
        words.addAll(List.of("-F", "rv1_nosched"));
        InputStream find = new ByteArrayInputStream("find status=up or status=down\n".getBytes(UTF_8));
        Printout printout = new Printout(folder, Case.MAX_EXPECTED_BYTES);
        execute(words, new SequenceInputStream(find, new BrokenInputStream()), printout);
        JsonNode answer =
                JsonMeaning.parse(printout.answers().lines().findFirst().orElse(""));
        return answer == null ? RankHosts.UNKNOWN : RankHosts.of(answer.findPath("execution"));
    }
}
