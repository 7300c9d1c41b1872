package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.kernels.Tile;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A map that {@link Tsne} drew. A new row starts on whichever of its neighbours lies best among the others, and then
 * follows the same forces for a few steps. It lands near where a fit would have put it, not exactly there.
 */
public final class TsneModel extends MapModel {
    // A new row has no say in where its neighbours go, so it does best by a few close ones.
    private static final double PLACING_PERPLEXITY = 5;
    private static final int STEPS = 8;
    private static final double LONGEST_STEP = 0.25;

    private final double perplexity;
    private final double divergence;
    private final double normaliser;
    private final Supplier<MapTree> tree = Lazy.of(this::tree);

    TsneModel(
            Options options,
            FitReport report,
            Atlas atlas,
            DenseMatrix map,
            double perplexity,
            double divergence,
            double normaliser) {
        super(options, report, atlas, map);
        this.perplexity = perplexity;
        this.divergence = divergence;
        this.normaliser = normaliser;
    }

    /** Returns KL(P || Q) of the finished map, in nats and with no exaggeration. */
    public double klDivergence() {
        return divergence;
    }

    private MapTree tree() {
        Tile positions = Tile.zeros(map().rows(), dimensions());
        Frame.around(new double[dimensions()], 1).pack(map(), 0, positions);
        return new MapTree(positions.data(), dimensions(), Context.defaults().threads(1));
    }

    @Override
    int neighborsForPlacing() {
        return (int) (3 * Math.min(perplexity, PLACING_PERPLEXITY));
    }

    @Override
    Placer placer(Matrix rows) {
        Tsne.Kernel kernel = options().get(Tsne.KERNEL);
        Repulsion repulsion =
                new Repulsion(tree.get(), kernel, options().get(Tsne.ANGLE).floatValue());
        return (row, neighbors, distances) -> {
            float[] weights = new float[neighbors.length];
            Perplexity.calibrate(distances, Math.min(perplexity, PLACING_PERPLEXITY), weights, 0);
            double[][] anchors = new double[neighbors.length][];
            Arrays.setAll(anchors, j -> map().row(neighbors[j]));
            return settle(bestOf(anchors, weights, kernel), anchors, weights, kernel, repulsion);
        };
    }

    /** Their mean could fall in the gap between two clusters, where no neighbour is. */
    private static double[] bestOf(double[][] anchors, float[] weights, Tsne.Kernel kernel) {
        double[] support = new double[anchors.length];
        for (int i = 0; i < anchors.length; i++) {
            for (int j = 0; j < anchors.length; j++) {
                support[i] += weights[j] * Math.sqrt(kernel.push(Doubles.squaredDistance(anchors[i], anchors[j])));
            }
        }
        return anchors[Doubles.argMax(support)].clone();
    }

    private double[] settle(
            double[] point, double[][] anchors, float[] weights, Tsne.Kernel kernel, Repulsion repulsion) {
        for (int step = 0; step < STEPS; step++) {
            double[] push = step == 0 ? repulsion.onNew(point, 1) : repulsion.onNearby(point);
            double[] move = Doubles.scaled(map().rows() / normaliser, Arrays.copyOf(push, point.length));
            double stiffness = 0;
            for (int j = 0; j < anchors.length; j++) {
                double strength = weights[j] * kernel.pull(Doubles.squaredDistance(point, anchors[j]));
                stiffness += strength;
                for (int axis = 0; axis < point.length; axis++) {
                    move[axis] += strength * (anchors[j][axis] - point[axis]);
                }
            }
            // Dividing by the stiffness goes straight to where these springs would balance.
            Doubles.addScaled(1 / Math.max(stiffness, Math.sqrt(Doubles.dot(move, move)) / LONGEST_STEP), move, point);
        }
        return point;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("dimensions", dimensions());
        figures.put("perplexity", perplexity);
        figures.put("kl_divergence", divergence);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        super.write(state);
        state.put("perplexity", perplexity).put("kl-divergence", divergence).put("normaliser", normaliser);
    }

    static TsneModel read(Options options, ModelState state) {
        Atlas atlas = Atlas.read(options, state);
        state.require(
                state.number("perplexity") >= 1 && state.number("normaliser") > 0,
                "its perplexity or normaliser is too small");
        return new TsneModel(
                options,
                state.report(),
                atlas,
                readMap(state, atlas, options.get(Tsne.DIMENSIONS)),
                state.number("perplexity"),
                state.number("kl-divergence"),
                state.number("normaliser"));
    }
}
