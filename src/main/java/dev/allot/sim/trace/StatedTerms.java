package dev.allot.sim.trace;

import dev.allot.io.Document;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what a line of JSON Lines says of its job beside resources and time. */
final class StatedTerms {
    private static final List<String> FOR_A_SITE = List.of("queue", "account", "qos", "reservation", "requeue");
    private static final List<String> TERMS = Stream.concat(
                    FOR_A_SITE.stream(),
                    Stream.of("priority", "nice", "begin", "dependency", "array", "array_limit", "group"))
            .toList();

    static final List<String> KEYS =
            Stream.concat(TERMS.stream(), Stream.of("cancel", "fails")).toList();

    private static final Set<String> TERM_KEYS = Set.copyOf(TERMS);

    private final TraceBuilder trace;
    private final Map<String, Document> awaited = new LinkedHashMap<>();

    StatedTerms(TraceBuilder trace) {
        this.trace = trace;
    }

    JobTerms terms(Document job, Jobspec jobspec) {
        if (jobspec.queue() == null
                && Collections.disjoint(TERM_KEYS, job.entries().keySet())) {
            return JobTerms.NONE;
        }
        if (!trace.context().site().isGiven()) {
            FOR_A_SITE.stream().filter(key -> job.get(key) != null).forEach(trace::unused);
        }
        String array = JsonLinesFormat.text(job, "array");
        long limit = value(job, "array_limit", 0L, Document::asPositiveLong);
        if (limit > 0 && array.isEmpty()) {
            throw job.require("array_limit").error("'array_limit' needs 'array', to say which jobs it is for");
        }
        return trace.shared(new JobTerms(
                value(job, "queue", Stream.ofNullable(jobspec.queue()).toList(), StatedTerms::names),
                spelt(
                        JsonLinesFormat.text(job, "account"),
                        trace.context().site().accounts().keySet()),
                spelt(
                        JsonLinesFormat.text(job, "qos"),
                        trace.context().site().qos().keySet()),
                JsonLinesFormat.text(job, "reservation"),
                value(job, "priority", 0L, StatedTerms::adjustment) - value(job, "nice", 0L, StatedTerms::adjustment),
                value(job, "begin", 0L, JsonLinesFormat::seconds),
                value(job, "dependency", List.of(), this::dependencies),
                JsonLinesFormat.text(job, "dependency").contains("?"),
                array,
                (int) Math.min(limit, Integer.MAX_VALUE),
                JsonLinesFormat.text(job, "group"),
                job.get("requeue") == null ? null : job.require("requeue").asBoolean(),
                false,
                false));
    }

    Course course(Document job, long submit) {
        long cancel = value(job, "cancel", Course.NOT_CANCELLED, JsonLinesFormat::seconds);
        if (cancel < submit) {
            throw job.require("cancel").mismatch("no earlier than 'submit'");
        }
        boolean fails = value(job, "fails", false, Document::asBoolean);
        return fails || cancel != Course.NOT_CANCELLED ? new Course(fails, cancel, List.of()) : Course.COMPLETES;
    }

    /** Refuses a dependency on nothing, and drops those on jobs that were skipped. {@code ids} are those of all lines. */
    void checkDependencies(Set<String> ids) {
        if (awaited.isEmpty()) {
            return;
        }
        Set<String> kept = new HashSet<>(Set.of(""));
        trace.jobs()
                .forEach(job -> kept.addAll(
                        List.of(job.id(), job.terms().array(), job.terms().group())));
        awaited.forEach((id, where) -> {
            if (!kept.contains(id) && !ids.contains(id)) {
                throw where.error("the trace has no job, array or group " + InputException.quote(id));
            }
        });
        trace.jobs().replaceAll(job -> {
            JobTerms terms = job.terms();
            List<Dependency> live = terms.dependencies().stream()
                    .filter(each -> kept.contains(each.job()))
                    .toList();
            if (live.size() == terms.dependencies().size()) {
                return job;
            }
            trace.adjust("dependency on a skipped job taken as met");
            return job.under(terms.waitingFor(terms.begin(), terms.anyDependency() ? List.of() : live), job.course());
        });
    }

    private List<Dependency> dependencies(Document text) {
        List<Dependency> dependencies = text.as(Dependency::parse);
        dependencies.forEach(each -> awaited.putIfAbsent(each.job(), text));
        return dependencies;
    }

    /** Slurm keeps these names in lower case, however they are typed. */
    private static String spelt(String name, Set<String> known) {
        String lower = name.toLowerCase(Locale.ROOT);
        return !known.contains(name) && known.contains(lower) ? lower : name;
    }

    private static List<String> names(Document value) {
        return (value.is(Document.Kind.LIST) ? value.items() : List.of(value))
                .stream().map(Document::asText).distinct().toList();
    }

    private static long adjustment(Document value) {
        if (Math.abs((double) value.asLong()) > 1L << 32) {
            throw value.mismatch("between -2^32 and 2^32");
        }
        return value.asLong();
    }

    private static <T> T value(Document job, String key, T otherwise, Function<Document, T> reader) {
        Document value = job.get(key);
        return value == null || value.is(Document.Kind.NULL) ? otherwise : reader.apply(value);
    }
}
