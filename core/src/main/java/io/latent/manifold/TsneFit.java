package io.latent.manifold;

import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Words;
import io.latent.kernels.ForceKernels;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One fit of {@link Tsne}: affinities, a start, an exaggerated descent and a plain one. */
final class TsneFit {
    private static final int MOST_EXACT_ROWS = 400;
    private static final int MOST_EARLY_ITERATIONS = 250;
    private static final int NEIGHBORS_PER_PERPLEXITY = 3;
    // As a share of the map's size. It parts rows that coincide, and axes that have come to be the same.
    private static final double JITTER = 0.01;
    // A step is short while the momentum builds, so only a run of short ones means rest.
    private static final int CALM_ITERATIONS = 30;

    private final Atlas atlas;
    private final Options options;
    private final Context context;
    private final SplittableRandom random;
    private final int rows;
    private final int dimensions;
    private final boolean exact;
    private final List<String> notes = new ArrayList<>();

    TsneFit(Matrix data, Options options, Context context) {
        this.options = options;
        this.context = context;
        random = options.random();
        rows = data.rows();
        dimensions = options.get(Tsne.DIMENSIONS);
        atlas = Atlas.of(data, dimensions, options, context);
        Tsne.Solver solver = options.get(Tsne.SOLVER);
        exact = solver == Tsne.Solver.EXACT || (solver == Tsne.Solver.AUTO && rows <= MOST_EXACT_ROWS);
    }

    TsneModel run() {
        double perplexity = perplexity();
        Affinities affinities = affinities(perplexity);
        float[] positions = start(affinities);
        Tsne.Kernel kernel = options.get(Tsne.KERNEL);
        float angle = exact ? 0 : options.get(Tsne.ANGLE).floatValue();
        MapDescent descent = new MapDescent(affinities, positions, dimensions, kernel, angle, context);
        FitReport.Stop stop = descend(descent, positions);
        double z = descent.normaliser();
        FloatMatrix map = FloatMatrix.zeros(rows, dimensions);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(
                    positions, affinities.place(row) * dimensions, map.block(row), map.offset(row), dimensions);
        }
        double divergence = affinities.divergence(positions, dimensions, kernel, z, context);
        return new TsneModel(
                options,
                new FitReport("movement", descent.movements(), stop, notes),
                atlas,
                map,
                perplexity,
                divergence,
                z);
    }

    private double perplexity() {
        double most = Math.max(1, (rows - 1.0) / NEIGHBORS_PER_PERPLEXITY);
        if (options.get(Tsne.PERPLEXITY) <= most) {
            return options.get(Tsne.PERPLEXITY);
        }
        notes.add("Lowered the perplexity to " + Words.number(most, 3) + ", the most that " + Words.count(rows, "row")
                + " can support.");
        return most;
    }

    private Affinities affinities(double perplexity) {
        int k = exact ? rows - 1 : (int) Math.min(rows - 1, Math.ceil(NEIGHBORS_PER_PERPLEXITY * perplexity));
        String job = "t-SNE with " + Words.count(k, "neighbour") + " for each of " + Words.count(rows, "row");
        Memory.require(26.0 * rows * k, job);
        if ((2.0 * k + ForceKernels.RUN) * rows > Integer.MAX_VALUE) {
            throw InvalidInputException.of("%s has more than 2^31 links: lower the perplexity, or map a sample", job);
        }
        return new Affinities(atlas.graph(k, context), perplexity, context);
    }

    private float[] start(Affinities affinities) {
        float[] positions = new float[rows * dimensions];
        if (options.get(Tsne.SEEDING) == Tsne.Seeding.PCA) {
            int count = Math.min(dimensions, atlas.rows().columns());
            PrincipalAxes axes = new PrincipalSolver(atlas.rows(), random, context.silent()).roughly(count);
            Matrix scores = axes.projection().apply(atlas.rows(), context);
            double scale = axes.variances()[0] == 0 ? 0 : MapDescent.START_SIZE / Math.sqrt(axes.variances()[0]);
            for (int row = 0; row < rows; row++) {
                for (int axis = 0; axis < count; axis++) {
                    positions[affinities.place(row) * dimensions + axis] = (float) (scale * scores.get(row, axis));
                }
            }
        }
        jitter(positions, MapDescent.START_SIZE * (options.get(Tsne.SEEDING) == Tsne.Seeding.PCA ? JITTER : 1));
        return positions;
    }

    private void jitter(float[] positions, double size) {
        for (int i = 0; i < positions.length; i++) {
            positions[i] += (float) (size * random.nextGaussian());
        }
    }

    private FitReport.Stop descend(MapDescent descent, float[] positions) {
        int most = options.get(Tsne.MAX_ITERATIONS);
        int early = Math.min(MOST_EARLY_ITERATIONS, most / 3);
        for (int iteration = 0; iteration < early; iteration++) {
            descent.step(options.get(Tsne.EXAGGERATION));
            context.progress("t-SNE", iteration + 1, most);
        }
        jitter(positions, MapDescent.START_SIZE * JITTER);
        descent.rest();
        for (int iteration = early, calm = 0; iteration < most; iteration++) {
            calm = descent.step(1) < options.get(Tsne.TOLERANCE) ? calm + 1 : 0;
            context.progress("t-SNE", iteration + 1, most);
            if (calm == CALM_ITERATIONS) {
                return FitReport.Stop.CONVERGED;
            }
        }
        return FitReport.Stop.ITERATION_LIMIT;
    }
}
