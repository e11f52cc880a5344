package dev.allot.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerComparisonTest {
    private static final String RULE = "INFO: =============================\n";
    private static final String R = "{'version': 1, 'execution': {'R_lite': [{'rank': '1-2', 'children':"
            + " {'core': '0-3', 'gpu': '0'}}], 'nodelist': ['a[1-2]'], 'properties': {'x': '1-2'}, 'expiration': 60}}";

    private static String job(int id, String resources) {
        return resources.replace('\'', '"') + "\n" + RULE + "INFO: JOBID=" + id + "\nINFO: RESOURCES=ALLOCATED\n"
                + RULE;
    }

    private static List<String> differences(String got, String expected, boolean exact) {
        return new AnswerComparison(exact, () -> RankHosts.UNKNOWN)
                .ofScript(got, expected)
                .lines();
    }

    private static List<String> against(String from, String to, boolean exact) {
        assertThat(R).contains(from);
        return differences(job(3, R), job(3, R.replace(from, to)), exact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'core': '0-3', 'gpu': '0' | 'gpu': '0', 'core': '0,1-3'
            'rank': '1-2'             | 'rank': '2', 'children': {'gpu': '0', 'core': '0-3'}}, {'rank': '1'
            'core': '0-3'             | 'core': '2-3'}}, {'rank': '1,2', 'children': {'core': '0-1'
            'a[1-2]'                  | 'a1', 'a2'
            'x': '1-2'                | 'x': '1,2'
            60                        | 60.0
            """)
    void spellingCountsOnlyWhenExact(String from, String to) {
        assertThat(against(from, to, false)).isEmpty();
        assertThat(against(from, to, true)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0-3           | 0-1           | ranks 1-2 have cores 0-3, expected 0-1 (hosts a[1-2])
            'rank': '1-2' | 'rank': '1'   | rank 2 has gpus 0, expected none (host a2)
            'rank': '1-2' | 'rank': '1-3' | rank 3 has no cores, expected 0-3
            'a[1-2]'      | 'a2', 'a1'    | nodelist is 'a[1-2]', expected 'a[2,1]'
            'x': '1-2'    | 'x': '1'      | properties.x is '1-2', expected '1'
            60            | 61            | expiration is '60', expected '61'
            'version': 1, | ``            | version is '1', expected none
            '0'}}         | '0'}}, {'rank': '1', 'children': {'gpu': '0'}} | execution.R_lite has length 1, expected 2
            '0'}}         | '0'}, 'more': 1} | R_lite[0].more is missing, expected '1'
            'rank': '1-2' | 'rank': '0-4000000000' | R_lite[0].rank is '"1-2"', expected '"0-4000000000"'
            """)
    void aDifferenceInMeaningIsNamed(String from, String to, String difference) {
        assertThat(against(from, to, false)).contains("job 3: " + difference);
    }

    @Test
    void aRepeatedKeyIsNotReadAsItsLastValue() {
        assertThat(against("'version': 1", "'version': 2, 'version': 1", false)).hasSize(1);
    }

    @Test
    void oneWrongAnswerDoesNotShiftTheRest() {
        String refused = RULE + "INFO: No matching resources found\nINFO: JOBID=1\n" + RULE;

        assertThat(differences(
                        refused + job(2, "-a\n-b") + job(3, "-c"),
                        job(1, "-a") + job(2, "-b") + job(3, "-c") + job(4, "-d"),
                        false))
                .containsExactly(
                        "job 1: got 'No matching resources found', expected 'RESOURCES=ALLOCATED'",
                        "job 2: line 1 is '-a', expected '-b'",
                        "job 4: missing");
    }

    @Test
    void theOrderOfATreeCounts() {
        String tree = "  ---r0[1:shared]\n  ------n%d[1:exclusive]\n  ------n%d[1:exclusive]";

        assertThat(differences(job(1, tree.formatted(0, 1)), job(1, tree.formatted(1, 0)), false))
                .containsExactly("job 1: the order differs: /r0/n0 stands in the place of /r0/n1");
    }

    @Test
    void theDiffHasOnlyTheAnswersThatDifferAndCutsLongLinesWhereTheyPart() {
        String padded = "{'pad': '" + "x".repeat(500) + "', 'n': %d}";
        String got = job(1, R) + job(2, padded.formatted(1));
        String expected = job(1, R.replace("60", "60.0")) + job(2, padded.formatted(2));

        List<String> diff = new AnswerComparison(false, () -> RankHosts.UNKNOWN)
                .ofScript(got, expected)
                .diff();

        String kept = "..." + "x".repeat(52) + "\", \"n\": ";
        assertThat(diff).containsExactly("@@ job 2 @@", "-" + kept + "2}", "+" + kept + "1}", " " + RULE.strip());
    }

    @Test
    void measurementsNeverCountAndLineEndsOnlyWhenExact() {
        String plain = job(1, "-a");
        String timed = plain.replace("INFO: RES", "INFO: ELAPSE=0.1\nINFO: PREORDER VISIT COUNT=7\nINFO: RES");

        assertThat(differences(plain, timed, true)).isEmpty();
        assertThat(differences(plain, timed.replace("\n", "\r\n"), false)).isEmpty();
        assertThat(differences(plain, timed.replace("\n", "\r\n"), true)).hasSize(1);
    }
}
