package dev.allot.cli;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.GraphFiles;
import dev.allot.graph.io.LoadOptions;
import dev.allot.inventory.Inventory;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Outset;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.Testbed;
import dev.allot.site.Exclusion;
import dev.allot.site.Site;
import dev.allot.site.load.LoadedSite;
import dev.allot.site.machine.SiteFit;
import dev.allot.site.machine.SiteGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a trace for each machine and site of a sweep. Rows that agree on something share it. */
final class Testbeds {
    /** The types of an hwloc file that a replay in threads needs. */
    private static final Set<String> WITH_THREADS = Set.of("node", "core", "pu");

    private final Path traceFile;
    private final @Nullable ZoneId zone;
    private final Outset outset;
    private final Map<SiteChoice, LoadedSite> sites = new LinkedHashMap<>();
    private final Map<Object, Machine> machines = new HashMap<>();
    private final Map<Choice, Testbed> testbeds = new HashMap<>();
    private final Map<Choice, Testbed> checked = new HashMap<>();
    private final Map<Optional<Path>, List<String>> warnings = new HashMap<>();
    private final Set<Path> alreadyRead = new HashSet<>();

    /** A site as the options name it. */
    record SiteChoice(Optional<Path> path, List<String> overrides) {}

    /** All the options that decide a testbed. */
    record Choice(Optional<Path> graph, SiteChoice site, Optional<Processor> processor, List<Resize> resizes) {}

    Testbeds(Path traceFile, @Nullable ZoneId zone, Outset outset) {
        this.outset = outset;
        this.zone = zone;
        this.traceFile = traceFile;
    }

    Site site(SiteChoice choice) {
        return choice.path.isEmpty() && choice.overrides.isEmpty()
                ? Site.NONE
                : sites.computeIfAbsent(
                                choice,
                                fresh -> new LoadedSite(
                                        fresh.path.map(this::toRead).orElse(null), fresh.overrides))
                        .site();
    }

    /** Returns a testbed whose notes are those for a run under this queue policy. */
    Testbed get(Choice choice, String queue) {
        Testbed testbed = checked.computeIfAbsent(choice, same -> get(choice).withDownTypes());
        LoadedSite site = sites.get(choice.site);
        if (site == null) {
            return testbed;
        }
        List<Path> inputs =
                Stream.concat(Stream.of(traceFile), choice.graph.stream()).toList();
        return testbed.withNotes(
                site.notes(queue.equalsIgnoreCase(SlurmPolicy.NAME), choice.graph.isPresent(), inputs));
    }

    private Testbed get(Choice choice) {
        Testbed testbed = testbeds.get(choice);
        if (testbed == null) {
            int last = choice.resizes.size() - 1;
            testbed = last < 0
                    ? read(choice)
                    : choice.resizes
                            .get(last)
                            .applyTo(get(new Choice(
                                    choice.graph, choice.site, choice.processor, choice.resizes.subList(0, last))));
            testbeds.put(choice, testbed);
        }
        return testbed;
    }

    private Testbed read(Choice choice) {
        Site site = site(choice.site);
        Processor processor = choice.processor.orElse(null);
        boolean inThreads = processor == Processor.THREAD;
        Exclusion excluded = site.hardware().excluded();
        if (choice.graph.isPresent() || !site.hardware().nodes().isEmpty()) {
            Machine machine = choice.graph.isPresent()
                    ? machines.computeIfAbsent(
                            List.of(choice.graph, inThreads),
                            key -> new Machine(graph(toRead(choice.graph.orElseThrow()), inThreads)))
                    : machines.computeIfAbsent(site.hardware(), key -> new Machine(SiteGraph.of(site.hardware())));
            List<String> notes = new ArrayList<>();
            ResourceGraph fitted = SiteFit.fitted(site, machine.graph(), notes::add);
            machine = fitted.equals(machine.graph()) ? machine : new Machine(fitted);
            TraceContext context = new TraceContext(
                    processor, machine.total("core") > 0, machine::inventory, site, asItIs(), zone, outset);
            return new Testbed(
                            machine,
                            TraceFiles.read(toRead(traceFile), context),
                            warnings.getOrDefault(choice.graph, List.of()))
                    .withNotes(notes);
        }
        Processor unit = choice.processor.orElse(Processor.NODE);
        Trace trace =
                TraceFiles.read(toRead(traceFile), new TraceContext(unit, false, () -> null, site, site, zone, outset));
        if (trace.processors() == 0) {
            throw new InputException(
                    Location.of(trace.name()),
                    "the trace does not say what machine it ran on (as '; MaxProcs: N' does in SWF); give one with -L");
        }
        return new Testbed(Machine.flat(trace.processors(), unit), trace, List.of())
                .withNotes(
                        excluded.size() == 0
                                ? List.of()
                                : List.of("the site excludes " + excluded
                                        + ", but the machine is all that the trace states"));
    }

    /** The log is taken to be the first site's. One from a pipe cannot be read again without the changes. */
    private Site asItIs() {
        SiteChoice first = sites.keySet().stream().findFirst().orElse(new SiteChoice(Optional.empty(), List.of()));
        return site(
                first.path.filter(path -> !isOnDisk(path)).isPresent() ? first : new SiteChoice(first.path, List.of()));
    }

    private Path toRead(Path file) {
        if (!alreadyRead.add(file) && (Inputs.isStandardInput(file) || !isOnDisk(file))) {
            throw new InputException(
                    Location.of(Inputs.name(file)),
                    "it must be read once for each machine and site, which a pipe cannot be; save it to a file");
        }
        return file;
    }

    private static boolean isOnDisk(Path file) {
        return Files.isRegularFile(file) || Files.isDirectory(file);
    }

    /** hwloc's threads are no part of the usual graph, so their number is copied to each node from one that has them. */
    private ResourceGraph graph(Path file, boolean inThreads) {
        List<String> found = new ArrayList<>();
        ResourceGraph graph = GraphFiles.load(file, found::add);
        warnings.put(Optional.of(file), found);
        if (!inThreads) {
            return graph;
        }
        Inventory nodes = new Inventory(graph);
        Inventory threaded = isOnDisk(file)
                ? new Inventory(GraphFiles.load(List.of(file), new LoadOptions(null, WITH_THREADS, false)))
                : nodes;
        if (threaded.graph().typeNamed("pu") < 0
                && threaded.builds().stream().allMatch(build -> build.threads() == 1)) {
            throw new InputException(
                    Location.of(Inputs.name(file)),
                    "--procs thread needs hwloc's threads, or a property 'threads' on the nodes");
        }
        GraphBuilder copy = graph.toBuilder();
        for (int number = 0; number < nodes.count(); number++) {
            Map<String, String> properties = new TreeMap<>(graph.properties(nodes.vertex(number)));
            properties.put(
                    Inventory.THREADS, Integer.toString(threaded.build(number).threads()));
            copy.setProperties(nodes.vertex(number), properties);
        }
        return copy.build();
    }
}
