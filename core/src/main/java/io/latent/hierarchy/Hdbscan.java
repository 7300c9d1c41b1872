package io.latent.hierarchy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.distance.Distance;
import io.latent.distance.Metric;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * HDBSCAN (Campello, Moulavi and Sander, 2013): finds dense clusters of any shape and of unlike densities, chooses their
 * number, and labels the rows between them as noise, -1.
 *
 * <p>A row's core distance is that to its min-samples-th nearest row, itself counted. Single linkage is run on distances
 * that are raised to both ends' core distances, and the clusters that last longest down that tree are kept. It is exact,
 * needs memory for min-samples neighbours a row, and takes quadratic time only in many dimensions. The seed plays no part.
 */
public final class Hdbscan extends MatrixEstimator<HdbscanModel, Hdbscan> {
    /** Which clusters of the tree are kept. */
    public enum Selection {
        /** The set with the greatest excess of mass: a cluster, unless its parts together are more stable. */
        STABLE,
        /** Those that split no further, which are more and smaller. */
        LEAVES
    }

    static final Option<Integer> MIN_CLUSTER_SIZE = Option.integer(
            "min-cluster-size", 2, "Fewest rows in a cluster; auto is half the root of the rows, and at least 5");
    static final Option<Integer> MIN_SAMPLES = Option.integer(
            "min-samples",
            1,
            "Rows over which density is judged: more gives more noise; auto is the cluster size, up to 100");
    static final Option<Selection> SELECTION = Option.choice("selection", Selection.STABLE, "Which clusters are kept");
    static final Option<Boolean> SINGLE_CLUSTER = Option.flag("single-cluster", "Allow all the rows to be one cluster");

    public static final Algorithm<Matrix, HdbscanModel> ALGORITHM = new Algorithm<>(
            "hdbscan",
            Matrix.class,
            List.of(MIN_CLUSTER_SIZE, MIN_SAMPLES, SELECTION, SINGLE_CLUSTER, Geometry.METRIC, Geometry.POWER),
            options -> new Hdbscan(options, null),
            HdbscanModel::read);

    private static final int LEAST_USUAL_SIZE = 5;
    private static final int MOST_USUAL_SAMPLES = 100;

    private final @Nullable Distance own;

    private Hdbscan(Options options, @Nullable Distance own) {
        super(options);
        this.own = own;
    }

    public static Hdbscan of(int minClusterSize) {
        return defaults().minClusterSize(minClusterSize);
    }

    /** Returns an estimator whose least cluster size is half the square root of the rows, and at least 5. */
    public static Hdbscan defaults() {
        return new Hdbscan(ALGORITHM.defaults(), null);
    }

    /** Sets the fewest rows in a cluster. */
    public Hdbscan minClusterSize(int minClusterSize) {
        return with(MIN_CLUSTER_SIZE, minClusterSize);
    }

    /** Sets the rows over which density is judged. */
    public Hdbscan minSamples(int rows) {
        return with(MIN_SAMPLES, rows);
    }

    public Hdbscan selection(Selection selection) {
        return with(SELECTION, selection);
    }

    /** Sets whether all the rows may be one cluster. If not, data that never splits is all noise. */
    public Hdbscan singleCluster(boolean allowed) {
        return with(SINGLE_CLUSTER, allowed);
    }

    /** Sets the distance, which must be a true metric. */
    public Hdbscan metric(Metric metric) {
        return new Hdbscan(options(), null).with(Geometry.METRIC, metric);
    }

    /** Sets the power of {@link Metric#MINKOWSKI}, which must be 1 or more. */
    public Hdbscan power(double power) {
        return with(Geometry.POWER, power);
    }

    /** Uses a metric of your own. A file cannot hold its code, so the model cannot be saved. */
    public Hdbscan distance(Distance distance) {
        return new Hdbscan(options(), distance);
    }

    @Override
    protected Fitted<HdbscanModel> train(Matrix data, Context context) {
        int size =
                options().find(MIN_CLUSTER_SIZE).orElse(Math.max(LEAST_USUAL_SIZE, (int) Math.sqrt(data.rows()) / 2));
        int samples = options().find(MIN_SAMPLES).orElse(Math.min(size, MOST_USUAL_SAMPLES));
        if (Math.max(size, samples) > data.rows()) {
            throw InvalidInputException.of(
                    "%s is %d, and the data has only %s",
                    size >= samples ? MIN_CLUSTER_SIZE : MIN_SAMPLES,
                    Math.max(size, samples),
                    Words.count(data.rows(), "row"));
        }
        Geometry geometry = Geometry.fit(options(), own, data);
        geometry.distance().requireMetric("hdbscan");
        Matrix rows = geometry.map(data, context);
        Dendrogram tree = Dendrogram.of(SpanningTree.of(rows, samples, geometry, context));
        HdbscanModel model = new HdbscanModel(options(), geometry, rows, tree, size, samples);
        return new Fitted<>(model, () -> model.labelTable(model.labels()));
    }

    @Override
    public Optional<String> beyondOptions() {
        return Optional.ofNullable(own).map(held -> "a distance of your own");
    }

    @Override
    protected Hdbscan copy(Options options) {
        return new Hdbscan(options, own);
    }
}
