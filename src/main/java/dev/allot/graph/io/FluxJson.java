package dev.allot.graph.io;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.JsonStream;
import dev.allot.graph.io.common.Problems;
import dev.allot.graph.io.jgf.JgfDocument;
import dev.allot.graph.io.jgf.JgfLoader;
import dev.allot.graph.io.jgf.JgfParser;
import dev.allot.io.Input;
import dev.allot.io.Inputs;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** The top level of a JGF or an R file, read in one pass. An R may carry a JGF or a {@link TreePool} under {@code scheduling}. */
final class FluxJson {
    /** The parts to read. The others are only checked to be JSON. */
    enum Wanted {
        GRAPH,
        EXECUTION,
        BOTH
    }

    private static final String FLUXION = "fluxion";
    private static final String SHORTHAND = "fluxion:jgf_shorthand";
    private static final Set<String> WRITERS = Set.of(FLUXION, "fluxion:", "fluxion:jgf", SHORTHAND);

    private final String source;
    private final Wanted wanted;
    private final Problems problems;
    private @Nullable JgfDocument graph;
    private @Nullable TreePool tree;
    private @Nullable Rv1Parser execution;
    private IdSet freeRanks = IdSet.EMPTY;
    private boolean isVersionOne;
    private String writer = FLUXION;

    /** Where {@code scheduling} stands. */
    private @Nullable Location scheduling;

    private final List<String> unreadInScheduling = new ArrayList<>();

    private FluxJson(String source, Wanted wanted, Problems problems) {
        this.source = source;
        this.wanted = wanted;
        this.problems = problems;
    }

    static FluxJson read(Input input, Wanted wanted) {
        return read(input, wanted, Problems.stopAtFirstError());
    }

    static FluxJson read(Input input, Wanted wanted, Problems problems) {
        try (InputStream in = input.opener().get()) {
            return read(in, input.name(), wanted, problems);
        } catch (IOException e) {
            throw Inputs.failure(input.name(), e);
        }
    }

    static FluxJson read(InputStream in, String source, Wanted wanted, Problems problems) {
        FluxJson file = new FluxJson(source, wanted, problems);
        JsonStream.read(in, source, json -> file.object(json, true));
        return file;
    }

    private void object(JsonStream json, boolean top) {
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (key.equals("graph") && wanted != Wanted.EXECUTION) {
                if (graph != null) {
                    throw json.fault("the file has a graph both at the top and under scheduling");
                }
                graph = JgfParser.parse(json, problems);
            } else if (key.equals("free_ranks") && wanted != Wanted.EXECUTION) {
                freeRanks = json.is(JsonToken.VALUE_NUMBER_INT)
                        ? IdSet.of(json.number(0, Integer.MAX_VALUE))
                        : json.string(IdSet::parse);
            } else if (key.equals("writer") && json.is(JsonToken.VALUE_STRING)) {
                writer = json.string();
            } else if (!top
                    && key.equals("children")
                    && wanted == Wanted.BOTH
                    && (writer.equals(TreePool.WRITER) || (writer.equals(FLUXION) && json.is(JsonToken.START_ARRAY)))) {
                tree = new TreePool(json);
            } else if (top && key.equals("scheduling")) {
                scheduling(json);
            } else if (top && key.equals("execution") && wanted != Wanted.GRAPH) {
                execution = new Rv1Parser(json, problems);
            } else if (top && key.equals("version") && wanted != Wanted.GRAPH) {
                isVersionOne = json.isNumber() && json.number(Long.MIN_VALUE, Long.MAX_VALUE) == 1;
                json.skip();
            } else if (top && wanted == Wanted.BOTH) {
                problems.skip(json, key, Rv1Parser.KEYS);
            } else {
                if (!top) {
                    unreadInScheduling.add(InputException.quote(key));
                }
                json.skip();
            }
        }
    }

    private void scheduling(JsonStream json) {
        scheduling = json.location();
        if (json.is(JsonToken.START_OBJECT)) {
            object(json, false);
        } else {
            if (!json.is(JsonToken.VALUE_NULL)) {
                unreadInScheduling.add("a value that is no object");
            }
            json.skip();
        }
    }

    private void nameWhatWasNotUnderstood(Location where) {
        List<String> parts = new ArrayList<>();
        if (tree != null && !isTree()) {
            parts.add("'children'");
        }
        if (!WRITERS.contains(writer) && !(writer.equals(TreePool.WRITER) && graph == null)) {
            parts.add("the writer " + InputException.quote(writer));
        }
        unreadInScheduling.stream().limit(5).forEach(parts::add);
        if (!parts.isEmpty()) {
            problems.warn(
                    where,
                    "the key scheduling was not understood: it has " + String.join(", ", parts)
                            + (isTree()
                                    ? "; only its children are loaded"
                                    : graph == null
                                            ? ", and no JGF; only execution is loaded"
                                            : "; only its graph is loaded, as Fluxion's JGF"));
        }
    }

    /** Returns the graph that the parts which were read describe together. */
    ResourceGraph toGraph() {
        if (scheduling != null && wanted != Wanted.EXECUTION) {
            nameWhatWasNotUnderstood(scheduling);
        }
        boolean isShorthand = writer.equals(SHORTHAND);
        if (graph == null && wanted != Wanted.GRAPH) {
            return isTree()
                    ? requireNonNull(tree).toGraph(execution().toRv1(), problems)
                    : execution().toRv1().toGraph();
        }
        ResourceGraph jgf = JgfLoader.load(graph(), problems);
        Consumer<String> warnings = cause -> problems.warn(Location.of(source), cause);
        if (execution == null) {
            if (isShorthand) {
                warnings.accept("a shorthand JGF lacks what is beneath its exclusive vertices");
            }
            return jgf;
        }
        Rv1 ranks;
        try {
            ranks = execution().toRv1();
        } catch (InputException e) {
            problems.warn(e.location(), e.reason() + "; only scheduling is loaded");
            return jgf;
        }
        return RHalves.join(jgf, ranks, isShorthand, warnings);
    }

    private boolean isTree() {
        return tree != null && graph == null && writer.equals(TreePool.WRITER);
    }

    boolean hasGraph() {
        return graph != null;
    }

    JgfDocument graph() {
        if (graph == null) {
            throw new InputException(Location.of(source), "not JGF: there is no \"graph\" key");
        }
        return graph;
    }

    IdSet freeRanks() {
        return freeRanks;
    }

    Rv1Parser execution() {
        if (execution == null) {
            String keys = wanted == Wanted.BOTH ? "not JGF or R: there is no \"graph\" or" : "not an R: there is no";
            throw new InputException(Location.of(source), keys + " \"execution\" key");
        }
        if (!isVersionOne) {
            throw new InputException(Location.of(source), "an R needs \"version\": 1");
        }
        return execution;
    }
}
