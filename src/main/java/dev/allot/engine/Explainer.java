package dev.allot.engine;

import dev.allot.calendar.Booking;
import dev.allot.emit.write.Nouns;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Feed;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.match.Verdict;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.FeedLoads;
import dev.allot.match.state.Selection;
import dev.allot.match.why.Diagnosis;
import dev.allot.notation.Count;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the matcher's diagnosis of a request into words. */
public final class Explainer {
    private final Engine machine;
    private final Jobspec jobspec;
    private final CompiledRequest request;

    /**
     * Why a request does or does not start now.
     *
     * @param diagnosis null if it fits, or the search gave up
     */
    public record Reasons(
            Verdict verdict,
            @Nullable Diagnosis diagnosis,
            String need,
            String summary,
            OptionalLong earliestStart,
            List<Long> jobsInTheWay) {}

    public Explainer(Engine machine, Jobspec jobspec) {
        this.machine = machine;
        this.jobspec = jobspec;
        request = machine.matcher().compile(jobspec);
    }

    /** The earliest start costs a search of the calendar, so it is looked for only if {@code inFull}. */
    public Reasons explain(boolean inFull) {
        Verdict now = machine.matcher().now(request, jobspec.duration());
        return now instanceof Verdict.Refusal refusal
                ? reasons(refusal, inFull)
                : new Reasons(now, null, "", "fits now", OptionalLong.of(machine.now()), List.of());
    }

    private Reasons reasons(Verdict.Refusal now, boolean inFull) {
        boolean never = machine.matcher().isUnsatisfiable(request);
        if (now == Verdict.Refusal.GAVE_UP && !never) {
            String summary = "the search used up its budget of "
                    + machine.options().rules().budget() + " steps";
            return new Reasons(now, null, "", summary, OptionalLong.empty(), List.of());
        }
        Diagnosis diagnosis = machine.matcher().diagnose(request, jobspec.duration(), never);
        OptionalLong start = OptionalLong.empty();
        List<Long> inTheWay = List.of();
        if (inFull && !never && machine.matcher().earliest(request, jobspec.duration()) instanceof Verdict.Fits later) {
            start = OptionalLong.of(later.selection().start());
            inTheWay = jobsInTheWayOf(later.selection());
        }
        Verdict verdict = never ? Verdict.Refusal.NEVER : Verdict.Refusal.BUSY;
        return new Reasons(verdict, diagnosis, describe(diagnosis.entry()), summary(diagnosis, never), start, inTheWay);
    }

    /** Returns the summary alone, which names no vertex; nothing if the request fits now. */
    public Optional<String> briefly() {
        return machine.matcher()
                .refusalNow(request, jobspec.duration())
                .map(refusal -> reasons(refusal, false).summary);
    }

    private String summary(Diagnosis diagnosis, FeedLoads.Shortfall lack, boolean never) {
        Feed feed = lack.feed();
        if (feed == null) {
            return "needs " + lack.type() + " on a node that no pool of it feeds; no other choice fits either";
        }
        String state = "has " + (lack.free() + " " + lack.unit()).strip() + (never ? " in all" : " free");
        if (!never && Arrays.stream(feed.pools()).allMatch(machine.calendar().down()::isDown)) {
            state = "is down";
        } else if (!never
                && machine.calendar().capped().anyMatch(pool -> Arrays.binarySearch(feed.pools(), pool) >= 0)) {
            state += " under its cap";
        }
        boolean hasOthers =
                feed.nodes().cardinality() < machine.topology().nodes().count() || diagnosis.variants() > 1;
        return "needs " + describe(diagnosis.entry()) + " from " + feed.name() + ", which " + state
                + (hasOthers ? "; no other choice fits either" : "");
    }

