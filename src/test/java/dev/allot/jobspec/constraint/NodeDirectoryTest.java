package dev.allot.jobspec.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.notation.Hostlist;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeDirectoryTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "host:elm[9-10,100-300]",
                "host:elm[008-011]",
                "host:elm1[0-1]",
                "host:elm[1-2]0",
                "host:login,r[1-2]n1",
                "-host:oak[1-2]-ib",
                "rank:3-9 fast",
                "fast,^big or not (rank:0-20 | host:elm105)",
                "unknown"
            })
    void selectingAllAtOnceAgreesWithJudgingEach(String query) {
        List<String> names = new ArrayList<>();
        Hostlist.parse("elm[7-12],elm[008-012],elm[98-110],login,r1n[1-2],r2n1,oak[1-3]-ib,elm20")
                .forEach(names::add);
        int[] ranks = IntStream.range(0, names.size())
                .map(node -> names.size() - node - 2)
                .toArray();
        List<Map<String, String>> kinds = List.of(Map.of(), Map.of("fast", ""), Map.of("fast", "1", "big", ""));
        List<Map<String, String>> properties = IntStream.range(0, names.size())
                .mapToObj(node -> kinds.get(node % 3))
                .toList();
        Constraint constraint = Constraint.parse(query);
        BitSet expected = new BitSet();
        for (int node = 0; node < names.size(); node++) {
            expected.set(node, meets(constraint, names.get(node), ranks[node], properties.get(node)));
            assertThat(constraint.matches(names.get(node), ranks[node], properties.get(node)))
                    .isEqualTo(expected.get(node));
        }
        assertThat(constraint.select(new NodeDirectory(names, ranks, properties)))
                .isEqualTo(expected);
    }

    /** RFC 31 for one node, without the directory's sets. */
    private static boolean meets(Constraint constraint, String host, int rank, Map<String, String> properties) {
        Predicate<Constraint> isMet = term -> meets(term, host, rank, properties);
        if (constraint instanceof Junction junction) {
            return junction.operator() == Junction.Operator.OR
                    ? junction.terms().stream().anyMatch(isMet)
                    : junction.terms().stream().allMatch(isMet);
        }
        if (constraint instanceof Negation negation) {
            return !isMet.test(negation.term());
        }
        if (constraint instanceof OnHosts wanted) {
            return wanted.hosts().contains(host);
        }
        if (constraint instanceof OnRanks wanted) {
            return wanted.ranks().contains(rank);
        }
        return ((HasProperties) constraint)
                .names().stream()
                        .allMatch(name -> name.startsWith("^") != properties.containsKey(name.replace("^", "")));
    }
}
