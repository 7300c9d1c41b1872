package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.distance.Metric;
import io.latent.linalg.internal.EigenSolver;
import io.latent.linalg.internal.Spectrum;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.search.NeighborGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Locally linear embedding (Roweis and Saul, 2000): finds the weights W that best rebuild each row from its neighbours,
 * and then the coordinates, of variance 1, that the same weights rebuild best.
 *
 * <p>Those are the lowest eigenvectors of {@code M = (I - W)'(I - W)}, after the constant one. Their eigenvalues are
 * far too small and close for iteration on M, so it is factored in double, and Lanczos runs on its inverse. That is
 * quick for rows that lie on a sheet, and nears cubic time for rows that fill many dimensions. A graph that falls into
 * pieces is joined by its shortest links, with a note. There must be more neighbours than dimensions.
 */
public final class Lle extends MatrixEstimator<LleModel, Lle> {
    static final Option<Integer> NEIGHBORS =
            Option.integer("neighbors", 2, "Neighbours of each row").byDefault(12);
    static final Option<Double> RIDGE = Option.positive(
                    "ridge", "Ridge on each row's weights, as a share of its neighbours' squared distances")
            .byDefault(1e-3);

    public static final Algorithm<Matrix, LleModel> ALGORITHM = new Algorithm<>(
            "lle", Matrix.class, List.of(NEIGHBORS, Atlas.DIMENSIONS, RIDGE, Atlas.METRIC), Lle::new, LleModel::read);

    private static final double TOLERANCE = 1e-5;

    private Lle(Options options) {
        super(options);
    }

    /** Returns an estimator of flat maps, on 12 neighbours. */
    public static Lle defaults() {
        return new Lle(ALGORITHM.defaults());
    }

    public Lle neighbors(int count) {
        return with(NEIGHBORS, count);
    }

    public Lle dimensions(int count) {
        return with(Atlas.DIMENSIONS, count);
    }

    public Lle ridge(double share) {
        return with(RIDGE, share);
    }

    public Lle metric(Metric metric) {
        return with(Atlas.METRIC, metric);
    }

    @Override
    protected Fitted<LleModel> train(Matrix data, Context context) {
        int dimensions = options().get(Atlas.DIMENSIONS);
        if (options().get(NEIGHBORS) <= dimensions) {
            throw InvalidInputException.of(
                    "neighbors must be more than the %d dimensions, not %d",
                    dimensions, options().get(NEIGHBORS));
        }
        Atlas atlas = Atlas.of(data, dimensions, options(), context);
        List<String> notes = new ArrayList<>();
        NeighborGraph graph = atlas.graph(atlas.atMostOthers(options().get(NEIGHBORS), notes), context);
        List<Bridges.Bridge> bridges = Bridges.of(graph, atlas, context);
        notes.addAll(Bridges.notes(bridges, "The map mostly tells the pieces apart."));
        LocalWeights weights = new LocalWeights(atlas, neighborhoods(graph, bridges), context);
        Spectrum found = EigenSolver.lanczos(EigenSolver.Kind.GRAM, TOLERANCE)
                .solve(weights.inverseCost(context), dimensions, options().random(), context);
        DenseMatrix map = DoubleMatrix.zeros(data.rows(), dimensions);
        double[][] axes = found.signedVectors();
        double error = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            error += weights.cost(axes[axis]);
            for (int row = 0; row < data.rows(); row++) {
                map.set(row, axis, Math.sqrt(data.rows()) * axes[axis][row]);
            }
        }
        return MapModel.fitted(new LleModel(options(), found.report(notes), atlas, map, error));
    }

    private static int[][] neighborhoods(NeighborGraph graph, List<Bridges.Bridge> bridges) {
        int[][] neighborhoods = new int[graph.rows()][];
        Arrays.setAll(neighborhoods, graph::neighbors);
        for (Bridges.Bridge bridge : bridges) {
            neighborhoods[bridge.from()] = with(neighborhoods[bridge.from()], bridge.to());
            neighborhoods[bridge.to()] = with(neighborhoods[bridge.to()], bridge.from());
        }
        return neighborhoods;
    }

    static int[] with(int[] rows, int more) {
        int[] longer = Arrays.copyOf(rows, rows.length + 1);
        longer[rows.length] = more;
        return longer;
    }

    @Override
    protected Lle copy(Options options) {
        return new Lle(options);
    }
}
