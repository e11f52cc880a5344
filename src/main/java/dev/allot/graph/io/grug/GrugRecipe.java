package dev.allot.graph.io.grug;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Element;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a GRUG file: a small GraphML graph whose nodes are kinds of resource and whose edges say how to make them. */
final class GrugRecipe {
    /** Every attribute GRUG has, with the value it takes when the file gives no default. */
    private static final Map<String, String> BUILT_IN = Map.ofEntries(
            Map.entry("root", "0"),
            Map.entry("type", ""),
            Map.entry("basename", ""),
            Map.entry("size", "1"),
            Map.entry("unit", ""),
            Map.entry("subsystem", ResourceGraph.CONTAINMENT),
            Map.entry("e_subsystem", ResourceGraph.CONTAINMENT),
            Map.entry("relation", ""),
            Map.entry("rrelation", ""),
            Map.entry("gen_method", "MULTIPLY"),
            Map.entry("id_scope", "0"),
            Map.entry("id_start", "0"),
            Map.entry("id_stride", "1"),
            Map.entry("multi_scale", "1"),
            Map.entry("as_tgt_subsystem", ResourceGraph.CONTAINMENT),
            Map.entry("as_tgt_uplvl", "1"),
            Map.entry("as_src_uplvl", "1"));

    /** How a step finds its targets. */
    enum Method {
        /** Makes new vertices beneath each source. */
        MULTIPLY,
        /** Links each source to every existing vertex of the target's type. */
        ASSOCIATE_IN,
        /** As {@link #ASSOCIATE_IN}, but only where the two paths agree a given number of levels up. */
        ASSOCIATE_BY_PATH_IN
    }

    /** A recipe node, with the steps that leave it. */
    record Pool(
            int index,
            boolean root,
            String type,
            String basename,
            long size,
            String unit,
            String subsystem,
            List<Step> steps,
            Location location) {}

    /** A recipe edge. */
    record Step(Pool target, Method method, String subsystem, int scale, Ids ids, PathMatch match, Location location) {}

    /** How new vertices are numbered: afresh beneath each ancestor {@code scope} levels above the parent. */
    record Ids(int scope, int start, int stride) {}

    /** Which paths {@link Method#ASSOCIATE_BY_PATH_IN} compares. */
    record PathMatch(String subsystem, int sourceLevelsUp, int targetLevelsUp) {}

    private final Map<String, String> attributeOfKey = new HashMap<>();
    private final Map<String, String> defaults = new HashMap<>(BUILT_IN);
    private final Map<String, Pool> pools = new LinkedHashMap<>();

    private GrugRecipe() {}

    /** Returns the pools in file order. */
    static List<Pool> read(Element graphml) {
        if (!graphml.name().equals("graphml")) {
            throw graphml.fault("not a GRUG recipe: the document is <" + graphml.name() + ">, not <graphml>");
        }
        GrugRecipe recipe = new GrugRecipe();
        for (Element key : graphml.children("key")) {
            recipe.declare(key);
        }
        for (Element graph : graphml.children("graph")) {
            for (Element node : graph.children("node")) {
                recipe.addPool(node);
            }
        }
        for (Element graph : graphml.children("graph")) {
            for (Element edge : graph.children("edge")) {
                recipe.addStep(edge);
            }
        }
        return List.copyOf(recipe.pools.values());
    }

    private void declare(Element key) {
        String attribute = key.attribute("attr.name");
        // Graph editors add keys without a name for their drawings.
        if (!attribute.isEmpty() && !BUILT_IN.containsKey(attribute)) {
            throw key.fault("a GRUG recipe has no attribute \"" + attribute + "\"");
        }
        if (attributeOfKey.put(key.attribute("id"), attribute) != null) {
            throw key.fault("the key \"" + key.attribute("id") + "\" is declared twice");
        }
        for (Element value : key.children("default")) {
            defaults.put(attribute, value.text());
        }
    }

    private void addPool(Element node) {
        Values values = new Values(node);
        if (values.text("type").isEmpty()) {
            throw node.fault("the recipe node \"" + node.attribute("id") + "\" has no type");
        }
        if (values.text("basename").contains("/")) {
            throw node.fault("a basename must not contain a slash");
        }
        Pool pool = new Pool(
                pools.size(),
                values.integer("root", 0) != 0,
                values.text("type"),
                values.text("basename"),
                node.number("size", values.text("size"), 0, GraphBuilder.SIZE_LIMIT - 1),
                values.text("unit"),
                values.text("subsystem"),
                new ArrayList<>(),
                node.location());
        if (pools.put(node.attribute("id"), pool) != null) {
            throw node.fault("two recipe nodes have the id \"" + node.attribute("id") + "\"");
        }
    }

    private void addStep(Element edge) {
        Values values = new Values(edge);
        int any = Integer.MIN_VALUE;
        Step step = new Step(
                pool(edge, "target"),
                method(edge, values.text("gen_method")),
                values.text("e_subsystem"),
                values.integer("multi_scale", 0),
                new Ids(
                        values.integer("id_scope", any),
                        values.integer("id_start", any),
                        values.integer("id_stride", any)),
                new PathMatch(
                        values.text("as_tgt_subsystem"),
                        values.integer("as_src_uplvl", 0),
                        values.integer("as_tgt_uplvl", 0)),
                edge.location());
        pool(edge, "source").steps().add(step);
    }

    private Pool pool(Element edge, String end) {
        Pool pool = pools.get(edge.attribute(end));
        if (pool == null) {
            throw edge.fault("the edge's " + end + " \"" + edge.attribute(end) + "\" is not a recipe node");
        }
        return pool;
    }

    private static Method method(Element edge, String name) {
        for (Method method : Method.values()) {
            if (method.name().equals(name)) {
                return method;
            }
        }
        throw edge.fault("gen_method must be one of " + List.of(Method.values()) + ", not \"" + name + "\"");
    }

    /** The attributes of one node or edge. */
    private final class Values {
        private final Element owner;
        private final Map<String, String> values = new HashMap<>(defaults);

        Values(Element owner) {
            this.owner = owner;
            Set<String> given = new HashSet<>();
            for (Element data : owner.children("data")) {
                String key = data.attribute("key");
                String attribute = attributeOfKey.get(key);
                if (attribute == null || !given.add(key)) {
                    throw data.fault(
                            "the key \"" + key + "\" is " + (attribute == null ? "not declared" : "given twice"));
                }
                values.put(attribute, data.text());
            }
        }

        String text(String attribute) {
            return values.getOrDefault(attribute, "");
        }

        int integer(String attribute, int least) {
            return (int) owner.number(attribute, text(attribute), least, Integer.MAX_VALUE);
        }
    }
}
