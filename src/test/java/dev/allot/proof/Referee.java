package dev.allot.proof;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.emit.Format;
import dev.allot.jobspec.Resource;
import dev.allot.notation.IdSet;
import dev.allot.proof.BruteForce.Place;
import dev.allot.proof.Claim.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** Compares a scheduler's answers to one request with the model's. */
final class Referee {
    private final Model model;
    private final Request request;
    private final List<Resource> entries;

    Referee(Model model, Request request) {
        this.model = model;
        this.request = request;
        entries = request.jobspec().resources();
    }

    /** The scheduler ran out of budget, so there is no verdict to compare. */
    static final class NoVerdict extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static void requireVerdict(Outcome outcome) {
        if (outcome instanceof Outcome.GaveUp) {
            throw new NoVerdict();
        }
    }

    void checkNow(Outcome outcome) {
        requireVerdict(outcome);
        boolean fits = model.fits(entries, model.rulesAt(request, model.now));
        assertEquals(fits ? "starts at " + model.now : "Busy", verdict(outcome));
    }

    void checkEarliest(Outcome outcome) {
        requireVerdict(outcome);
        OptionalLong start = model.earliestStart(request, entries);
        assertEquals(start.isPresent() ? "starts at " + start.getAsLong() : refusal(), verdict(outcome));
    }

    /** The cheaper questions agree with the full ones. */
    void checkShortAnswers(Scheduler scheduler) {
        Explanation explanation = scheduler.explain(request.sent());
        requireVerdict(explanation.outcome());
        boolean fits = explanation.outcome() instanceof Outcome.Granted;
        assertEquals(fits, scheduler.fits(request.sent()), "whether it fits");
        assertEquals(
                fits ? Optional.empty() : Optional.of(explanation.summary()), scheduler.explainBriefly(request.sent()));
    }

    void checkSatisfiable(Outcome outcome) {
        requireVerdict(outcome);
        assertEquals(isSatisfiable() ? Outcome.Granted.class : Outcome.Unsatisfiable.class, outcome.getClass());
    }

    private boolean isSatisfiable() {
        return model.fits(entries, model.rulesWhenIdle(request));
    }

    private String refusal() {
        return isSatisfiable() ? "Busy" : "Unsatisfiable";
    }

    static String verdict(Outcome outcome) {
        return outcome instanceof Outcome.Granted granted
                ? "starts at " + granted.allocation().start()
                : outcome.getClass().getSimpleName();
    }

    /** Checks a grant and its shadowed R, and returns what it claims. */
    List<Claim> checkGrant(Allocation allocation) {
        assertEquals(request.endIfStartedAt(allocation.start()), allocation.end(), "the end");
        List<Granted> grant = Granted.read(allocation.print(Format.CANONICAL), model.machine);
        Rules rules = model.rulesAt(request, allocation.start());
        List<Claim> claims = new GrantCheck(entries, grant, rules.everywhere(model.machine), rules).claims();
        assertEquals(innermostSlots(grant), allocation.nslots(), "nslots");
        checkListing(allocation, new Holdings(claims, model.options, allocation.start(), allocation.end()));
        return claims;
    }

    /** Checks a grant with what it draws from the feeds, and returns all that it holds. */
    Holdings checkHoldings(Allocation allocation) {
        List<Claim> claims = checkGrant(allocation);
        Holdings held = new Holdings(claims, model.options, allocation.start(), allocation.end());
        held.amounts.putAll(model.feeding.checkDraws(
                allocation, claims, request, model.rulesAt(request, allocation.start())::freeInFeed));
        return held;
    }

    /** An adopted job holds what the answer did from which its R was taken. */
    void checkAdopted(Allocation adopted, Allocation original, Holdings held) {
        checkListing(adopted, held);
        assertEquals(sharedIn(original), sharedIn(adopted), "what is shared, or on the way");
    }

    /** Of two routes that are both listed, an adopted job may take either, so what is only on those is left out. */
    private Set<String> sharedIn(Allocation allocation) {
        Set<String> shared = new TreeSet<>();
        for (JsonNode vertex :
                Granted.JSON.readTree(allocation.print(Format.JGF)).findValues("metadata")) {
            if (!vertex.has("exclusive")) {
                shared.add(vertex.at("/paths/containment").asString()
                        + vertex.at("/ephemeral/use").asString(""));
            }
        }
        model.machine.parts().stream()
                .filter(part -> part.beneath().stream().anyMatch(inner -> inner.parents.size() > 1))
                .forEach(part -> shared.remove(part.path));
        return shared;
    }

    void checkRanges(Allocation allocation) {
        List<Granted> grant = Granted.read(allocation.print(Format.CANONICAL), model.machine);
        Rules rules = model.rulesAt(request, allocation.start());
        new GrantCheck(entries, grant, rules.everywhere(model.machine), rules).checkRanges();
    }

    private static int innermostSlots(List<Granted> grant) {
        return grant.stream()
                .mapToInt(one -> Math.max(one.part() == null ? 1 : 0, innermostSlots(one.with())))
                .sum();
    }

