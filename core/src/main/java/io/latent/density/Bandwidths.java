package io.latent.density;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.density.internal.ColumnSpreads;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a bandwidth for each column, in proportion to its spread. Each is for the Gaussian kernel. */
final class Bandwidths {
    private static final int HELD_OUT = 2000;
    private static final int MOST_SUMMED = 50_000;
    // Cross-validation looks from this many doublings under Silverman's rule to this many over it.
    private static final int NARROWEST = -6;
    private static final int WIDEST = 3;
    private static final double FINEST_STEP = 0.25;

    private final Matrix data;
    private final List<String> notes;
    private final ColumnSpreads spreads;

    Bandwidths(Matrix data, List<String> notes, Context context) {
        this.data = data;
        this.notes = notes;
        spreads = ColumnSpreads.of(SlicedMatrix.of(data, context), MOST_SUMMED, context);
        long constant = Arrays.stream(spreads.deviations())
                .filter(deviation -> deviation == 0)
                .count();
        if (constant == data.columns()) {
            throw new InvalidInputException(
                    "every row is the same, so the data suggests no bandwidth: give one as a number");
        }
        if (constant > 0) {
            notes.add("Gave " + Words.count(constant, "constant column") + " the typical bandwidth of the others.");
        }
    }

    /** Scott's rule (1992): the sample deviation times n^(-1 / (d + 4)). */
    double[] scott() {
        return forEachColumn(shrinkage(data.rows()), false);
    }

    /** Silverman's rule (1986), which in one dimension is 0.9 min(deviation, IQR / 1.349) n^(-1/5). */
    double[] silverman() {
        int columns = data.columns();
        double forNormalData = Math.pow(4.0 / (columns + 2), 1.0 / (columns + 4));
        return forEachColumn(0.9 / Math.pow(4.0 / 3, 0.2) * forNormalData * shrinkage(data.rows()), true);
    }

    private double shrinkage(double rows) {
        return Math.pow(rows, -1.0 / (data.columns() + 4));
    }

    private double[] forEachColumn(double factor, boolean robust) {
        double correction = Math.sqrt(data.rows() / (data.rows() - 1.0));
        double fallback = spreads.fallback();
        double[] bandwidths = new double[data.columns()];
        Arrays.setAll(bandwidths, column -> {
            double deviation = correction * spreads.deviations()[column];
            double quartiles = robust ? spreads.robust()[column] : 0;
            return factor * (deviation == 0 ? fallback : quartiles > 0 ? Math.min(deviation, quartiles) : deviation);
        });
        return bandwidths;
    }

    /** Returns the multiple of Silverman's rule under which each row is likeliest when it is left out (Duin, 1976). */
    double[] crossValidated(SplittableRandom random, Context context) {
        Matrix summed = data.select(Sampling.uniformly(data.rows(), MOST_SUMMED, random));
        int[] heldOut = Sampling.uniformly(summed.rows(), HELD_OUT, random);
        Matrix queries = summed.select(heldOut);
        double[] rule = silverman();
        Map<Double, Double> known = new HashMap<>();
        Function<Double, Double> likelihood = doublings -> known.computeIfAbsent(doublings, untried -> {
            double[] bandwidths = Doubles.scaled(Math.pow(2, untried), rule);
            return Doubles.sum(new KernelSums(summed, Kernel.GAUSSIAN, bandwidths, 1e-4, context)
                    .logDensities(queries, heldOut, context));
        });
        Comparator<Double> byLikelihood = Comparator.comparing(likelihood);
        double best = IntStream.rangeClosed(NARROWEST, WIDEST)
                .asDoubleStream()
                .boxed()
                .max(byLikelihood)
                .orElseThrow();
        if (best == NARROWEST) {
            notes.add(
                    "Cross-validation favours ever narrower kernels, as it does when values repeat, so Silverman's rule is used.");
            return rule;
        }
        for (double step = 0.5; step >= FINEST_STEP; step /= 2) {
            best = Stream.of(best, best - step, best + step).max(byLikelihood).orElseThrow();
        }
        // The top of the parabola through the best and its two neighbours.
        double rise = likelihood.apply(best) - likelihood.apply(best - FINEST_STEP);
        double fall = likelihood.apply(best) - likelihood.apply(best + FINEST_STEP);
        best += rise > 0 && fall > 0 ? FINEST_STEP / 2 * (rise - fall) / (rise + fall) : 0;
        return Doubles.scaled(Math.pow(2, best) * shrinkage((double) data.rows() / summed.rows()), rule);
    }
}
