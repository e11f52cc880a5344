package dev.allot.report;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.Waits;
import dev.allot.sim.whatif.Repeats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One share of a sweep. Cells are dealt out in turn: shard K of N has cells K, K + N, K + 2N and so on.
 *
 * @param version of the format; a shard that states none is of the first
 * @param sweep the {@link Sweep#digest} of the whole sweep
 * @param shard counted from 1
 * @param cells the size of the whole sweep
 */
public record Shard(
        int version,
        String sweep,
        int shard,
        int shards,
        int cells,
        Repeats repeats,
        Provenance provenance,
        List<Run> runs) {
    private static final int VERSION = 6;
    private static final String NO_SHARD = "not a whole shard from 'allot compare --shard'";

    public Shard(Sweep sweep, int shard, int shards, Provenance provenance, List<Run> runs) {
        this(VERSION, sweep.digest(), shard, shards, sweep.cells(), sweep.repeats(), provenance, runs);
    }

    public String toJson() {
        return JsonReport.MAPPER.writeValueAsString(this) + "\n";
    }

    /**
     * Reads all the shards of a sweep, in any order, as its only shard.
     *
     * @throws InputException if one is missing, repeated, damaged or from another sweep
     */
    public static Shard merge(List<Path> files, Consumer<String> warnings) {
        Map<Integer, Shard> byNumber = new TreeMap<>();
        Shard first = read(files.get(0));
        byNumber.put(first.shard, first);
        for (Path file : files.subList(1, files.size())) {
            Shard next = read(file);
            if (!next.sweep.equals(first.sweep) || next.shards != first.shards || next.cells != first.cells) {
                throw fault(file, "its trace, graph or options differ from those of " + Inputs.name(files.get(0)));
            }
            if (byNumber.put(next.shard, next) != null) {
                throw fault(file, "shard " + next.shard + "/" + next.shards + " is given twice");
            }
        }
        List<Shard> ordered = new ArrayList<>();
        for (int number = 1; number <= first.shards; number++) {
            Shard next = byNumber.get(number);
            if (next == null) {
                throw new InputException("shard " + number + "/" + first.shards + " is missing");
            }
            ordered.add(next);
        }
        List<Run> runs = new ArrayList<>();
        for (int cell = 0; cell < first.cells; cell++) {
            runs.add(ordered.get(cell % first.shards).runs.get(cell / first.shards));
        }
        runs.stream()
                .flatMap(run -> run.workload().warnings().stream())
                .distinct()
                .forEach(warnings);
        List<String> releases = ordered.stream()
                .map(each -> each.provenance.version())
                .distinct()
                .toList();
        if (runs.stream().map(Run::hasPlacementFigures).distinct().count() > 1) {
            warnings.accept("warning: some shards are from release 0.1.0; in their rows a node counts as used"
                    + " only when held whole, and the placement figures are missing");
        } else if (releases.size() > 1) {
            warnings.accept("warning: the shards are from different releases, whose schedules may differ: "
                    + releases.stream()
                            .map(name -> name.isEmpty() ? "an early one" : name)
                            .collect(Collectors.joining(", ")));
        }
        return new Shard(VERSION, first.sweep, 1, 1, first.cells, first.repeats, ordered.get(0).provenance, runs);
    }

    private static Shard read(Path file) {
        try (InputStream in = Inputs.open(file)) {
            JsonNode stored = JsonReport.MAPPER.readTree(in);
            if (stored.path("version").asInt(1) > VERSION) {
                throw fault(file, "a shard of version " + stored.get("version") + " needs a later allot");
            }
            Shard shard = JsonReport.MAPPER.treeToValue(upgraded(stored), Shard.class);
            if (shard != null && shard.isWhole()) {
                return shard;
            }
            throw fault(file, NO_SHARD);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            String key = e.getPath().isEmpty()
                    ? null
                    : e.getPath().get(e.getPath().size() - 1).getPropertyName();
            throw new InputException(
                    new Location(Inputs.name(file), line, 0),
                    NO_SHARD + (key == null ? "" : "; " + InputException.quote(key) + " is missing or damaged"));
        } catch (IOException e) {
            throw Inputs.failure(Inputs.name(file), e);
        }
    }

    /** Gives a shard of an earlier version the figures that it did not record, as none. */
    private static JsonNode upgraded(JsonNode stored) {
        if (stored instanceof ObjectNode shard && stored.path("version").asInt(1) < VERSION) {
            shard.put("version", VERSION);
            JsonNode workload = shard.remove("workload");
            fill(shard, """
                    {"repeats": {"count": 1, "jitter": 0, "seed": 0},
                     "provenance": {"command": "", "version": "", "inputs": []}}""");
            for (JsonNode run : shard.path("runs")) {
                fill(run, "{\"span_cost\": 0, \"settings\": {}, \"workload\": " + workload + "}");
                fill(run.path("workload"), """
                        {"unused": [], "notes": [], "warnings": [], "site": "", "unmodelled": [], "origin": -1}""");
                fill(run, """
                        {"job_waits": {"ran": 0, "packed": ""}}""");
                fill(run.path("cost"), """
                    {"undecided_jobs": 0}""");
                fill(run.path("metrics"), """
                    {"stranded_gpus": 0, "gpu_job_wait": 0, "lengthened": 0, "spans": {}, "fragmentation": {},
                     "cancelled": 0, "preemptions": 0, "lost_work": {},
                         "measured": {"from": 0, "to": 0}, "requested": {}, "by": {},
                         "recorded": {"jobs": 0, "mean": 0, "median": 0, "p95": 0, "max": 0, "simulated_mean": 0,
                                      "bias": 0, "mean_absolute_error": 0}}""");
                run.path("metrics").findValues("recorded").forEach(waits -> fill(waits, "{\"correlation\": null}"));
            }
        }
        return stored;
    }

    private static void fill(JsonNode stored, String defaults) {
        if (stored instanceof ObjectNode object) {
            JsonReport.MAPPER.readTree(defaults).forEachEntry(object::putIfAbsent);
        }
    }

    private boolean isWhole() {
        return cells > 0
                && repeats.count() > 0
                && cells % repeats.count() == 0
                && runs.stream()
                        .allMatch(run -> run.metrics().waits().histogram().size() == Waits.BOUNDS.size() + 1)
                && shard > 0
                && shard <= shards
                && runs.size() == ((long) cells - shard + shards) / shards;
    }

    private static InputException fault(Path file, String reason) {
        return new InputException(Location.of(Inputs.name(file)), reason);
    }
}