    private void checkListing(Allocation allocation, Holdings held) {
        Map<String, Part> byPath = new HashMap<>();
        model.machine.parts().forEach(part -> byPath.put(part.path, part));
        Map<String, String> listed = new TreeMap<>();
        for (JsonNode vertex :
                Granted.JSON.readTree(allocation.print(Format.JGF)).at("/graph/nodes")) {
            JsonNode metadata = vertex.get("metadata");
            if (!metadata.get("paths").has("containment")) {
                continue;
            }
            Part part = byPath.get(metadata.at("/paths/containment").asString());
            assertFalse(part.isDown(), () -> "R lists " + part + ", which is down");
            assertTrue(!part.isNode() || request.allows().test(part), () -> "R lists the forbidden " + part);
            boolean exclusive = metadata.path("exclusive").asBoolean(false);
            if (part.isPool()) {
                listed.put(part.path, metadata.path("size").asLong(1) + " of it");
            } else if (exclusive) {
                listed.put(part.path, "whole");
            }
        }
        Map<String, String> expected = new TreeMap<>();
        held.whole.forEach(part -> expected.put(part.path, part.isPool() ? part.size + " of it" : "whole"));
        held.amounts.forEach((pool, amount) -> expected.put(pool.path, amount + " of it"));
        assertEquals(expected, listed, "what R lists");
        checkRanks(allocation, held);
    }

    private static void checkRanks(Allocation allocation, Holdings held) {
        Set<String> listed = new TreeSet<>();
        for (JsonNode entry : Granted.JSON.readTree(allocation.toR()).at("/execution/R_lite")) {
            for (long rank : IdSet.parse(entry.get("rank").asString()).stream().toArray()) {
                entry.get("children")
                        .forEachEntry((type, ids) ->
                                IdSet.parse(ids.asString()).stream().forEach(id -> listed.add(rank + " " + type + id)));
            }
        }
        Set<String> expected = new TreeSet<>();
        held.parts().stream()
                .filter(part -> part.type.equals("core") || part.type.equals("gpu"))
                .forEach(part -> expected.add(part.rank + " " + part.name));
        assertEquals(expected, listed, "the cores and GPUs of each rank");
    }

    void checkExplanation(Explanation explanation) {
        requireVerdict(explanation.outcome());
        OptionalLong start = model.earliestStart(request, entries);
        assertEquals(start, explanation.earliestStart(), "the earliest start");
        boolean fitsNow = start.equals(OptionalLong.of(model.now));
        assertEquals(fitsNow ? "starts at " + model.now : refusal(), verdict(explanation.outcome()));
        for (long job : explanation.jobsInTheWay()) {
            assertTrue(model.jobs.get(job).start < start.orElseThrow(), "a job in the way starts earlier");
        }
        if (!fitsNow && request.drawn().isEmpty() && mustBlameTheOutermostEntry()) {
            boolean never = explanation.outcome() instanceof Outcome.Unsatisfiable;
            Rules rules = never ? model.rulesWhenIdle(request) : model.rulesAt(request, model.now);
            checkFit(explanation, rules);
            if (entries.get(0).type().equals("node") && !explanation.tallies().isEmpty()) {
                checkNodeTally(explanation.tallies().get(0), rules, never);
            }
        }
    }

    /** The explanation may choose among several entries, and look inside one that has only one place to stand. */
    private boolean mustBlameTheOutermostEntry() {
        Resource entry = entries.get(0);
        long places = model.machine.parts().stream()
                .filter(part -> part.type.equals(entry.type()))
                .count();
        return entries.size() == 1
                && Request.alternatives(entries).size() == 1
                && (places != 1 || entry.count().min() > 1 || entry.with().isEmpty());
    }

    private void checkFit(Explanation explanation, Rules rules) {
        long fit = 0;
        while (fits(fit + 1, rules.everywhere(model.machine), rules)) {
            fit++;
        }
        assertEquals(fit, explanation.fit(), explanation.summary());
    }

    private void checkNodeTally(Explanation.Tally tally, Rules rules, boolean allUp) {
        Set<String> failing = new TreeSet<>();
        Map<String, Part> nodes = new HashMap<>();
        for (Part part : model.machine.parts()) {
            if (part.type.equals("node")) {
                nodes.put(part.name, part);
                if (!serves(part, rules)) {
                    failing.add(part.name);
                }
            }
        }
        Rules atOnce = allUp ? rules : model.rulesAtThisInstant(request);
        Set<String> blamed = new TreeSet<>();
        for (Explanation.Cause cause : tally.causes()) {
            for (String name : cause.names()) {
                Part node = nodes.get(name);
                assertTrue(blamed.add(name), name + " is tallied twice");
                boolean isTrue = switch (cause.reason()) {
                    case "down" -> !allUp && node.isDown();
                    case "excluded by the constraint" -> !request.allows().test(node);
                    case "with another id" -> !Rules.names(entries.get(0), node);
                    case "in use" -> !rules.isAvailable(node, Use.WHOLE);
                    default -> atOnce.isAvailable(node, Use.PASSAGE);
                };
                assertEquals(serves(node, atOnce), cause.reason().endsWith("reserved"), name + " is " + cause.reason());
                assertTrue(isTrue, name + " is not " + cause.reason());
            }
        }
        assertEquals(failing, blamed, "the nodes that do not serve");
        assertEquals(nodes.size() - failing.size(), tally.serving(), "the nodes that serve");
    }

    private boolean serves(Part node, Rules rules) {
        return fits(1, rules.everywhere(model.machine).narrowedTo(node), rules);
    }

    private boolean fits(long count, Scope scope, Rules rules) {
        return new BruteForce(rules, List.of()).fits(new Wish(entries), count, new Place(scope, null));
    }
}
