package dev.allot.sim.trace;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.io.Inputs;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The three ways a line of JSON Lines says what its job needs: a shape, a jobspec, or the name of a jobspec file. */
final class JobspecSources {
    private final Path tracePath;
    private final TraceBuilder trace;
    private final Map<String, Jobspec> files = new HashMap<>();

    JobspecSources(Path tracePath, TraceBuilder trace) {
        this.tracePath = tracePath;
        this.trace = trace;
    }

    Jobspec of(Document job) {
        Document shape = job.get("shape");
        Document jobspec = job.get("jobspec");
        if (shape != null && jobspec == null) {
            return shape.as(trace::shape);
        }
        if (shape != null || jobspec == null) {
            throw job.error("a job needs either 'shape' or 'jobspec'");
        }
        return jobspec.is(Kind.STRING)
                ? files.computeIfAbsent(jobspec.asString(), name -> file(jobspec))
                : inline(jobspec);
    }

    private Jobspec file(Document name) {
        Path file = tracePath.toAbsolutePath().resolveSibling(name.as(Inputs::path));
        // A pipe or a device could keep the reader waiting for ever.
        if (!Files.isRegularFile(file)) {
            throw name.error("no jobspec file " + InputException.quote(name.asString()) + " beside the trace");
        }
        return Jobspec.read(file);
    }

    private static Jobspec inline(Document jobspec) {
        try {
            return Jobspec.parse(JsonWriter.excerpt(jobspec), "jobspec");
        } catch (InputException e) {
            throw jobspec.error("in the jobspec: " + e.reason());
        }
    }
}