    private String summary(Diagnosis diagnosis, boolean never) {
        if (diagnosis.shortfall() != null) {
            return summary(diagnosis, diagnosis.shortfall(), never);
        }
        StringBuilder text =
                new StringBuilder("needs ").append(describe(diagnosis.entry())).append(", ");
        long fit = diagnosis.fit();
        text.append(!diagnosis.exact() ? "at least " : never && fit > 0 ? "at most " : "")
                .append(fit)
                .append(fit == 1 ? " fits" : " fit");
        text.append(diagnosis.crowdedOut() ? " beside the other entries" : "");
        String unknown = unknownType(diagnosis.entry());
        Diagnosis.Survey survey = null;
        for (Diagnosis.Survey each : diagnosis.surveys()) {
            survey = survey == null && !each.type().isEmpty() ? each : survey;
        }
        if (machine.topology().feedsOf(machine.graph().typeNamed(unknown)) != null) {
            text.append(": ").append(unknown).append(" is in another subsystem, which exact levels do not reach");
        } else if (!unknown.isEmpty() && isInAnotherSubsystem(unknown)) {
            text.append(": ")
                    .append(unknown)
                    .append(" is not in the subsystem ")
                    .append(machine.topology().subsystem());
        } else if (!unknown.isEmpty()) {
            text.append(": the graph has no ").append(unknown).append(Suggestions.hint(unknown, typeNames()));
        } else if (survey != null && !survey.obstacles().isEmpty()) {
            text.append(causes(survey, survey.type().equals(diagnosis.entry().type()), never));
        } else if (!never && !diagnosis.crowdedOut()) {
            boolean isReserved =
                    machine.calendar().hasReservations() && machine.matcher().fitsNow(request, 1);
            text.append(isReserved ? ": the rest is reserved" : ": the rest is in use or down");
        }
        machine.calendar()
                .capped()
                .filter(pool -> !never && !machine.topology().isFeed(pool) && wouldHold(diagnosis.entry(), pool))
                .findFirst()
                .ifPresent(pool -> text.append("; ")
                        .append(machine.graph().name(machine.topology().vertex(pool)))
                        .append(" has a cap"));
        if (diagnosis.variants() > 1) {
            text.append("; none of the other alternatives fits either");
        }
        if (!jobspec.constraint().isAlways() && (never || blamesConstraint(diagnosis))) {
            machine.matcher()
                    .directory()
                    .unknownIn(jobspec.constraint())
                    .ifPresent(name -> text.append("; ").append(name));
        }
        return text.toString();
    }

    private static boolean blamesConstraint(Diagnosis diagnosis) {
        return diagnosis.surveys().stream()
                .flatMap(survey -> survey.obstacles().stream())
                .anyMatch(obstacle -> obstacle.cause() == Diagnosis.Cause.FORBIDDEN
                        || obstacle.cause() == Diagnosis.Cause.NODES_UNUSABLE);
    }

    private boolean isInAnotherSubsystem(String type) {
        ResourceGraph graph = machine.graph();
        return graph.subsystems().size() > 1
                && graph.vertexSet().stream()
                        .anyMatch(vertex -> graph.type(vertex).equals(type));
    }

    /** Returns whether a leaf of an entry is of the type of a pool, or of a vertex that holds it. */
    private boolean wouldHold(Resource entry, int pool) {
        Topology topology = machine.topology();
        return entry.with().isEmpty()
                ? IntStream.iterate(pool, at -> at >= Topology.ROOT && topology.shadows(at, pool), topology::parent)
                        .anyMatch(at -> topology.type(at) == machine.graph().typeNamed(entry.type()))
                : entry.with().stream().anyMatch(inner -> wouldHold(inner, pool));
    }

    private static String causes(Diagnosis.Survey survey, boolean sameNoun, boolean never) {
        StringJoiner causes = new StringJoiner(", ", ": ", "");
        for (Diagnosis.Obstacle obstacle : survey.obstacles()) {
            int count = obstacle.vertices().length;
            String most = never && isMeasured(obstacle) ? " (at most " + obstacle.most() + ")" : "";
            causes.add(count + " " + (sameNoun ? "" : noun(survey.type(), count != 1) + " ") + reason(obstacle) + most);
        }
        return causes.toString();
    }

