package io.latent.neural;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.ColumnSurvey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Observed cells that are hidden, to measure a way of filling gaps. Each column keeps at least one of its own. */
final class HeldOut {
    private final Matrix data;
    private final ColumnSurvey survey;
    private final Cells cells;
    private final DenseMatrix rest;
    private final BitSet rows = new BitSet();
    private final double share;
    private int count;

    /** Takes the first column of each group of columns that are hidden together, and last, the number of columns. */
    HeldOut(Matrix data, ColumnSurvey survey, int[] groups, double wanted, int most, SplittableRandom random) {
        this.data = data;
        this.survey = survey;
        cells = Cells.standardised(survey, Units.AUTO, 1, new ArrayList<>());
        rest = denseCopy(data);
        int[] left = IntStream.range(0, groups.length - 1)
                .map(group -> survey.observed(groups[group]))
                .toArray();
        double observed = Arrays.stream(left).asDoubleStream().sum();
        // A tiny table must give up more, or it might give up none.
        share = Math.min(Math.max(wanted, Math.min(0.5, 10 / observed)), most / observed);
        for (int row = 0; row < data.rows(); row++) {
            for (int group = 0; group < left.length; group++) {
                boolean spare = left[group] > 1 && !Double.isNaN(data.get(row, groups[group]));
                if (spare && (random.nextDouble() < share || (count == 0 && left[group] == 2))) {
                    left[group]--;
                    hide(row, groups[group], groups[group + 1]);
                }
            }
        }
        if (count == 0) {
            throw new InvalidInputException("too few cells are observed to hold any out, and so to learn from");
        }
    }

    private void hide(int row, int from, int to) {
        for (int column = from; column < to; column++) {
            rest.set(row, column, Double.NaN);
        }
        rows.set(row);
        count++;
    }

    static DenseMatrix denseCopy(Matrix data) {
        DenseMatrix copy = data instanceof DoubleMatrix
                ? DoubleMatrix.zeros(data.rows(), data.columns())
                : FloatMatrix.zeros(data.rows(), data.columns());
        for (int row = 0; row < data.rows(); row++) {
            copy.setRow(row, data.row(row));
        }
        return copy;
    }

    /** Returns the data without the hidden cells. */
    Matrix rest() {
        return rest;
    }

    int count() {
        return count;
    }

    double share() {
        return share;
    }

    /** Returns the root mean squared error of a fit's estimates, in standard deviations. */
    double error(UnaryOperator<Matrix> fit) {
        int[] picks = rows.stream().toArray();
        Matrix estimates = fit.apply(rest.select(picks));
        DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
        for (int i = 0; i < picks.length; i++) {
            for (int column = 0; column < data.columns(); column++) {
                double truth = data.get(picks[i], column);
                if (Double.isNaN(rest.get(picks[i], column)) && !Double.isNaN(truth)) {
                    double estimate = survey.confine(estimates.get(i, column), column);
                    squares.accept(Doubles.square(cells.see(estimate, column) - cells.see(truth, column)));
                }
            }
        }
        return Math.sqrt(squares.getAverage());
    }
}
