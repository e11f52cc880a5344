package dev.allot.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranscriptTest {
    private static final String RULE = "INFO: =============================\n";
    private static final String R = "{'version': 1, 'execution': {'R_lite': [{'rank': '1-2', 'children':"
            + " {'core': '0-3', 'gpu': '0'}}], 'nodelist': ['a[1-2]'], 'properties': {'x': '1-2'}, 'expiration': 60}}";

    private static String job(int id, String resources) {
        return resources.replace('\'', '"') + "\n" + RULE + "INFO: JOBID=" + id + "\nINFO: RESOURCES=ALLOCATED\n"
                + RULE;
    }

    private static List<String> against(String from, String to, boolean exact) {
        assertThat(R).contains(from);
        return Transcript.differences(job(3, R), job(3, R.replace(from, to)), exact);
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
            0-3           | 0-1           | ranks 1-2 have cores 0-3, expected 0-1
            'rank': '1-2' | 'rank': '1'   | rank 2 has gpus 0, expected none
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

        assertThat(Transcript.differences(
                        refused + job(2, "-a\n-b") + job(3, "-c"),
                        job(1, "-a") + job(2, "-b") + job(3, "-c") + job(4, "-d"),
                        false))
                .containsExactly(
                        "job 1: got 'No matching resources found', expected 'RESOURCES=ALLOCATED'",
                        "job 2: line 1 is '-a', expected '-b'",
                        "job 4: missing");
    }

    @Test
    void measurementsNeverCountAndLineEndsOnlyWhenExact() {
        String plain = job(1, "-a");
        String timed = plain.replace("INFO: RES", "INFO: ELAPSE=0.1\nINFO: PREORDER VISIT COUNT=7\nINFO: RES");

        assertThat(Transcript.differences(plain, timed, true)).isEmpty();
        assertThat(Transcript.differences(plain, timed.replace("\n", "\r\n"), false))
                .isEmpty();
        assertThat(Transcript.differences(plain, timed.replace("\n", "\r\n"), true))
                .hasSize(1);
    }
}
