package io.latent.kmeans;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.distance.internal.Points;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Finds the centres that Lloyd's iteration starts from. On small data they are the seeds. On large data most iterations
 * are spent where they are cheap: on samples of growing size and, if the rows are wide, on their leading principal
 * components.
 */
final class Start {
    private static final int SMALLEST_SAMPLE = 8192;
    private static final int SAMPLE_ROWS_PER_CENTRE = 48;
    private static final int GROWTH = 4;
    private static final int COMPONENTS = 64;
    private static final int COMPONENT_SAMPLE = 4096;
    private static final Stopping ROUGHLY = new Stopping(100, 1e-4);

    private final KMeans.Seeding seeding;
    private final boolean relocate;
    private final SplittableRandom random;
    private final Context context;

    Start(KMeans.Seeding seeding, boolean relocate, SplittableRandom random, Context context) {
        this.seeding = seeding;
        this.relocate = relocate;
        this.random = random;
        this.context = context;
    }

    /** Returns whether the start is only the seeds. */
    static boolean isOnAllRows(Problem problem, int k) {
        return problem.rows() < 2 * smallestSample(k) && !isWorthProjecting(problem, k);
    }

    private static long smallestSample(int k) {
        return Math.max(SMALLEST_SAMPLE, (long) SAMPLE_ROWS_PER_CENTRE * k);
    }

    private static boolean isWorthProjecting(Problem problem, int k) {
        return problem.points().source() instanceof DenseMatrix
                && problem.columns() >= 4 * COMPONENTS
                && problem.columns() <= COMPONENT_SAMPLE
                && k >= COMPONENTS / 2
                && problem.rows() >= 2 * COMPONENT_SAMPLE;
    }

    double[][] centres(Problem problem, int k) {
        if (isOnAllRows(problem, k)) {
            return seeds(problem, k);
        }
        if (isWorthProjecting(problem, k)) {
            return means(problem, fit(project(problem, COMPONENTS, random, context), k), context);
        }
        return fit(problem.sample((int) Math.max(smallestSample(k), problem.rows() / GROWTH), random, context), k)
                .centres();
    }

    /** Returns the centres of a fit on one small sample. */
    double[][] fromSmallSample(Problem problem, int k) {
        return fit(problem.sample((int) Math.min(problem.rows(), smallestSample(k)), random, context), k)
                .centres();
    }

    private double[][] seeds(Problem problem, int k) {
        return seeding == KMeans.Seeding.RANDOM
                ? Seeds.random(problem, k, random)
                : Seeds.plusPlus(problem, k, random, context);
    }

    private Clustering fit(Problem problem, int k) {
        Clustering clustering = Lloyd.run(problem, centres(problem, k), ROUGHLY, context.silent());
        double leastGain = isOnAllRows(problem, k) ? Relocation.ANY_GAIN : Relocation.FAULTS_ONLY;
        return relocate
                ? new Relocation(problem, leastGain, context.silent()).improve(clustering, ROUGHLY)
                : clustering;
    }

    /** Returns the means of the rows, grouped as a clustering of their projections groups them. */
    static double[][] means(Problem problem, Clustering rough, Context context) {
        // A cluster that came out empty keeps a placeholder, which Lloyd's iteration reseeds.
        double[][] placeholders = new double[rough.centres().length][];
        Arrays.fill(placeholders, problem.points().source().row(0));
        return ClusterSums.of(problem, problem.pack(placeholders), rough.labels(), context)
                .recentre(placeholders);
    }

    /** Returns the rows' scores on the leading principal components of a sample. */
    static Problem project(Problem problem, int components, SplittableRandom random, Context context) {
        Matrix data = problem.points().source();
        Matrix sample = data.select(Sampling.uniformly(data.rows(), COMPONENT_SAMPLE, random));
        PrincipalAxes axes = new PrincipalSolver(sample, random, context.silent()).roughly(components);
        return new Problem(Points.of(axes.projection().apply(data, context), context), problem.weights(), false);
    }
}
