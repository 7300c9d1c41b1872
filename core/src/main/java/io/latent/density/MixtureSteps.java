package io.latent.density;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.SlicedMatrix;
import io.latent.model.Em;
import io.latent.parallel.Context;
import java.io.Serializable;

/** EM for a Gaussian mixture. The objective is the weighted mean log-density. */
final class MixtureSteps implements Em.Steps<Mixture, MixtureSteps.Statistics> {
    // Each run has sums of its own, so wide data takes few runs.
    private static final int RUN_ROWS_PER_COLUMN = 64;

    private final SlicedMatrix data;
    private final double[] ridge;

    /** The sums over some rows. */
    static final class Statistics implements Serializable {
        private final GaussianSums sums;
        private double logLikelihood;

        private Statistics(Mixture mixture) {
            sums = mixture.gaussians().sums();
        }

        private void merge(Statistics other) {
            sums.merge(other.sums);
            logLikelihood += other.logLikelihood;
        }
    }

    /** Takes row weights whose mean is 1. */
    MixtureSteps(SlicedMatrix data, double[] ridge) {
        this.data = data;
        this.ridge = ridge;
    }

    @Override
    public Statistics expect(Mixture mixture, Context context) {
        return data.slices()
                .reduce(
                        (slice, local) -> accumulate(mixture, slice.matrix(), slice.weights(), local),
                        Statistics::merge,
                        context);
    }

    private static Statistics accumulate(Mixture mixture, Matrix data, double[] weights, Context context) {
        return Mixture.blocks(data.rows())
                .inRunsOf(RUN_ROWS_PER_COLUMN * data.columns())
                .reduce(
                        context,
                        () -> new Statistics(mixture),
                        (part, from, to) -> add(mixture, data, weights, part, from, to),
                        Statistics::merge);
    }

    private static void add(Mixture mixture, Matrix data, double[] weights, Statistics statistics, int first, int end) {
        int k = mixture.k();
        mixture.explain(data, first, end, (from, to, responsibilities, logDensities) -> {
            for (int row = from; row < to; row++) {
                double weight = weights[row];
                statistics.logLikelihood += weight > 0 ? weight * logDensities[row - from] : 0;
                for (int c = 0; c < k && weight != 1; c++) {
                    responsibilities[(row - from) * k + c] *= weight;
                }
            }
            statistics.sums.add(data, from, to, responsibilities);
        });
    }

    @Override
    public double objective(Statistics statistics) {
        return statistics.logLikelihood / data.rows();
    }

    @Override
    public Mixture maximise(Statistics statistics, Mixture previous) {
        double[] masses = statistics.sums.masses();
        return new Mixture(Doubles.scaled(1 / Doubles.sum(masses), masses), statistics.sums.update(ridge));
    }
}
