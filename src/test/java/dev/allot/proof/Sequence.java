package dev.allot.proof;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.allot.Allocation;
import dev.allot.Explanation;
import dev.allot.Job;
import dev.allot.Outcome;
import dev.allot.ResourceSet;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.emit.Emit;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One random machine and a random series of commands, given to the model and to three schedulers: the one under test,
 * a twin that is never asked a question, and one that prints pedantically.
 */
final class Sequence {
    private final long seed;
    private final Dice dice;
    private final Focus focus;
    private final Path file;
    private final Map<String, Long> counts;
    private final RandomMachines machines;
    private final RandomRequests requests;
    private final Model model;
    private final Scheduler scheduler;
    private final Scheduler twin;
    private final Scheduler pedantic;
    private final List<String> script = new ArrayList<>();
    private final List<Request> asked = new ArrayList<>();

    /** The file is for scratch, and what happens is added to the counts. */
    Sequence(long seed, Path file, Map<String, Long> counts) {
        this(seed, file, counts, false);
    }

    /** If {@code fed}, the machine has other subsystems, whose pools the requests draw on. Its vertices then stay as they are. */
    Sequence(long seed, Path file, Map<String, Long> counts, boolean fed) {
        this.seed = seed;
        this.file = file;
        this.counts = counts;
        dice = new Dice(seed);
        focus = Focus.of(seed);
        machines = new RandomMachines(dice, focus);
        Machine machine = machines.machine();
        Options options = Options.random(dice, seed);
        model = new Model(machine, options, fed && !options.exactLevels() ? dice : null);
        requests = new RandomRequests(dice, model.machine, model.options, focus);
        ResourceGraph graph = model.feeding.addTo(model.machine.toGraph());
        Settings settings = model.options.toSettings();
        scheduler = Scheduler.of(graph, settings);
        twin = Scheduler.of(graph, settings);
        pedantic = Scheduler.of(graph, settings.withEmit(Emit.PEDANTIC));
        script.add(Machine.describe(model.machine.root));
        script.add(model.options + " " + model.feeding);
    }

