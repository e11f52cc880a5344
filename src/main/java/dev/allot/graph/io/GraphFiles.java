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

/** Loads graphs from files. Every fault is an {@link InputException} that names the file. */
public final class GraphFiles {
    private GraphFiles() {}

    /** Loads a file in any format, or a folder of hwloc files. */
    public static ResourceGraph load(Path file) {
        return load(List.of(file), LoadOptions.DEFAULT);
    }

    /** Loads one file in any format, or several hwloc files and folders of them as one cluster with ranks in order. */
    public static ResourceGraph load(List<Path> files, LoadOptions options) {
        return load(files, options, Problems.stopAtFirstError());
    }

    static ResourceGraph load(List<Path> files, LoadOptions options, Problems problems) {
        if (files.isEmpty()) {
            throw new InputException("no graph file was given");
        }
        try {
            if (files.size() == 1 && !Files.isDirectory(files.get(0))) {
                return new GraphFile(files.get(0), options, problems).load();
            }
            List<Path> nodes = new ArrayList<>();
            for (Path file : files) {
                nodes.addAll(Files.isDirectory(file) ? xmlFilesIn(file) : List.of(file));
            }
            return GraphFile.loadCluster(nodes, options, problems);
        } catch (OutOfMemoryError e) {
            throw tooLarge(files.get(0));
        }
    }

    /**
     * Returns {@code graph} with the vertices of a JGF file that it lacks, judged by path and rank, and the edges that
     * touch them. They are numbered from {@code graph.vertexLimit()}.
     */
    public static ResourceGraph attach(ResourceGraph graph, Path jgf) {
        try {
            return JgfLoader.attach(
                    FluxJson.read(Input.of(jgf), FluxJson.Wanted.GRAPH).graph(), graph);
        } catch (OutOfMemoryError e) {
            throw tooLarge(jgf);
        }
    }

    /** Loads a JGF, or the one in an R with that R's ranks, cores and properties. */
    public static ResourceGraph loadJgf(Input jgf) {
        return FluxJson.read(jgf, FluxJson.Wanted.BOTH).toGraph();
    }

    /** All that a failed load allocated is garbage by now, so running out of memory is safe to report. */
    private static InputException tooLarge(Path file) {
        return new InputException(
                Location.of(Inputs.name(file)),
                "the graph does not fit in " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB of memory; give Java more with -Xmx");
    }

    private static List<Path> xmlFilesIn(Path folder) {
        List<Path> files = Inputs.entriesOf(folder).stream()
                .filter(GraphFiles::isNamedAsXml)
                .sorted(Comparator.comparing(GraphFiles::naturalKey))
                .toList();
        if (files.isEmpty()) {
            throw new InputException(Location.of(folder.toString()), "the folder has no .xml or .xml.gz files");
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
