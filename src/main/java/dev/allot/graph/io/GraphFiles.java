package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Problems;
import dev.allot.graph.io.jgf.JgfLoader;
import dev.allot.io.Input;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Loads graphs from files. Every fault is an {@link InputException} that names the file. */
public final class GraphFiles {
    private GraphFiles() {}

    /** Loads a file in any format, or a folder of hwloc files. */
    public static ResourceGraph load(Path file) {
        return load(List.of(file), LoadOptions.DEFAULT);
    }

    /** Loads one file in any format, or several hwloc files and folders of them as one cluster with ranks in order. */
    public static ResourceGraph load(List<Path> files, LoadOptions options) {
        return read(files, options, Problems.stopAtFirstError(), false);
    }

    /** Loads a file as {@link #load(Path)} does, and hands on all that {@link GraphCheck} would warn of. */
    public static ResourceGraph load(Path file, Consumer<String> warnings) {
        return load(List.of(file), LoadOptions.DEFAULT, warnings);
    }

    /** Loads files as {@link #load(List, LoadOptions)} does, and hands on all that {@link GraphCheck} would warn of. */
    public static ResourceGraph load(List<Path> files, LoadOptions options, Consumer<String> warnings) {
        Problems problems = Problems.stopAtFirstError();
        ResourceGraph graph = checked(files, options, problems);
        problems.messages().forEach(warnings);
        return graph;
    }

    static ResourceGraph checked(List<Path> files, LoadOptions options, Problems problems) {
        return read(files, options, problems, true);
    }

    private static ResourceGraph read(List<Path> files, LoadOptions options, Problems problems, boolean inspects) {
        if (files.isEmpty()) {
            throw new InputException("no graph file was given");
        }
        try {
            if (files.size() == 1 && !Files.isDirectory(files.get(0))) {
                GraphFile file = new GraphFile(files.get(0), options, problems);
                ResourceGraph graph = file.load();
                if (inspects) {
                    file.inspect(graph);
                }
                return graph;
            }
            List<Path> nodes = new ArrayList<>();
            for (Path file : files) {
                nodes.addAll(Files.isDirectory(file) ? xmlFilesIn(file, problems) : List.of(file));
            }
            ResourceGraph cluster = GraphFile.loadCluster(nodes, options, problems);
            if (inspects) {
                GraphCheck.inspect(cluster, 0, files.size() == 1 ? Inputs.name(files.get(0)) : "", problems);
            }
            return cluster;
        } catch (OutOfMemoryError e) {
            throw tooLarge(files.get(0));
        }
    }

    /**
     * Returns {@code graph} with the vertices of a JGF file that it lacks, judged by path and rank, and the edges that
     * touch them. They are numbered from {@code graph.vertexLimit()}.
     */
    public static ResourceGraph attach(ResourceGraph graph, Path jgf, Consumer<String> warnings) {
        Problems problems = Problems.stopAtFirstError();
        try {
            ResourceGraph grown = JgfLoader.attach(
                    FluxJson.read(Input.of(jgf), FluxJson.Wanted.GRAPH, problems)
                            .graph(),
                    graph,
                    problems);
            GraphCheck.inspect(grown, graph.vertexLimit(), Inputs.name(jgf), problems);
            problems.messages().forEach(warnings);
            return grown;
        } catch (OutOfMemoryError e) {
            throw tooLarge(jgf);
        }
    }

    /** Loads an instance's R, with any JGF in it. Flux made the rest, in which brokers may well share a host. */
    public static ResourceGraph loadR(Input r, Consumer<String> warnings) {
        Problems problems = Problems.stopAtFirstError();
        FluxJson json = FluxJson.read(r, FluxJson.Wanted.BOTH, problems);
        ResourceGraph graph = json.toGraph();
        if (json.hasGraph()) {
            GraphCheck.inspect(graph, 0, r.name(), problems);
        }
        problems.messages().forEach(warnings);
        return graph;
    }

    /** All that a failed load allocated is garbage by now, so running out of memory is safe to report. */
    private static InputException tooLarge(Path file) {
        return new InputException(
                Location.of(Inputs.name(file)),
                "the graph does not fit in " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB of memory; give Java more with -Xmx");
    }

    private static List<Path> xmlFilesIn(Path folder, Problems problems) {
        List<Path> entries = Inputs.entriesOf(folder);
        List<Path> files = entries.stream()
                .filter(GraphFiles::isNamedAsXml)
                .sorted(Comparator.comparing(GraphFiles::naturalKey))
                .toList();
        if (files.isEmpty()) {
            throw new InputException(Location.of(folder.toString()), "the folder has no .xml or .xml.gz files");
        }
        for (Path entry : entries) {
            if (!isNamedAsXml(entry) && !entry.getFileName().toString().startsWith(".")) {
                problems.warn(Location.of(entry.toString()), "not read, since it is no .xml or .xml.gz file");
            }
        }
        return files;
    }

    private static boolean isNamedAsXml(Path file) {
        return file.getFileName().toString().matches("(?i)[^.].*\\.xml(\\.gz)?");
    }

    /** Pads each run of digits, so that node2 sorts before node10. */
    private static String naturalKey(Path file) {
        StringBuilder key = new StringBuilder();
        for (String run : file.getFileName().toString().split("(?<=\\d)(?=\\D)|(?<=\\D)(?=\\d)", -1)) {
            key.append(run.matches("\\d+") ? "0".repeat(Math.max(0, 20 - run.length())) : "")
                    .append(run);
        }
        return key.toString();
    }
}
