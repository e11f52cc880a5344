package dev.allot.sim.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.io.Inputs;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.site.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Traces from text, for tests. */
public final class Traces {
    private Traces() {}

    /** Reads a trace called {@code t}, whose processors are cores. */
    public static Trace of(String text) {
        return of(text, Processor.CORE);
    }

    public static Trace of(String text, Processor processor) {
        return of(new ByteArrayInputStream(text.getBytes(UTF_8)), processor, Long.MAX_VALUE);
    }

    public static Trace of(String text, TraceContext context) {
        return of(new ByteArrayInputStream(text.getBytes(UTF_8)), context, Long.MAX_VALUE);
    }

    static Trace of(byte[] bytes) {
        return of(new ByteArrayInputStream(bytes), Processor.CORE, Long.MAX_VALUE);
    }

    static Trace of(InputStream raw, Processor processor, long heap) {
        return of(raw, withoutMachine(processor), heap);
    }

    private static Trace of(InputStream raw, TraceContext context, long heap) {
        try (InputStream in = Inputs.decode(raw, "t")) {
            return TraceFiles.read(in, Path.of("t"), context, heap);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns one SWF record. */
    public static String swf(long id, long submit, long run, long width, long estimate) {
        return id + " " + submit + " -1 " + run + " -1 -1 -1 " + width + " " + estimate + " -1 1 7 -1 -1 -1 -1 -1 -1\n";
    }

    /** Returns each job as {@code id submit run/estimate request}. */
    static List<String> describe(Trace trace) {
        return trace.jobs().stream()
                .map(job -> job.id() + " " + job.submit() + " " + job.runTime() + "/" + job.estimate() + " "
                        + job.request().label())
                .toList();
    }

    static TraceContext withoutMachine(Processor processor) {
        return new TraceContext(processor, false, () -> null, Site.NONE);
    }
}
