package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.linalg.internal.EigenSolver;
import io.latent.linalg.internal.Spectrum;
import io.latent.linalg.internal.SymmetricOperator;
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
import java.util.SplittableRandom;

/**
 * Isomap (Tenenbaum, de Silva and Langford, 2000): a map whose straight distances match the shortest paths through the
 * neighbour graph, by classical scaling. It unrolls a sheet that is bent but not stretched.
 *
 * <p>Paths are found only from the landmarks, and each row is placed by its paths to those (de Silva and Tenenbaum,
 * 2004). That takes landmarks x rows of memory, and is exact when every row is a landmark. A graph that falls into pieces
 * is joined by its shortest links, with a note.
 *
 * <p>The paths cost one run of Dijkstra's method from each landmark. There must be more landmarks than dimensions.
 */
public final class Isomap extends MatrixEstimator<IsomapModel, Isomap> {
    static final Option<Integer> NEIGHBORS =
            Option.integer("neighbors", 1, "Neighbours of each row").byDefault(10);
    static final Option<Integer> LANDMARKS = Option.integer(
                    "landmarks", 3, "Rows that paths are measured from; all, if there are no more")
            .byDefault(1000);

    public static final Algorithm<Matrix, IsomapModel> ALGORITHM = new Algorithm<>(
            "isomap",
            Matrix.class,
            List.of(NEIGHBORS, Atlas.DIMENSIONS, LANDMARKS, Atlas.METRIC),
            Isomap::new,
            IsomapModel::read);

    private static final double TOLERANCE = 1e-6;

    private Isomap(Options options) {
        super(options);
    }

    /** Returns an estimator of flat maps, on 10 neighbours. */
    public static Isomap defaults() {
        return new Isomap(ALGORITHM.defaults());
    }

    public Isomap neighbors(int count) {
        return with(NEIGHBORS, count);
    }

    public Isomap dimensions(int count) {
        return with(Atlas.DIMENSIONS, count);
    }

    public Isomap landmarks(int count) {
        return with(LANDMARKS, count);
    }

    public Isomap metric(Metric metric) {
        return with(Atlas.METRIC, metric);
    }

    @Override
    protected Fitted<IsomapModel> train(Matrix data, Context context) {
        int dimensions = options().get(Atlas.DIMENSIONS);
        Atlas atlas = Atlas.of(data, dimensions, options(), context);
        SplittableRandom random = options().random();
        int[] landmarks = Sampling.uniformly(data.rows(), options().get(LANDMARKS), random);
        requireRoom(landmarks.length, data.rows(), dimensions);
        List<String> notes = new ArrayList<>();
        NeighborGraph graph = atlas.graph(atlas.atMostOthers(options().get(NEIGHBORS), notes), context);
        List<Bridges.Bridge> bridges = Bridges.of(graph, atlas, context);
        notes.addAll(Bridges.notes(bridges, "Distances between pieces are rough."));
        Geodesics geodesics = new Geodesics(graph, bridges);
        FloatMatrix paths = geodesics.from(landmarks, context);
        double[] meanSquares = new double[landmarks.length];
        SymmetricOperator products = SymmetricOperator.of(innerProducts(paths, landmarks, meanSquares), context);
        Spectrum found =
                EigenSolver.lanczos(EigenSolver.Kind.BY_VALUE, TOLERANCE).solve(products, dimensions, random, context);
        long spanned = Arrays.stream(found.values()).filter(value -> value > 0).count();
        if (spanned < dimensions) {
            notes.add("The paths span only " + Words.count(spanned, "dimension") + ", so the other coordinates are 0.");
        }
        if (landmarks.length < data.rows()) {
            notes.add("Measured paths from " + Words.count(landmarks.length, "landmark") + ", drawn at random.");
        }
        Triangulation triangulation = Triangulation.of(found, paths, meanSquares, geodesics.unit());
        DenseMatrix map = triangulation.placeAll(context);
        return MapModel.fitted(new IsomapModel(
                options(),
                found.report(notes),
                atlas,
                map,
                triangulation,
                triangulation.residualVariance(map, landmarks)));
    }

    private static void requireRoom(int landmarks, int rows, int dimensions) {
        if (landmarks <= dimensions) {
            throw InvalidInputException.of(
                    "landmarks must be more than the %d dimensions, not %d", dimensions, landmarks);
        }
        Memory.require(
                4.0 * landmarks * ((double) rows + landmarks),
                "Isomap of " + Words.count(rows, "row") + " from " + Words.count(landmarks, "landmark"));
    }

    /** Returns the landmarks' squared distances, centred both ways and times -1/2, and writes each row's mean. */
    private static FloatMatrix innerProducts(FloatMatrix paths, int[] landmarks, double[] means) {
        int count = landmarks.length;
        double[] row = new double[count];
        for (int i = 0; i < count; i++) {
            means[i] = Doubles.sum(squares(paths, i, landmarks, row)) / count;
        }
        double mean = Doubles.sum(means) / count;
        FloatMatrix products = FloatMatrix.zeros(count, count);
        for (int i = 0; i < count; i++) {
            squares(paths, i, landmarks, row);
            for (int j = 0; j < count; j++) {
                row[j] = (means[i] + means[j] - mean - row[j]) / 2;
            }
            products.setRow(i, row);
        }
        return products;
    }

    private static double[] squares(FloatMatrix paths, int from, int[] landmarks, double[] into) {
        for (int j = 0; j < into.length; j++) {
            into[j] = Doubles.square(paths.get(from, landmarks[j]));
        }
        return into;
    }

    @Override
    protected Isomap copy(Options options) {
        return new Isomap(options);
    }
}
