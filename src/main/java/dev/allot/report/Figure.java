package dev.allot.report;

import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The mean of a figure over a row's repeats.
 *
 * @param mean NaN if the runs lack the figure
 * @param margin half the width of Student's 95% interval for that mean; NaN after a single run
 */
record Figure(double mean, double margin) {
    static Figure of(double... samples) {
        if (samples.length == 1) {
            return new Figure(samples[0], Double.NaN);
        }
        double t = TDistribution.of(samples.length - 1.0).inverseCumulativeProbability(0.975);
        return new Figure(
                Mean.of(samples).getAsDouble(),
                t * StandardDeviation.of(samples).getAsDouble() / Math.sqrt(samples.length));
    }

    boolean isKnown() {
        return !Double.isNaN(mean);
    }

    boolean hasInterval() {
        return !Double.isNaN(margin);
    }

    String format(Unit unit) {
        return !isKnown() ? "-" : unit.format(mean) + (hasInterval() ? " ± " + unit.format(margin) : "");
    }
}