    void run() {
        try {
            for (int commands = dice.between(4, 16); commands > 0; commands--) {
                command();
                assertEquals(model.jobs.keySet(), liveJobs(), "the jobs that are not over");
            }
            cancelEverything();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    failure + "\n-Dallot.seed=" + seed + "\n  " + String.join("\n  ", script), failure);
        }
    }

    private void command() {
        if (model.feeding.isEmpty() && focus == Focus.SHARING && dice.oneIn(4)) {
            adopt();
            return;
        }
        switch (dice.between(0, model.feeding.isEmpty() ? 23 : 19)) {
            case 0, 1, 2, 3 -> book(false);
            case 4, 5, 6, 7, 8, 9, 10, 11 -> book(true);
            case 12, 13, 14 -> ask();
            case 15 -> cancel();
            case 16, 17 -> setStatus();
            case 18 -> setProperty();
            case 19 -> advance();
            case 20 -> resize();
            case 21, 22 -> release();
            default -> adopt();
        }
    }

    /** Repeats find out whether what a scheduler remembers of a request has gone stale. */
    private Request nextRequest(String verb) {
        Request request =
                !asked.isEmpty() && dice.oneIn(3) ? dice.pick(asked) : model.feeding.drawing(requests.request());
        asked.add(request);
        script.add(verb + " " + request);
        return request;
    }

    private void book(boolean orReserve) {
        Request request = nextRequest(orReserve ? "reserve" : "allocate");
        Jobspec jobspec = request.sent();
        Function<Scheduler, Outcome> command = s -> orReserve ? s.allocateOrReserve(jobspec) : s.allocate(jobspec);
        long givenUp = scheduler.searchesGivenUp();
        Outcome outcome = note(command.apply(scheduler));
        boolean usedUpBudget = scheduler.searchesGivenUp() > givenUp;
        Outcome pedanticOutcome = command.apply(pedantic);
        assertEquals(print(outcome, Format.RV1), print(command.apply(twin), Format.RV1), "the twin's answer");
        assertEquals(print(outcome, Format.CANONICAL), print(pedanticOutcome, Format.CANONICAL), "the pedantic answer");
        Referee referee = new Referee(model, request);
        judge(() -> {
            if (orReserve) {
                referee.checkEarliest(decided(outcome, jobspec));
            } else {
                referee.checkNow(outcome);
            }
        });
        if (outcome instanceof Outcome.Granted granted) {
            Allocation job = granted.allocation();
            assertEquals(job.amount("core"), pedanticOutcome.orElseThrow().amount("core"), "the pedantic cores");
            if (request.hasRanges() && usedUpBudget) {
                count("ranges cut short by the budget");
            } else if (request.hasRanges()) {
                judge(() -> referee.checkRanges(job));
            }
            Holdings held = referee.checkHoldings(job);
            countSharedStorageNodes(held);
            model.jobs.put(job.jobId(), held);
            count(job.start() == model.now ? "grants" : "reservations");
        } else if (!(outcome instanceof Outcome.GaveUp)) {
            count(outcome instanceof Outcome.Busy ? "waits" : "nevers");
            if (!request.drawn().isEmpty() && scheduler.fits(request.jobspec())) {
                count("short of a feed");
            }
        }
    }

    private void countSharedStorageNodes(Holdings held) {
        Set<Part> nodes = held.parts().stream()
                .map(Part::node)
                .filter(node -> node != null && node.type.equals("storage_node"))
                .collect(Collectors.toSet());
        if (model.options.policy().endsWith("nodex")
                && model.jobs.values().stream()
                        .filter(job -> job.overlaps(held.start, held.end))
                        .flatMap(job -> job.parts().stream())
                        .anyMatch(part -> part.type.equals("core") && nodes.contains(part.node()))) {
            count("storage nodes shared under nodex");
        }
    }

    private void ask() {
        Request request = nextRequest("ask");
        Referee referee = new Referee(model, request);
        judge(() -> referee.checkSatisfiable(scheduler.satisfiable(request.sent())));
        judge(() -> referee.checkNow(note(scheduler.match(request.sent()))));
        judge(() -> {
            Explanation explanation = scheduler.explainInFull(request.sent());
            decided(explanation.outcome(), request.sent());
            referee.checkExplanation(explanation);
        });
        judge(() -> referee.checkShortAnswers(scheduler));
        count("questions");
    }

    /** A request is also called busy if the budget ran out on whether it could ever run. */
    private Outcome decided(Outcome outcome, Jobspec jobspec) {
        if (outcome instanceof Outcome.Busy && scheduler.satisfiable(jobspec) instanceof Outcome.GaveUp) {
            throw new Referee.NoVerdict();
        }
        return outcome;
    }

    private void cancel() {
        if (!model.jobs.isEmpty()) {
            long job = dice.pick(List.copyOf(model.jobs.keySet()));
            everywhere("cancel " + job, s -> s.cancel(job));
            model.jobs.remove(job);
        }
    }

    private void setStatus() {
        if (!model.feeding.isEmpty() && dice.oneIn(3)) {
            Part part = dice.pick(model.feeding.parts());
            part.up = !part.up;
            everywhere((part.up ? "up " : "down ") + part, s -> s.setStatus(part.path, part.up));
            return;
        }
        List<Part> down = model.machine.parts().stream().filter(p -> !p.up).toList();
        Part any = dice.pick(down.isEmpty() || dice.oneIn(2) ? model.machine.parts() : down);
        List<Part> coParents = model.machine.parts().stream()
                .filter(p -> p.children.stream().anyMatch(child -> child.parents.size() > 1))
                .toList();
        Part part = focus == Focus.ROUTES && !coParents.isEmpty() && dice.oneIn(2) ? dice.pick(coParents) : any;
        part.up = !part.up;
        if (!part.up && part.beneath().stream().anyMatch(inner -> !inner.isDown())) {
            count("closed routes");
        }
        everywhere((part.up ? "up " : "down ") + part, s -> s.setStatus(part.path, part.up));
    }

    private void setProperty() {
        Part node = dice.pick(model.machine.parts()).node();
        if (node != null) {
            String key = dice.oneIn(3) ? "perf_class" : "fast";
            node.properties.put(key, "2");
            everywhere("set-property " + node + " " + key + "=2", s -> s.setProperty(node.path, key, "2"));
        }
    }

    private void advance() {
        model.advanceTo(model.now + dice.pick(List.of(1, 5, 5, 10, 20)));
        everywhere("advance to " + model.now, s -> s.advanceTo(model.now));
    }

    private void resize() {
        List<Part> before = model.machine.parts();
        Part part = dice.pick(before);
        if (dice.oneIn(2)) {
            attach(dice.pick(before.stream()
                    .filter(p -> p.node() == null && !Set.of("storage", "ssd").contains(p.type))
                    .toList()));
        } else if (part != model.machine.root) {
            Part top = part.node() != null && dice.oneIn(2) ? part.node() : part;
            everywhere("remove " + top, s -> s.remove(top.path));
            model.machine.remove(top);
            before.removeAll(model.machine.parts());
            model.jobs.values().forEach(job -> job.drop(before));
            count("removals");
        }
    }

    private void attach(Part parent) {
        Part node = machines.addNode(parent);
        List<Part> listed = new ArrayList<>(node.cover(Set.of()));
        for (Part above = parent; above != model.machine.top; above = above.parents.get(0)) {
            listed.add(0, above);
        }
        write(Machine.toJgf(listed));
        everywhere("attach to " + parent + " " + Machine.describe(node), s -> s.attach(file));
        count("attachments");
    }

    private void release() {
        if (model.jobs.isEmpty()) {
            return;
        }
        long job = dice.pick(List.copyOf(model.jobs.keySet()));
        Holdings held = model.jobs.get(job);
        List<Part> parts = model.machine.parts();
        parts.retainAll(held.parts());
        if (parts.isEmpty()) {
            return;
        }
        Part part = dice.pick(parts);
        boolean byRank = part.node() != null && dice.oneIn(2);
        Part top = byRank ? part.node() : part;
        write(byRank ? Machine.toRv1(top) : Machine.toJgf(List.of(top)));
        ResourceSet resources = byRank ? ResourceSet.rv1(file) : ResourceSet.jgf(file);
        everywhere("release " + top + " of " + job + (byRank ? " by rv1" : " by jgf"), s -> s.release(job, resources));
        held.release(top, model.options.spared());
        if (held.parts().isEmpty()) {
            model.jobs.remove(job);
        }
        count("releases");
    }

    /** Takes the R of a dry run, and books it for some other time. */
    private void adopt() {
        Request request = nextRequest("dry run");
        if (!(note(scheduler.matchEarliest(request.sent())) instanceof Outcome.Granted dryRun)) {
            return;
        }
        List<Claim> claims = new Referee(model, request).checkGrant(dryRun.allocation());
        long start = model.now + dice.between(0, 4) * 5L;
        long job = scheduler.nextJobId();
        Holdings held = new Holdings(claims, model.options, start, start + 10);
        // Its JGF lists what is covered as exclusive.
        held.covered.clear();
        write(dryRun.allocation().print(Format.JGF));
        String expected = held.fitsIn(model.window(held.start, held.end)) ? "starts at " + start : "Busy";
        everywhere(
                "adopt that as job " + job + " from " + start + " for 10",
                s -> assertEquals(expected, Referee.verdict(s.adopt(job, ResourceSet.jgf(file), start, 10))));
        if (!expected.equals("Busy")) {
            model.jobs.put(job, held);
            new Referee(model, request)
                    .checkAdopted(scheduler.allocation(job).orElseThrow(), dryRun.allocation(), held);
            count("adoptions");
            held.shared.forEach(part -> count(part.node() == null ? "adopted shares outside nodes" : "adopted shares"));
        }
    }

    /** Afterwards one job must be able to hold the whole machine, and others every spared part, for ever. */
    private void cancelEverything() {
        model.jobs.keySet().forEach(job -> everywhere("cancel " + job, s -> s.cancel(job)));
        assertEquals("", scheduler.find("sched-now=allocated or sched-future=reserved", Format.SIMPLE));
        List<Part> parts = model.machine.parts();
        parts.stream().filter(part -> !part.up).forEach(part -> scheduler.setStatus(part.path, true));
        assertTrue(scheduler.match(Jobspec.ofShape("slot/cluster")) instanceof Outcome.Granted, "the machine is free");
        for (String type : model.options.spared()) {
            long total = parts.stream()
                    .filter(part -> part.type.equals(type))
                    .mapToLong(part -> part.size)
                    .sum();
            assertTrue(
                    total == 0 || scheduler.match(Jobspec.ofShape(type + "=" + total)) instanceof Outcome.Granted,
                    "every " + type + " is free");
        }
    }

    private Set<Long> liveJobs() {
        return Set.copyOf(scheduler.jobs().stream()
                .filter(job -> job.state() == Job.State.ALLOCATED || job.state() == Job.State.RESERVED)
                .map(Job::id)
                .toList());
    }

    private void judge(Runnable comparison) {
        try {
            comparison.run();
        } catch (BruteForce.TooHard tooHard) {
            count("too hard for the brute force");
        } catch (Referee.NoVerdict gaveUp) {
            count("gave up");
        }
    }

    private void everywhere(String line, Consumer<Scheduler> command) {
        script.add(line);
        List.of(scheduler, twin, pedantic).forEach(command);
    }

    private Outcome note(Outcome outcome) {
        String detail = outcome instanceof Outcome.Granted granted
                ? ", job " + granted.allocation().jobId() + ": "
                        + Granted.read(print(outcome, Format.CANONICAL), model.machine)
                : "";
        script.add("  " + Referee.verdict(outcome) + detail);
        return outcome;
    }

    private static String print(Outcome outcome, Format format) {
        return outcome instanceof Outcome.Granted granted
                ? granted.allocation().print(format)
                : Referee.verdict(outcome);
    }

    private void count(String event) {
        counts.merge(event, 1L, Long::sum);
    }

    private void write(String text) {
        try {
            Files.deleteIfExists(file);
            Files.writeString(file, text);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }
}