    /** Returns whether the obstacle says how much there is at most. */
    public static boolean isMeasured(Diagnosis.Obstacle obstacle) {
        return obstacle.cause() == Diagnosis.Cause.SHORT && obstacle.most() >= 0;
    }

    public static String reason(Diagnosis.Obstacle obstacle) {
        String part = obstacle.shortOf().isEmpty() ? "" : "with " + obstacle.shortOf() + " ";
        return switch (obstacle.cause()) {
            case FORBIDDEN -> part + "excluded by the constraint";
            case DOWN -> part + "down";
            case WRONG_ID -> "with another id";
            case WRONG_LEVEL -> "with levels that the request skips";
            case HELD -> "in use";
            case RESERVED -> part + "reserved";
            case CLAIMED -> "taken by the other entries";
            case NODES_UNUSABLE -> "with nodes down or excluded";
            case SHORT -> "short of " + obstacle.shortOf();
        };
    }

    private List<Long> jobsInTheWayOf(Selection selection) {
        BitSet wanted = new BitSet();
        selection.runs().byVertex().addFootprintTo(wanted);
        List<Long> jobs = new ArrayList<>();
        for (Booking booking : machine.calendar().bookings()) {
            if (booking.end() <= selection.start() && booking.holding().holdsAnyOf(wanted)) {
                jobs.add(booking.job());
            }
        }
        jobs.sort(null);
        return jobs;
    }

    private String unknownType(Resource entry) {
        int type = machine.graph().typeNamed(entry.type());
        boolean isOutOfReach =
                machine.options().rules().exactLevels() && machine.topology().feedsOf(type) != null;
        if (!entry.isSlot()
                && (isOutOfReach || !machine.topology().facts().of(type).isPresent())) {
            return entry.type();
        }
        for (Resource inner : entry.with()) {
            String unknown = unknownType(inner);
            if (!unknown.isEmpty()) {
                return unknown;
            }
        }
        return "";
    }

    private List<String> typeNames() {
        ResourceGraph graph = machine.graph();
        List<String> names = new ArrayList<>();
        for (int type = 0; type < graph.typeCount(); type++) {
            if (machine.topology().facts().of(type).isPresent()) {
                names.add(graph.typeName(type));
            }
        }
        return names;
    }

    private String describe(Resource entry) {
        long count = entry.count().min();
        String amount = (entry.count().isFixed() ? "" : "at least ") + count;
        if (entry.isSlot()) {
            return amount + " " + noun("slot", count != 1) + " of " + shape(entry.with());
        }
        boolean pool = machine.topology()
                .facts()
                .of(machine.graph().typeNamed(entry.type()))
                .isSometimesPool();
        String what = pool
                ? (entry.unit() == null ? "" : entry.unit() + " ") + "of " + entry.type()
                : (Boolean.TRUE.equals(entry.exclusive()) ? "whole " : "") + noun(entry.type(), count != 1);
        String ids = entry.ids() == null ? "" : " of id " + entry.ids();
        return amount + " " + what + ids + (entry.with().isEmpty() ? "" : " with " + shape(entry.with()));
    }

    private static String noun(String type, boolean plural) {
        return plural ? Nouns.plural(type) : type;
    }

    /** A lone slot of one instance adds nothing to the picture, and is left out. */
    private static String shape(List<Resource> entries) {
        if (entries.size() == 1
                && entries.get(0).isSlot()
                && entries.get(0).count().equals(Count.of(1))) {
            return shape(entries.get(0).with());
        }
        StringJoiner list = new StringJoiner(";", "[", "]");
        for (Resource entry : entries) {
            String count = entry.count().equals(Count.of(1)) ? "" : "=" + entry.count();
            String unit = entry.unit() == null ? "" : "{unit:" + entry.unit() + "}";
            list.add(entry.type() + count + unit + (entry.with().isEmpty() ? "" : "/" + unbracketed(entry.with())));
        }
        return list.toString();
    }

    private static String unbracketed(List<Resource> entries) {
        String list = shape(entries);
        return list.contains(";") ? list : list.substring(1, list.length() - 1);
    }
}
