package io.latent.sequence;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.density.Covariance;
import io.latent.density.GaussianSums;
import io.latent.density.Gaussians;
import io.latent.kernels.ChainKernels;
import io.latent.model.Em;
import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A mixture of Gaussians for each state, which is often of just one.
 *
 * @param gaussians those of the first state, then those of the second, and so on
 * @param weights a row for each state
 */
record GaussianEmissions(Gaussians gaussians, double[][] weights) implements Emissions {
    GaussianEmissions {
        if (gaussians.count() != weights.length * weights[0].length) {
            throw InvalidInputException.of(
                    "there are %d Gaussians for %d states of %d each",
                    gaussians.count(), weights.length, weights[0].length);
        }
    }

    int components() {
        return weights[0].length;
    }

    @Override
    public Evidence on(Sequences data) {
        data.rows().requireUsable(gaussians.columns(), Context.defaults());
        return new Densities(data);
    }

    @Override
    public long parameters() {
        return gaussians.shape().parameters(gaussians.count(), gaussians.columns())
                + weights.length * (components() - 1L);
    }

    @Override
    public Sequences sample(int[] states, SplittableRandom random) {
        DoubleMatrix rows = DoubleMatrix.zeros(states.length, gaussians.columns());
        for (int step = 0; step < states.length; step++) {
            rows.setRow(
                    step,
                    gaussians.sample(
                            states[step] * components() + Chances.draw(weights[states[step]], random), random));
        }
        return Sequences.of(rows);
    }

    @Override
    public void write(ModelState state) {
        state.put("shape", List.of(OptionType.word(gaussians.shape()))).put("weights", Matrix.of(weights));
        gaussians.write(state);
    }

    static GaussianEmissions read(ModelState state, int k) {
        Covariance shape = Hmm.ALGORITHM
                .defaults()
                .with(Hmm.COVARIANCE.name(), state.strings("shape", 1).get(0))
                .get(Hmm.COVARIANCE);
        double[][] weights = state.rows("weights", k, ModelState.ANY);
        return new GaussianEmissions(
                Gaussians.read(shape, state), Chances.checked(weights, k, weights[0].length, "weights"));
    }

    /** Returns the log of each component's weight times its density, at each step of a range. */
    private double[] joint(Sequences data, int from, int to) {
        double[] logWeights = Chances.logs(
                Arrays.stream(weights).flatMapToDouble(Arrays::stream).toArray());
        double[] joint = new double[(to - from) * logWeights.length];
        gaussians.logDensities(data.rows(), from, to, joint);
        for (int at = 0; at < joint.length; at += logWeights.length) {
            for (int c = 0; c < logWeights.length; c++) {
                joint[at + c] += logWeights[c];
            }
        }
        return joint;
    }

    private final class Densities implements Evidence {
        private final int k = weights.length;
        private final Sequences data;

        Densities(Sequences data) {
            this.data = data;
        }

        @Override
        public void logs(int from, int to, double[] into) {
            if (components() == 1) {
                gaussians.logDensities(data.rows(), from, to, into);
            } else {
                double[] joint = joint(data, from, to);
                for (int cell = 0; cell < (to - from) * k; cell++) {
                    into[cell] = Chances.logSum(joint, cell * components(), components());
                }
            }
            data.forEachGap(from, to, step -> Arrays.fill(into, (step - from) * k, (step - from + 1) * k, 0));
        }

        @Override
        public void shares(
                SequencePiece[] lanes, int from, int to, ChainKernels.Rows into, double[] scratch, double[] plain) {
            int cells = (to - from) * k;
            int[] starts = new int[lanes.length];
            for (int lane = 0; lane < lanes.length; lane++) {
                int rows = Math.max(0, Math.min(to, lanes[lane].rows()) - from);
                if (rows > 0) {
                    logs(lanes[lane].first() + from, lanes[lane].first() + from + rows, plain);
                }
                starts[lane] = lane * cells;
                System.arraycopy(plain, 0, scratch, starts[lane], rows * k);
                Arrays.fill(scratch, starts[lane] + rows * k, starts[lane] + cells, 0);
            }
            ChainKernels.interleave(scratch, starts, cells, into.evidence(), from * k * lanes.length);
            ChainKernels.CHAINS.toShares(into, from, to);
        }

        @Override
        public Sums sums() {
            return new Moments(data);
        }
    }

    private final class Moments implements Sums {
        private final transient Sequences data;
        private final GaussianSums sums = gaussians.sums();

        Moments(Sequences data) {
            this.data = data;
        }

        @Override
        public void add(int from, int to, double[] posteriors) {
            int k = weights.length;
            data.forEachGap(from, to, step -> Arrays.fill(posteriors, (step - from) * k, (step - from + 1) * k, 0));
            int each = components();
            double[] shares = each == 1 ? posteriors : joint(data, from, to);
            for (int cell = 0; each > 1 && cell < (to - from) * k; cell++) {
                Em.normalise(shares, cell * each, each);
                for (int c = cell * each; c < (cell + 1) * each; c++) {
                    shares[c] *= posteriors[cell];
                }
            }
            sums.add(data.rows(), from, to, shares);
        }

        @Override
        public void merge(Sums other) {
            sums.merge(((Moments) other).sums);
        }

        @Override
        public Emissions update(double smoothing, double[] ridge) {
            double[] masses = sums.masses();
            double[][] updated = new double[weights.length][];
            Arrays.setAll(
                    updated,
                    state -> Parameters.estimate(
                            Arrays.copyOfRange(masses, state * components(), (state + 1) * components()),
                            smoothing,
                            weights[state]));
            return new GaussianEmissions(sums.update(ridge), updated);
        }
    }
}
