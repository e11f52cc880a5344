package site;

import dev.allot.graph.ResourceGraph;
import dev.allot.match.policy.MatchPolicy;

/** Keeps big-memory nodes for last, and otherwise scatters. Each subclass turns on one switch of the interface. */
public class Frugal implements MatchPolicy {
    @Override
    public String name() {
        return "frugal";
    }

    @Override
    public long score(ResourceGraph graph, int vertex, int node) {
        int host = graph.type(vertex).equals("node") ? vertex : node;
        boolean scarce = host >= 0 && graph.properties(host).containsKey("bigmem");
        return (scarce ? 1000 : 0) + (graph.id(vertex) * 5 + 3) % 8;
    }

    public static final class Whole extends Frugal {
        @Override
        public String name() {
            return "frugal-whole";
        }

        @Override
        public boolean holdsWholeNodes() {
            return true;
        }
    }

    public static final class Hasty extends Frugal {
        @Override
        public String name() {
            return "frugal-hasty";
        }

        @Override
        public boolean stopsAtFirstFit() {
            return true;
        }
    }

    public static final class Runs extends Frugal {
        @Override
        public String name() {
            return "frugal-runs";
        }

        @Override
        public boolean ranksByRuns() {
            return true;
        }
    }
}
