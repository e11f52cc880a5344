package dev.allot.graph.io.descriptor;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.hwloc.NodeTemplate;
import dev.allot.io.Document;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a descriptor's vertices, parents first. A plain vertex costs a few array writes and no object. */
final class Expander {
    private final GraphBuilder builder = new GraphBuilder();
    private final Numbering numbering;
    private final Map<String, Node> nodesByHost = new HashMap<>();
    private final Set<Integer> ranks = new HashSet<>();

    private record Node(int vertex, Map<String, String> properties) {}

    Expander(Numbering numbering) {
        this.numbering = numbering;
    }

    /** Returns the graph; {@code hostProperties} gives each property's hostlist. */
    ResourceGraph expand(Entry root, long vertices, Map<String, Document> hostProperties) {
        builder.reserve(vertices, vertices - 1);
        new Maker(root).makeBeneath(-1, -1, Numbering.top());
        builder.setRoot(ResourceGraph.CONTAINMENT, 0);
        hostProperties.forEach(this::tag);
        return builder.build();
    }

    private void tag(String property, Document hosts) {
        Hostlist list = DescriptorReader.hostlist(hosts);
        for (String host : list) {
            Node node = nodesByHost.get(host);
            if (node == null) {
                throw hosts.error("no node is named " + quote(host));
            }
            Map<String, String> more = new HashMap<>(node.properties());
            more.put(property, "");
            builder.setProperties(node.vertex(), more);
            nodesByHost.put(host, new Node(node.vertex(), more));
        }
    }

    /** Makes the vertices of one entry, and remembers how many it has made. */
    private final class Maker {
        private final Entry entry;
        private final boolean isNode;
        /** Whether the vertices are leaves that differ only in their default ids, and so can be made in one run. */
        private final boolean isPlain;

        private final int kind;
        private final int[] insideKinds;
        private final List<Maker> with = new ArrayList<>();
        private long made;

        Maker(Entry entry) {
            this.entry = entry;
            isNode = Topology.isNodeType(entry.type());
            isPlain = !isNode
                    && entry.with().isEmpty()
                    && entry.names().isEmpty()
                    && entry.ids() == null
                    && entry.ranks() == null
                    && entry.up()
                    && entry.properties().isEmpty();
            kind = entry.hosts() != null ? -1 : kind(entry.type());
            insideKinds = entry.inside() == null ? new int[0] : entry.inside().kindsIn(builder);
            for (Entry child : entry.with()) {
                with.add(new Maker(child));
            }
        }

        private int kind(String defaultBasename) {
            String basename = entry.basename() != null ? entry.basename() : defaultBasename;
            return builder.kind(entry.type(), basename, entry.unit(), entry.size());
        }

        void makeBeneath(int parent, int nodeRank, Numbering.Scope scope) {
            long firstId = numbering.takeIds(scope, entry.type(), entry.count());
            if (isPlain && parent >= 0 && firstId + entry.count() < Integer.MAX_VALUE) {
                builder.addChildren(parent, kind, (int) firstId, entry.count(), nodeRank);
                return;
            }
            // Default ids cannot collide, and nodes are checked across the machine.
            Set<String> names = isNode || (entry.ids() == null && entry.names().isEmpty()) ? null : new HashSet<>();
            for (int i = 0; i < entry.count(); i++, made++) {
                int rank = isNode ? numbering.takeRank() : nodeRank;
                rank = entry.ranks() != null ? (int) entry.ranks().get(made) : rank;
                int v = isNode ? makeNode(firstId + i, rank) : makeVertex(kind, firstId + i, rank);
                if (parent >= 0) {
                    builder.addEdge(parent, v);
                }
                if (names != null && !names.add(builder.name(v))) {
                    throw new InputException(
                            entry.location(), "two vertices in one parent are named " + quote(builder.name(v)));
                }
                if (entry.inside() != null || !with.isEmpty()) {
                    fill(v, isNode ? rank : nodeRank, Numbering.beneath(scope, entry.type()));
                }
            }
        }

        private int makeVertex(int ofKind, long defaultId, int rank) {
            int v = builder.addVertex(ofKind, entry.ids() != null ? entry.ids().get(made) : defaultId, rank);
            if (!entry.names().isEmpty()) {
                builder.setName(v, entry.names().get((int) (made % entry.names().size())));
            }
            if (!entry.up()) {
                builder.setStatus(v, false);
            }
            if (!entry.properties().isEmpty()) {
                builder.setProperties(v, entry.properties());
            }
            return v;
        }

        private int makeNode(long defaultId, int rank) {
            try {
                int v;
                if (entry.hosts() == null) {
                    v = makeVertex(kind, defaultId, rank);
                } else {
                    String host = Hosts.checkName(entry.hosts().get(made));
                    v = makeVertex(kind(Hosts.basename(host)), Hosts.id(host), rank);
                    builder.setName(v, host);
                }
                if (nodesByHost.put(builder.name(v), new Node(v, entry.properties())) != null) {
                    throw new InputException("two nodes are named " + quote(builder.name(v)));
                }
                if (rank >= 0 && !ranks.add(rank)) {
                    throw new InputException("two nodes have the rank " + rank);
                }
                return v;
            } catch (InputException e) {
                throw e.at(entry.location());
            }
        }

        private void fill(int v, int rank, Numbering.Scope scope) {
            NodeTemplate inside = entry.inside();
            if (inside != null) {
                inside.addInside(builder, insideKinds, v, rank);
            }
            if (inside != null && !with.isEmpty()) {
                // What the entry adds is numbered after what the file has.
                for (NodeTemplate.Part part : inside.parts()) {
                    Vertex vertex = part.vertex();
                    long next = numbering.takeIds(scope, vertex.type(), 0);
                    numbering.takeIds(scope, vertex.type(), Math.max(0, vertex.id() + 1 - next));
                }
            }
            for (Maker child : with) {
                child.makeBeneath(v, rank, scope);
            }
        }
    }
}
