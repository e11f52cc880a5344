package dev.allot.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.verify.CaseResult.State;
import dev.allot.verify.Judgement.Got;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs cases, one for each processor at a time. Only the calling thread writes files, as it reports each result, so a
 * run that is given up on changes none.
 */
public final class Verifier {
    private final Program program;
    private final Options options;

    /** Runs allot. It is called from several threads at once. */
    @FunctionalInterface
    public interface Program {
        /**
         * Returns the exit status.
         *
         * @param folder where relative paths are sought first
         * @param answers receives what {@code query -t} or {@code simulate --jobs} would write
         */
        int run(
                Path folder,
                List<String> commandLine,
                InputStream in,
                OutputStream answers,
                OutputStream out,
                OutputStream err);
    }

    /**
     * How to verify.
     *
     * @param exact whether JSON is compared as text, and not by meaning
     * @param update whether answers that differ become the expected ones
     * @param seconds the time limit of each run
     * @param saveIn where to keep what each failed run got; null for nowhere
     */
    public record Options(
            boolean exact,
            boolean update,
            boolean failFast,
            long seconds,
            @Nullable Path saveIn) {}

    private record Judged(CaseRun run, String about, Judgement judgement, Duration took) {}

    public Verifier(Program program, Options options) {
        this.program = program;
        this.options = options;
    }

    /** Returns the results in the order of the runs, and hands them to {@code listener} in that order as they come. */
    public List<CaseResult> run(List<CaseRun> runs, Consumer<CaseResult> listener)
            throws InterruptedException, ExecutionException {
        List<CaseResult> results = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            Queue<Future<Judged>> pending = new ArrayDeque<>();
            for (List<CaseRun> ofOneCase : runs.stream()
                    .collect(groupingBy(CaseRun::of, LinkedHashMap::new, toList()))
                    .values()) {
                List<FutureTask<Judged>> tasks = ofOneCase.stream()
                        .map(run -> new FutureTask<>(() -> judgeInTime(run)))
                        .toList();
                pending.addAll(tasks);
                // The variants of a case take turns, since its script may write a file and read it back.
                pool.execute(() ->
                        tasks.stream().takeWhile(task -> !pool.isShutdown()).forEach(FutureTask::run));
            }
            while (!pending.isEmpty()) {
                CaseResult result = settle(pending.remove().get());
                results.add(result);
                listener.accept(result);
                if (options.failFast && result.state() == State.FAILED) {
                    break;
                }
            }
        } finally {
            pool.shutdownNow();
        }
        for (CaseRun run : runs.subList(results.size(), runs.size())) {
            results.add(new CaseResult(run.name(), "", State.NOT_RUN, Differences.NONE, List.of(), Duration.ZERO));
        }
        return results;
    }

    /** A policy that never returns cannot be stopped, so each run has a thread that can be left behind. */
    private Judged judgeInTime(CaseRun run) throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        FutureTask<Judgement> task = new FutureTask<>(() -> {
            CaseLayout.check(run);
            return new CaseJudge(program, run, options.exact, options.update).judge();
        });
        String about = "";
        Judgement judgement;
        try {
            about = run.of().about();
            Thread thread = new Thread(task, "verify " + run.name());
            thread.setDaemon(true);
            thread.start();
            judgement = task.get(options.seconds, TimeUnit.SECONDS);
        } catch (TimeoutException overran) {
            judgement = Judgement.failure("stopped at the time limit of " + Durations.format(options.seconds));
        } catch (ExecutionException thrown) {
            if (!(thrown.getCause() instanceof InputException fault)) {
                throw thrown;
            }
            judgement = Judgement.failure(String.valueOf(fault.getMessage()));
        } catch (InputException fault) {
            judgement = Judgement.failure(String.valueOf(fault.getMessage()));
        } finally {
            task.cancel(true);
        }
        return new Judged(run, about, judgement, Duration.ofNanos(System.nanoTime() - began));
    }

    private CaseResult settle(Judged judged) {
        Differences differences = judged.judgement.differences();
        List<String> notes = new ArrayList<>(judged.judgement.notes());
        Got got = judged.judgement.got();
        State state = differences.isEmpty() ? State.PASSED : State.FAILED;
        try {
            if (got != null && options.update && got.recordable()) {
                write(got.file(), got.text());
                state = State.UPDATED;
            } else if (got != null && state == State.FAILED && options.saveIn != null) {
                notes.add("what it got is in " + save(got, options.saveIn));
            }
        } catch (InputException fault) {
            List<String> lines = new ArrayList<>(List.of(String.valueOf(fault.getMessage())));
            lines.addAll(differences.lines());
            differences = new Differences(lines, differences.diff());
            notes.clear();
            state = State.FAILED;
        }
        return new CaseResult(judged.run.name(), judged.about, state, differences, notes, judged.took);
    }

    /** The name ends in {@code .got}, so that whatever the folder, no file of a case is replaced and no case made. */
    private static Path save(Got got, Path saveIn) {
        Path file = got.file().toAbsolutePath().normalize();
        Path here = Path.of("").toAbsolutePath();
        String relative =
                (file.startsWith(here) ? here.relativize(file) : file.subpath(0, file.getNameCount())).toString();
        Path saved = saveIn.resolve(relative.replaceFirst("\\.gz$", "") + ".got");
        try {
            PathUtils.createParentDirectories(saved);
        } catch (IOException fault) {
            throw Inputs.failure(saved.toString(), fault);
        }
        write(saved, got.text());
        return saved;
    }

    private static void write(Path file, String text) {
        AtomicFile.write(file, out -> {
            try (OutputStream stream = file.endsWith(Case.COMPRESSED) ? new GZIPOutputStream(out) : out) {
                stream.write(text.getBytes(UTF_8));
            }
        });
    }
}
