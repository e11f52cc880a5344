package dev.allot.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FigureTest {
    @Test
    void theIntervalIsStudents() {
        // The standard deviation is the root of 2.5, and t is 2.776 for four degrees of freedom.
        Figure figure = Figure.of(1, 2, 3, 4, 5);

        assertThat(figure.mean()).isEqualTo(3);
        assertThat(figure.format(Unit.NUMBER)).isEqualTo("3.00 ± 1.96");
        assertThat(Figure.of(-90).format(Unit.SECONDS)).isEqualTo("-00:01:30");
        assertThat(Figure.of(Double.NaN, 1).format(Unit.SHARE)).isEqualTo("-");
    }

    @Test
    void pairsShowAChangeThatTheSpreadOfEitherRowWouldHide() {
        Change steady = Change.between(new double[] {100, 200, 300}, new double[] {90, 189, 291});
        Change erratic = Change.between(new double[] {100, 200, 300}, new double[] {130, 150, 290});

        assertThat(steady.isWithinNoise()).isFalse();
        assertThat(erratic.isWithinNoise()).isTrue();
        assertThat(steady.format(Unit.SECONDS))
                .isEqualTo(erratic.format(Unit.SECONDS))
                .isEqualTo("-5.0%");
    }

    @Test
    void oneRunCannotTellNoiseAndNothingHasNoPercentage() {
        assertThat(Change.between(new double[] {5}, new double[] {5}).isWithinNoise())
                .isFalse();
        assertThat(Change.between(new double[] {0}, new double[] {3}).format(Unit.COUNT))
                .isEqualTo("+3");
        assertThat(Change.between(new double[] {0.5}, new double[] {0.25}).format(Unit.SHARE))
                .isEqualTo("-25.0 pt");
    }
}
