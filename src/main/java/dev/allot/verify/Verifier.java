package dev.allot.verify;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Runs cases, one for each processor at a time, and judges their answers. */
public final class Verifier {
    private final Query query;
    private final boolean exact;
    private final boolean update;

    /** Runs {@code allot query}. It is called from several threads at once. */
    @FunctionalInterface
    public interface Query {
        /** Runs a script, looking for relative paths in {@code folder} first. */
        Run run(Path folder, List<String> arguments, InputStream commands);
    }

    /**
     * What a query did.
     *
     * @param refused whether it failed by finding fault with its input, which a crash does not
     * @param answers what {@code -t} would have received
     */
    public record Run(int status, boolean refused, String answers, String errors) {}

    /**
     * Makes a verifier.
     *
     * @param exact whether JSON is compared as text, and not by meaning
     * @param update whether answers that differ become the expected ones
     */
    public Verifier(Query query, boolean exact, boolean update) {
        this.query = query;
        this.exact = exact;
        this.update = update;
    }

    /** Returns the results in the order of the cases, and hands them to {@code listener} in that order as they come. */
    public List<CaseResult> run(List<Case> cases, Consumer<CaseResult> listener)
            throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<Future<CaseResult>> pending = new ArrayList<>();
            for (Case one : cases) {
                pending.add(pool.submit(() -> check(one)));
            }
            List<CaseResult> results = new ArrayList<>();
            for (Future<CaseResult> result : pending) {
                results.add(result.get());
                listener.accept(result.get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private CaseResult check(Case one) {
        long began = System.nanoTime();
        String about = "";
        List<String> differences;
        boolean updated = false;
        try {
            about = one.about();
            Run run = runQuery(one);
            if (one.mustBeRefused() && run.status() == 0) {
                differences = List.of("the query succeeded, but must be refused");
            } else if (run.status() != 0) {
                differences = one.mustBeRefused() && run.refused() ? List.of() : failure(run);
            } else {
                differences = compare(run.answers(), one.expected());
                if (update && !differences.isEmpty()) {
                    one.expect(Transcript.withoutMeasurements(run.answers()));
                    updated = true;
                }
            }
        } catch (InputException fault) {
            differences = List.of(String.valueOf(fault.getMessage()));
        }
        return new CaseResult(
                one.folder().toString(), about, differences, updated, Duration.ofNanos(System.nanoTime() - began));
    }

    private Run runQuery(Case one) {
        try (InputStream commands = one.openCommands()) {
            return query.run(one.folder(), one.arguments(), commands);
        } catch (IOException fault) {
            throw Inputs.failure(one.folder().toString(), fault);
        }
    }

    private static List<String> failure(Run run) {
        List<String> lines = new ArrayList<>(List.of("the query ended with status " + run.status()));
        run.errors()
                .lines()
                .map(line -> line.replaceFirst("^<stdin>:", "commands:"))
                .forEach(lines::add);
        return lines;
    }

    /** Returns nothing if any right answer agrees, and otherwise the differences from the first. */
    private List<String> compare(String answers, List<String> rightAnswers) {
        List<String> reported = List.of(update ? "there was no expected file" : "no expected file; --update writes it");
        for (int i = 0; i < rightAnswers.size(); i++) {
            List<String> differences = Transcript.differences(answers, rightAnswers.get(i), exact);
            if (differences.isEmpty()) {
                return differences;
            }
            if (i == 0) {
                reported = differences;
            }
        }
        return reported;
    }
}
