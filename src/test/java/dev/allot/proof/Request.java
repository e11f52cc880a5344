package dev.allot.proof;

import static java.util.Objects.requireNonNullElse;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A request in which every entry has a label of its own.
 *
 * @param query an RFC 35 constraint, or empty
 * @param allows the model's reading of that constraint
 * @param sent the jobspec with what it draws from other subsystems
 * @param drawn by an entry's label, what each of its vertices draws
 */
record Request(
        String shape,
        long duration,
        String query,
        Predicate<Part> allows,
        Jobspec jobspec,
        Jobspec sent,
        Map<String, double[]> drawn) {
    private Request(String shape, long duration, String query, Predicate<Part> allows, Jobspec jobspec) {
        this(shape, duration, query, allows, jobspec, jobspec, Map.of());
    }

    Request(String shape, long duration, String query, Predicate<Part> allows) {
        this(shape, duration, query, allows, constrained(Jobspec.ofShape(shape).withDuration(duration), query));
    }

    private static Jobspec constrained(Jobspec jobspec, String query) {
        return query.isEmpty() ? jobspec : jobspec.requiring(Constraint.parse(query));
    }

    Request drawing(Jobspec withDraws, Map<String, double[]> byLabel) {
        return new Request(
                shape + " as " + outline(withDraws.resources()), duration, query, allows, jobspec, withDraws, byLabel);
    }

    private static String outline(List<Resource> entries) {
        return entries.stream()
                .map(e -> requireNonNullElse(e.label(), e.type() + "=" + e.count())
                        + (e.with().isEmpty() ? "" : outline(e.with())))
                .toList()
                .toString();
    }

    boolean hasRanges() {
        return hasRanges(jobspec.resources());
    }

    private static boolean hasRanges(List<Resource> entries) {
        return entries.stream().anyMatch(entry -> !entry.count().isFixed() || hasRanges(entry.with()));
    }

    /** Rule 8. */
    long endIfStartedAt(long start) {
        return duration == 0 ? Durations.END_OF_TIME : Math.min(start + duration, Durations.END_OF_TIME);
    }

    /** Returns whether these are the labels of two entries of one list. */
    boolean areSiblings(String label, String other) {
        return !label.equals(other) && haveOneList(jobspec.resources(), List.of(label, other));
    }

    private static boolean haveOneList(List<Resource> entries, List<String> labels) {
        return entries.stream().map(Resource::label).toList().containsAll(labels)
                || entries.stream().anyMatch(entry -> haveOneList(entry.with(), labels));
    }

    /** Returns the lists that result from keeping one {@code xor_slot} of each list, here and beneath. */
    static List<List<Resource>> alternatives(List<Resource> entries) {
        List<Resource> xors = entries.stream().filter(Request::isXor).toList();
        List<List<Resource>> results = new ArrayList<>();
        if (xors.size() > 1) {
            for (Resource kept : xors) {
                results.addAll(alternatives(
                        entries.stream().filter(e -> e == kept || !isXor(e)).toList()));
            }
            return results;
        }
        if (entries.isEmpty()) {
            return List.of(entries);
        }
        Resource e = entries.get(0);
        for (List<Resource> with : alternatives(e.with())) {
            for (List<Resource> rest : alternatives(entries.subList(1, entries.size()))) {
                List<Resource> list = new ArrayList<>(rest);
                list.add(0, new Resource(e.type(), e.count(), e.unit(), e.exclusive(), e.label(), e.ids(), with));
                results.add(list);
            }
        }
        return results;
    }

    private static boolean isXor(Resource entry) {
        return entry.type().equals("xor_slot");
    }

    @Override
    public String toString() {
        return "'" + shape + "' for " + duration + (query.isEmpty() ? "" : " requiring '" + query + "'");
    }
}
