package io.latent.manifold;

import io.latent.data.internal.Doubles;
import io.latent.model.FitFailedException;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gradient descent on KL(P || Q), with momentum and a gain for each coordinate (Jacobs, 1988). The learning rate is the
 * number of rows over the exaggeration (Belkina and others, 2019).
 */
final class MapDescent {
    /** The standard deviation of the map at the start. */
    static final float START_SIZE = 1e-4f;

    private static final float MOMENTUM = 0.8f;
    private static final float LEAST_GAIN = 0.01f;

    private static final int BLOCK = 4096;
    private static final int MOST_ROWS_SUMMED_EXACTLY = 20_000;
    private static final float FINE_ANGLE = 0.1f;

    private final Affinities affinities;
    private final Tsne.Kernel kernel;
    private final int dimensions;
    private final float angle;
    private final Context context;
    private final float[] positions;
    private final float[] velocities;
    private final float[] gains;
    private final float[] pulls;
    private final float[] pushes;
    private final MapTree tree;
    private final List<Double> movements = new ArrayList<>();

    /** Takes over the starting positions, in the affinities' numbering. */
    MapDescent(
            Affinities affinities,
            float[] positions,
            int dimensions,
            Tsne.Kernel kernel,
            float angle,
            Context context) {
        this.affinities = affinities;
        this.positions = positions;
        this.dimensions = dimensions;
        this.kernel = kernel;
        this.angle = angle;
        this.context = context;
        velocities = new float[positions.length];
        gains = new float[positions.length];
        pulls = new float[positions.length];
        pushes = new float[positions.length];
        tree = new MapTree(positions, dimensions, context);
        rest();
    }

    /** Forgets the momentum and the gains, which suit only the forces that they were learnt on. */
    void rest() {
        Arrays.fill(velocities, 0);
        Arrays.fill(gains, 1);
    }

    /** Moves every point once, and returns the size of the move as a share of the map's. */
    double step(double exaggeration) {
        tree.update(positions, context);
        double z = Repulsion.onAll(tree, kernel, angle, pushes, context);
        affinities.pull(positions, dimensions, kernel, pulls, context);
        float rate = (float) (kernel.stride() * tree.size() / exaggeration);
        double[] moves = new double[tree.size() / BLOCK + 1];
        Blocks.of(tree.size(), BLOCK)
                .forEach(
                        context,
                        (from, to) -> moves[from / BLOCK] =
                                move(from * dimensions, to * dimensions, (float) exaggeration, (float) (1 / z), rate));
        double squares = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            squares += centre(axis);
        }
        movements.add(Math.sqrt(Doubles.sum(moves) / squares));
        if (!Double.isFinite(squares)) {
            throw new FitFailedException("t-SNE diverged at iteration " + movements.size());
        }
        return movements.get(movements.size() - 1);
    }

    private double move(int from, int to, float exaggeration, float inverseZ, float rate) {
        float longest = (float) (5 * kernel.stride());
        double squares = 0;
        for (int i = from; i < to; i++) {
            float gradient = exaggeration * pulls[i] - inverseZ * pushes[i];
            // 1 while the point keeps going downhill: a number and not a branch, which would be mispredicted.
            float steady = (float) (Float.floatToRawIntBits(gradient * velocities[i]) >>> 31);
            gains[i] = steady * (gains[i] + 0.2f) + (1 - steady) * (0.8f * gains[i] + LEAST_GAIN);
            float velocity = MOMENTUM * velocities[i] - rate * gains[i] * gradient;
            velocities[i] = Math.abs(velocity) > longest ? Math.copySign(longest, velocity) : velocity;
            positions[i] += velocities[i];
            squares += velocities[i] * velocities[i];
        }
        return squares;
    }

    /**
     * Centres an axis, and returns its sum of squares. Exaggeration would shrink data that has no clusters until float32
     * held nothing of it, so the axis is never left smaller than it started.
     */
    private double centre(int axis) {
        double sum = 0;
        double squares = 0;
        for (int i = axis; i < positions.length; i += dimensions) {
            sum += positions[i];
            squares += (double) positions[i] * positions[i];
        }
        float mean = (float) (sum / tree.size());
        double spread = Math.max(squares - sum * sum / tree.size(), 1e-30);
        float scale = (float) Math.max(1, START_SIZE / Math.sqrt(spread / tree.size()));
        for (int i = axis; i < positions.length; i += dimensions) {
            positions[i] = (positions[i] - mean) * scale;
            velocities[i] *= scale;
        }
        return spread * scale * scale;
    }

    List<Double> movements() {
        return movements;
    }

    /** Returns Z for the map as it stands: exactly, or for a large map with far finer cells than the descent used. */
    double normaliser() {
        tree.update(positions, context);
        boolean exact = angle == 0 || tree.size() <= MOST_ROWS_SUMMED_EXACTLY;
        return Repulsion.onAll(tree, kernel, exact ? 0 : Math.min(angle, FINE_ANGLE), pushes, context);
    }
}
