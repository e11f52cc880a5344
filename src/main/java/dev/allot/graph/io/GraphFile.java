package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Element;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.common.Problems;
import dev.allot.graph.io.descriptor.DescriptorReader;
import dev.allot.graph.io.grug.GrugGenerator;
import dev.allot.graph.io.hwloc.NodeTemplate;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells one file's format from its opening, and hands it to that format's reader. The file is read only once. */
final class GraphFile {
    private static final int OPENING_BYTES = 4096;
    private static final String YAML_MARKER = "---";

    private final Path path;
    private final String name;
    private final LoadOptions options;
    private final Problems problems;

    /** Whether what was loaded is a tree in whose nodes no two parts can share an id or a name. */
    private boolean hasNumberedParts;

    GraphFile(Path path, LoadOptions options, Problems problems) {
        this.path = path;
        this.name = Inputs.name(path);
        this.options = options;
        this.problems = problems;
    }

    static ResourceGraph loadCluster(List<Path> files, LoadOptions options, Problems problems) {
        if (options.format() != null && options.format() != GraphFormat.HWLOC) {
            throw new InputException("only hwloc files can be loaded several at a time, not " + options.format());
        }
        GraphBuilder builder = new GraphBuilder();
        int cluster = Hosts.addCluster(builder);
        Map<String, Path> hosts = new HashMap<>();
        for (int rank = 0; rank < files.size(); rank++) {
            Path file = files.get(rank);
            NodeTemplate node;
            try {
                node = NodeTemplate.read(file, options.allowlist(), options.fluxion(), problems);
            } catch (InputException e) {
                throw new InputException(e.location(), e.reason() + " (each file of a cluster must be hwloc XML)");
            }
            Path earlier = hosts.putIfAbsent(node.host(), file);
            if (earlier != null) {
                problems.warn(Location.of(Inputs.name(file)), node.host() + " is also the host in " + earlier);
            }
            node.addNode(builder, cluster, rank);
        }
        return builder.build();
    }

    ResourceGraph load() {
        try (InputStream in = Inputs.open(path)) {
            in.mark(OPENING_BYTES);
            String opening = new String(in.readNBytes(OPENING_BYTES), UTF_8);
            in.reset();
            if (opening.isBlank() && opening.length() < OPENING_BYTES) {
                throw new InputException("the file is empty");
            }
            if (opening.startsWith(YAML_MARKER)
                    && isFluxJson(opening.substring(YAML_MARKER.length()).stripLeading())) {
                in.skipNBytes(YAML_MARKER.length());
                opening = opening.substring(YAML_MARKER.length());
            }
            GraphFormat format = options.format();
            return format == null ? detect(in, opening.stripLeading()) : read(in, format);
        } catch (IOException e) {
            throw Inputs.failure(name, e);
        } catch (InputException e) {
            throw e.at(Location.of(name));
        }
    }

    /** Warns of the probable mistakes in what {@link #load} returned. */
    void inspect(ResourceGraph graph) {
        if (hasNumberedParts) {
            GraphCheck.inspectDownToNodes(graph, name, problems);
        } else {
            GraphCheck.inspect(graph, 0, name, problems);
        }
    }

    private ResourceGraph read(InputStream in, GraphFormat format) {
        return switch (format) {
            case JGF -> fluxJson(in, FluxJson.Wanted.GRAPH);
            case JGF_SHORTHAND -> fluxJson(in, FluxJson.Wanted.BOTH);
            case RV1EXEC, RV1EXEC_FORCE -> fluxJson(in, FluxJson.Wanted.EXECUTION);
            case GRUG -> grug(Element.read(in, name));
            case HWLOC -> hwloc(Element.read(in, name));
            case DESCRIPTOR -> descriptor(Document.parse(Inputs.readString(in, name, Document.MAX_BYTES), name));
        };
    }

    private ResourceGraph descriptor(Document top) {
        ResourceGraph graph = DescriptorReader.read(
                top, path, file -> NodeTemplate.read(file, options.allowlist(), options.fluxion(), problems));
        // Fluxion takes hwloc's ids as they are.
        hasNumberedParts = !DescriptorReader.usesAny(top, List.of("ids", "name", "basename"))
                && !(options.fluxion() && DescriptorReader.usesAny(top, List.of("hwloc")));
        return graph;
    }

    private ResourceGraph detect(InputStream in, String opening) {
        if (opening.startsWith("<")) {
            Element root = Element.read(in, name);
            return root.name().equals("graphml") ? grug(root) : hwloc(root);
        }
        if (opening.startsWith("//") || opening.startsWith("/*")) {
            throw new InputException("the file starts with a comment, which JSON does not allow");
        }
        return isFluxJson(opening) ? fluxJson(in, FluxJson.Wanted.BOTH) : read(in, GraphFormat.DESCRIPTOR);
    }

    /** A descriptor may be JSON too, but then its first key is a descriptor's. */
    private static boolean isFluxJson(String opening) {
        String inside = opening.startsWith("{") ? opening.substring(1).stripLeading() : "";
        int end = inside.startsWith("\"") ? inside.indexOf('"', 1) : -1;
        return end > 0 && !DescriptorReader.isKey(inside.substring(1, end));
    }

    private ResourceGraph fluxJson(InputStream in, FluxJson.Wanted wanted) {
        warnOfAllowlist();
        FluxJson json = FluxJson.read(in, name, wanted, problems);
        hasNumberedParts = !json.hasGraph();
        return json.toGraph();
    }

    private ResourceGraph grug(Element root) {
        warnOfAllowlist();
        return GrugGenerator.generate(root, problems);
    }

    /** Fluxion's own scripts pass one whatever the format. */
    private void warnOfAllowlist() {
        if (!options.allowlist().isEmpty() && !options.fluxion()) {
            problems.warn(Location.of(name), "the allowlist has no effect, since this is no hwloc file");
        }
    }

    private ResourceGraph hwloc(Element root) {
        GraphBuilder builder = new GraphBuilder();
        NodeTemplate.of(root, path, options.allowlist(), options.fluxion(), problems)
                .addNode(builder, Hosts.addCluster(builder), 0);
        return builder.build();
    }
}
