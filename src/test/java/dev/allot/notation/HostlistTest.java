package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|''",
                "ax,ay|ax ay",
                "[1-2,5]|1 2 5",
                "e[0-1]-eth2|e0-eth2 e1-eth2",
                "[00-2]|00 01 02",
                "e[005,4,11-12]|e005 e004 e011 e012",
                "e[1,1,2,1]|e1 e1 e2 e1",
                "e[9-10]|e9 e10"
            })
    void expandsAsRfc29Says(String text, String hosts) {
        assertThat(String.join(" ", Hostlist.parse(text))).isEqualTo(hosts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "e1|e1",
                "e0 e1|e[0-1]",
                "e2 e3 e1 e4|e[2-3,1,4]",
                "e09 e10 e11|e[09-11]",
                "e9 e10|e[9-10]",
                "e9 e010|e[9,010]",
                "e01 e5|e01,e5",
                "a a b1 c1|a,a,b1,c1",
                "r1n1 r1n2 r2n1|r1n[1-2],r2n1"
            })
    void printsCompressed(String hosts, String printed) {
        assertThat(Hostlist.of(List.of(hosts.split(" ")))).hasToString(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"e[", "e]", "e[]", "e[3-1]", "e[a]", "e[1][2]", "e[1,]", "e[1234567890123456789]"})
    void refusesWhatRfc29Forbids(String text) {
        assertThatThrownBy(() -> Hostlist.parse(text)).isInstanceOf(SyntaxException.class);
    }

    @Test
    void testsMembershipWithoutExpanding() {
        Hostlist hosts = Hostlist.parse("e1[001-999999999999]-ib");
        assertThat(hosts.contains("e1007-ib")).isTrue();
        assertThat(hosts.contains("e17-ib")).isFalse();
        assertThat(hosts.contains("e10007-ib")).isFalse();
        assertThat(hosts.get(hosts.size() - 1)).isEqualTo("e1999999999999-ib");
    }

    @Test
    void aSizeThatOverflowsIsAnError() {
        assertThatThrownBy(() -> Hostlist.parse("e[0-999999999999999999],".repeat(10)))
                .hasMessageContaining("at most");
    }

    @Test
    void keepsEveryNameThroughPrinting() {
        Fuzz.repeat(random -> {
            List<String> hosts =
                    Stream.generate(() -> host(random)).limit(random.nextInt(8)).toList();
            Hostlist reread = Hostlist.parse(Hostlist.of(hosts).toString());
            String probe = host(random);
            assertThat(reread).containsExactlyElementsOf(hosts);
            assertThat(reread.contains(probe)).isEqualTo(hosts.contains(probe));
        });
    }

    @Test
    void mangledTextIsRefusedOrSurvivesPrinting() {
        Fuzz.mangled(
                List.of("login,e[008-11,20]-ib", "a1,a2,b[1-3]"),
                text -> {
                    Hostlist hosts = Hostlist.parse(text);
                    assertThat(Hostlist.parse(hosts.toString()).size()).isEqualTo(hosts.size());
                },
                Fuzz::hasCaret);
    }

    private static String host(Random random) {
        return Fuzz.pick(random, List.of("e", "e", "e0", "e00", "f", ""))
                + (8 + random.nextInt(4))
                + Fuzz.pick(random, List.of("", "", "", "-ib"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"n[01,5]|n01 n5", "n[099-100,5]x|n099x n100x n5x", "n[08-10]|n08 n09 n10"})
    void readsWhatFluxAndSlurmWriteAsTheySpellIt(String text, String hosts) {
        assertThat(String.join(" ", Hostlist.parseAsSpelt(text))).isEqualTo(hosts);
    }

    @Test
    void printsWhatBothReadingsAgreeOn() {
        Fuzz.repeat(random -> {
            List<String> hosts = Stream.generate(() -> "n" + "0".repeat(random.nextInt(3)) + random.nextInt(12))
                    .limit(6)
                    .toList();
            String text = Hostlist.of(hosts).toString();
            assertThat(Hostlist.parse(text)).containsExactlyElementsOf(hosts);
            assertThat(Hostlist.parseAsSpelt(text)).containsExactlyElementsOf(hosts);
        });
    }
}
