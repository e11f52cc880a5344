package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GoldenCasesTest {
    @Test
    void everyCaseGivesItsExpectedAnswers() {
        Ran ran = Ran.allot("verify", "src/test/resources/cases");

        assertThat(ran.out() + ran.err()).matches("verify: \\d+ passed, 0 failed\n");
        assertThat(ran.status()).isZero();
    }
}
