package dev.allot.match.contention;

import dev.allot.match.state.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Solves a small linear program in floating point: maximise {@code x[0]} subject to {@code Ax <= b} and {@code x >= 0}.
 * No bound is negative, so the origin is a corner to start from. Bland's rule keeps it from cycling.
 */
final class Simplex {
    private static final double EPSILON = 1e-9;
    private static final int CELLS_PER_STEP = 256;

    private final int rows;
    private final int unknowns;
    private final int bound;

    /** A row for each constraint, then the objective; a column for each unknown, each slack, then the bound. */
    private final double[][] table;

    private final int[] basis;

    Simplex(int rows, int unknowns) {
        this.rows = rows;
        this.unknowns = unknowns;
        bound = unknowns + rows;
        table = new double[rows + 1][bound + 1];
        basis = new int[rows];
        for (int row = 0; row < rows; row++) {
            basis[row] = unknowns + row;
            table[row][basis[row]] = 1;
        }
        table[rows][0] = -1;
    }

    void setCoefficient(int row, int unknown, double value) {
        table[row][unknown] = value;
    }

    void setBound(int row, double value) {
        table[row][bound] = value;
    }

    /** Returns the best {@code x}; null if there is none, or the budget runs out. */
    double @Nullable [] solve(Budget budget) {
        for (int column = entering(); column >= 0; column = entering()) {
            int row = leaving(column);
            if (row < 0 || !budget.spend(1 + (long) rows * bound / CELLS_PER_STEP)) {
                return null;
            }
            pivot(row, column);
        }
        double[] best = new double[unknowns];
        for (int row = 0; row < rows; row++) {
            if (basis[row] < unknowns) {
                best[basis[row]] = table[row][bound];
            }
        }
        return best;
    }

    private int entering() {
        for (int column = 0; column < bound; column++) {
            if (table[rows][column] < -EPSILON) {
                return column;
            }
        }
        return -1;
    }

    private int leaving(int column) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int row = 0; row < rows; row++) {
            if (table[row][column] > EPSILON) {
                double ratio = table[row][bound] / table[row][column];
                if (ratio < least - EPSILON || (ratio < least + EPSILON && basis[row] < basis[best])) {
                    best = row;
                    least = ratio;
                }
            }
        }
        return best;
    }

    private void pivot(int pivotRow, int column) {
        double[] source = table[pivotRow];
        double divisor = source[column];
        for (int i = 0; i <= bound; i++) {
            source[i] /= divisor;
        }
        for (int row = 0; row <= rows; row++) {
            double factor = row == pivotRow ? 0 : table[row][column];
            for (int i = 0; factor != 0 && i <= bound; i++) {
                table[row][i] -= factor * source[i];
            }
        }
        basis[pivotRow] = column;
    }
}
