package dev.allot.flux;

import dev.allot.engine.Grant;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.NodeContents;
import dev.allot.jobspec.io.Vocabulary;
import dev.allot.notation.IdSet;
import java.util.Arrays;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Flux takes each core and GPU in a job's R to be that job's own, and fails a second job that is given it. So a job
 * holds whole those that it asks for, and its R names no others.
 */
final class WholeUnits {
    private WholeUnits() {}

    /** Makes the cores and GPUs among a jobspec's entries exclusive. What is malformed is left to its reader. */
    static void require(JsonNode entries, boolean inSlot) {
        for (JsonNode entry : entries) {
            JsonNode exclusive = entry.path("exclusive");
            if (isUnit(entry)
                    && (exclusive.isMissingNode()
                            ? !inSlot
                            : exclusive.asString("").equals("false"))) {
                entry.asObject().put("exclusive", true);
            }
            require(
                    entry.path("with"),
                    inSlot || Vocabulary.isSlot(entry.path("type").asString("")));
        }
    }

    /** Takes out of an R the cores and GPUs that are only on the way to what the job holds, as to a GPU's memory. */
    static void dropUnheld(ObjectNode r, Grant grant, ResourceGraph graph) {
        if (r.at("/scheduling/graph/nodes")
                .valueStream()
                .map(vertex -> vertex.path("metadata"))
                .noneMatch(vertex -> isUnit(vertex) && !vertex.has("exclusive"))) {
            return;
        }
        Set<Integer> held = grant.amountsByVertex().keySet();
        IdSet ranks = grant.ranks();
        NodeContents contents = new NodeContents(graph);
        ArrayNode entries = r.withObjectProperty("execution").putArray("R_lite");
        VertexNames.nodes(graph)
                .filter(node -> ranks.contains(graph.rank(node)))
                .forEach(node -> {
                    ObjectNode children = entries.addObject()
                            .put("rank", Integer.toString(graph.rank(node)))
                            .putObject("children");
                    int[] own = Arrays.stream(contents.beneath(node))
                            .filter(held::contains)
                            .toArray();
                    for (String type : NodeContents.TYPES_IN_R) {
                        IdSet ids = contents.ids(contents.ofType(own, type));
                        if (!ids.isEmpty()) {
                            children.put(type, ids.toString());
                        }
                    }
                });
    }

    private static boolean isUnit(JsonNode typed) {
        return NodeContents.TYPES_IN_R.contains(typed.path("type").asString(""));
    }
}
