package dev.allot.graph.io.common;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.notation.InputException;

/** The conventions for nodes: how a host name gives a basename and an id. */
public final class Hosts {
    private Hosts() {}

    /** Returns the name without its trailing digits, or all of it if it has nothing else. */
    public static String basename(String host) {
        int digits = firstTrailingDigit(host);
        return digits == 0 ? host : host.substring(0, digits);
    }

    /** Returns the number a name ends in, or -1. Throws {@link InputException} if that overflows. */
    public static long id(String host) {
        int digits = firstTrailingDigit(host);
        try {
            return digits == host.length() ? -1 : Long.parseLong(host, digits, host.length(), 10);
        } catch (NumberFormatException e) {
            throw new InputException("the number in the host name " + host + " does not fit in 63 bits");
        }
    }

    /** Adds the root that a cluster gets when its format has none. */
    public static int addCluster(GraphBuilder builder) {
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        builder.setRoot(ResourceGraph.CONTAINMENT, cluster);
        return cluster;
    }

    /** Adds a node named {@code host} beneath {@code parent}. */
    public static int addNode(GraphBuilder builder, int parent, String host, int rank) {
        int node = builder.addVertex(builder.kind("node", basename(host), "", 1), id(host), rank);
        builder.setName(node, checkName(host));
        builder.addEdge(parent, node);
        return node;
    }

    /** Returns the name, or throws {@link InputException} if it could not be part of a path or a hostlist. */
    public static String checkName(String name) {
        if (name.isEmpty() || name.indexOf('/') >= 0) {
            throw new InputException("a name must not be empty or contain a slash: \"" + name + "\"");
        }
        if (name.indexOf(',') >= 0 || name.indexOf('[') >= 0 || name.indexOf(']') >= 0) {
            throw new InputException("a name with a comma or a bracket cannot stand in a hostlist: \"" + name + "\"");
        }
        return name;
    }

    private static int firstTrailingDigit(String host) {
        int start = host.length();
        while (start > 0 && host.charAt(start - 1) >= '0' && host.charAt(start - 1) <= '9') {
            start--;
        }
        return start;
    }
}
