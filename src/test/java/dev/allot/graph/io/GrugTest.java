package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.ResourceGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GrugTest extends GraphFixture {
    /** Returns the example recipe with more nodes and edges, which start on line 40. */
    private static String recipe(String more) throws IOException {
        return example("power.graphml").replace("  </graph>", more + "</graph>");
    }

    private static String pool(String id, String type) {
        return "<node id='%s'><data key='type'>%s</data><data key='basename'>%2$s</data></node>".formatted(id, type);
    }

    private static String step(String from, String to, String key, String value) {
        return "<edge source='%s' target='%s'><data key='%s'>%s</data></edge>".formatted(from, to, key, value);
    }

    @Test
    void makesEachLevelAtOnceAndAssociates() throws IOException {
        ResourceGraph graph = load(recipe(""));
        int node = at(graph, "/grove0/rack1/node3");
        assertThat(node).isEqualTo(6);
        assertThat(graph.rank(node)).isEqualTo(3);
        assertThat(graph.rank(at(graph, "/grove0/rack1/node3/core0"))).isEqualTo(-1);
        assertThat(graph.paths(2)).isEqualTo(Map.of("containment", "/grove0/rack1", "power", "/panel0/rack1"));
        assertThat(graph.unit(at(graph, "/panel0/power0"))).isEqualTo("W");
    }

    @Test
    void sharesWhatIsAssociatedByPath() throws IOException {
        String lastRackStep = "<!-- id_scope 1";
        String disks = pool("ssd", "ssd") + step("rack", "ssd", "multi_scale", "1");
        String links = pool("near", "ssd") + step("node", "near", "gen_method", "ASSOCIATE_BY_PATH_IN");
        ResourceGraph graph = load(recipe(links).replace(lastRackStep, disks + lastRackStep));
        // The first node of each rack takes the disk beneath it, which is then too deep for the second to match.
        assertThat(paths(graph, "ssd")).containsExactly("/grove0/rack0/node0/ssd0", "/grove0/rack1/node2/ssd0");
        assertThat(graph.find("/grove0/rack1/ssd0")).containsExactly(at(graph, "/grove0/rack1/node2/ssd0"));
        assertThat(graph.parentCount(at(graph, "/grove0/rack1/ssd0"))).isEqualTo(2);
    }

    @Test
    void refusesFaultyRecipes() throws IOException {
        String disk = pool("ssd", "ssd");
        assertRefused(recipe(step("node", "ssd", "multi_scale", "1")), ":40: the edge's target");
        assertRefused(
                recipe(disk + step("node", "ssd", "multi_scale", "two")), ":40: multi_scale must be a whole number");
        assertRefused(
                recipe(disk + step("node", "ssd", "multiscale", "2")), ":40: the key \"multiscale\" is not declared");
        assertRefused(recipe(disk + step("node", "ssd", "gen_method", "COPY")), ":40: gen_method must be one of");
        assertRefused(recipe(disk + step("core", "ssd", "multi_scale", "2000000000")), ":40: a graph may have at most");
    }

    @Test
    void neverExpandsAnEntity() throws IOException {
        Path word = Files.writeString(folder.resolve("word"), "ssd");
        String doctype = "<!DOCTYPE graphml [<!ENTITY word SYSTEM '" + word.toUri() + "'>]><graphml ";
        assertRefused(
                recipe(pool("ssd", "&word;")).replace("<graphml ", doctype),
                ":3: a DOCTYPE may name a DTD, but not contain one");
        Path dtd = Files.writeString(folder.resolve("word.dtd"), "<!ENTITY word 'ssd'>");
        String named = "<!DOCTYPE graphml SYSTEM '" + dtd.toUri() + "'><graphml ";
        assertRefused(recipe(pool("ssd", "&word;")).replace("<graphml ", named), ":40: ");
    }
}
