package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.ResourceGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A part of a file that could change an answer is read, or else named. */
class UnreadPartsTest extends GraphFixture {
    private static final String JGF = """
            {'nodes': [
              {'id': '0', 'metadata': {'type': 'cluster', 'paths': {'containment': '/c'}}},
              {'id': '1', 'metadata': {'type': 'node', 'name': 'n0', 'rank': 0, 'paths': {'containment': '/c/n0'}}}],
             'edges': [{'source': '0', 'target': '1'}]}""";

    private static String r(String children, String more) {
        return "{'version': 1, 'execution': {'R_lite': [{'rank': '0', 'children': {" + children
                + "}}], 'nodelist': ['n0']}, " + more.replace("JGF", JGF) + "}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'scheduling': {'writer': 'TreeBeds', 'children': []} | it has the writer 'TreeBeds', 'children', and no JGF
            'scheduling': {'children': []}                       | it has 'children', and no JGF; only execution is loaded
            'scheduling': 'graph.json'                           | it has a value that is no object
            'scheduling': {'graph': JGF, 'writer': 'other'}      | the writer 'other'; only its graph is loaded
            'scheduling': {'graph': JGF, 'pools': 1}             | 'pools'; only its graph is loaded
            'schedulng': {'graph': JGF}                          | 'schedulng' is not read; did you mean 'scheduling'?
            'properties': {'big': '0'}                           | 'properties' is not read in this place
            """)
    void aPartOfAnRIsNamed(String part, String warning) throws IOException {
        assertThat(warnings(r("", part))).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'scheduling': null
            'scheduling': {}, 'attributes': {'system': {}}
            'scheduling': {'writer': 'fluxion:jgf', 'graph': JGF}
            """)
    void whatSaysNothingOrIsReadIsNot(String part) throws IOException {
        assertThat(warnings(r("", part))).isEmpty();
    }

    @Test
    void aTypeThatOnlyExecutionListsIsNamed() throws IOException {
        assertThat(warnings(r("'fpga': '0-1'", "'scheduling': {'graph': JGF}")))
                .containsExactly("n0 has fpga 0-1 in execution but no fpga in scheduling, which is loaded");
    }

    @Test
    void aMisspeltKeyOfAJgfIsNamedOnce() throws IOException {
        assertThat(warnings("{'graph': " + JGF.replace("'type'", "'staus': 1, 'ephemeral': {}, 'type'") + "}"))
                .containsExactly("the key 'staus' is not read; did you mean 'status'?");
    }

    @Test
    void theEdgesOfAnOlderJgfKeepTheirSubsystems() throws IOException {
        ResourceGraph graph = load("{'graph': " + JGF.replace("'target': '1'}", """
                'target': '1', 'metadata': {'name': {'containment': 'contains'}}},
                {'source': '1', 'target': '0', 'metadata': {'name': {'containment': 'in'}}},
                {'source': '0', 'target': '1', 'metadata': {'name': {'power': 'supplies_to'}}}""") + "}");

        assertThat(graph.edgeSet()).map(graph::edgeSubsystem).containsExactly("containment", "power");
    }

    @Test
    void whatAnHwlocFileLosesIsNamed() throws IOException {
        assertThat(warnings("""
                <topology version='2.0'><object type='Machine'>
                  <object type='NUMANode' local_memory='1000000'/><object type='PU'/>
                  <object type='OSDev' name='sda' osdev_type='0'/>
                </object></topology>"""))
                .containsExactlyInAnyOrder(
                        "this NUMA node's memory is left out: it is under 1 GiB",
                        "the disk sda is left out: it has no Size");
    }

    @Test
    void aFileOfAFolderThatIsNotReadIsNamed() throws IOException {
        Files.writeString(folder.resolve("n0.xml"), example("node.xml"));
        Files.writeString(folder.resolve("n1.xml.txt"), example("node.xml"));
        List<String> warnings = new ArrayList<>();

        GraphFiles.load(folder, warnings::add);

        assertThat(warnings).singleElement().asString().contains("n1.xml.txt: warning: not read");
    }

    @Test
    void anAllowlistThatCanHaveNoEffectIsNamed() {
        LoadOptions options = new LoadOptions(null, Set.of("node"), false);

        assertThat(GraphCheck.run(List.of(Path.of("graphs/power.graphml")), options)
                        .messages())
                .anyMatch(message -> message.contains("the allowlist has no effect"));
    }

    @Test
    void aGrugEdgeThatLinksNothingIsNamed() throws IOException {
        assertThat(warnings("""
                <graphml><key id='r' attr.name='root'/><key id='t' attr.name='type'/><key id='m' attr.name='gen_method'/>
                <graph><node id='a'><data key='r'>1</data><data key='t'>cluster</data></node>
                <node id='b'><data key='t'>rack</data></node>
                <edge source='a' target='b'><data key='m'>ASSOCIATE_IN</data></edge></graph></graphml>""")).containsExactly("this edge links nothing: it finds no rack");
    }
}
