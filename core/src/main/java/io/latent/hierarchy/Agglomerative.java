package io.latent.hierarchy;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.distance.Distance;
import io.latent.distance.Metric;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Agglomerative clustering: starts with each row alone, and merges the two nearest clusters until one is left. The tree
 * of merges is then cut, into k clusters or at a distance. If neither is given, the cut is where the next merge is the
 * most times higher than the last, among 2 to 32 clusters.
 *
 * <p>Time is at most quadratic in the rows. Single and Ward linkage need linear memory. Average and complete linkage hold
 * all distances, 4 bytes x rows^2, and are refused at once if that cannot fit. The seed plays no part.
 *
 * <p>The distance between clusters is the least, the greatest or the mean distance between their rows (Lance and
 * Williams, 1967), or goes by the rise in the sum of squares that a merge brings (Ward, 1963). Ward linkage takes only
 * the Euclidean and Mahalanobis metrics. A k above the number of rows is refused.
 */
public final class Agglomerative extends MatrixEstimator<AgglomerativeModel, Agglomerative> {
    /** The distance between two clusters. */
    public enum Linkage {
        /** That of their nearest rows. It follows any shape, and chains through noise. */
        SINGLE,
        /** That of their furthest rows. */
        COMPLETE,
        /** The mean over all pairs of their rows (UPGMA). */
        AVERAGE,
        /** The root of twice what merging them adds to the inertia. It needs the Euclidean or Mahalanobis distance. */
        WARD
    }

    static final Option<Linkage> LINKAGE = Option.choice("linkage", Linkage.WARD, "The distance between clusters");
    static final Option<Integer> K = Option.integer("k", 1, "Number of clusters; auto cuts at the widest gap");
    static final Option<Double> THRESHOLD = Option.nonNegative("threshold", "Cut at this distance, in place of -k");

    public static final Algorithm<Matrix, AgglomerativeModel> ALGORITHM = new Algorithm<>(
            "hclust",
            Matrix.class,
            List.of(LINKAGE, K, THRESHOLD, Geometry.METRIC, Geometry.POWER),
            options -> new Agglomerative(options, null),
            AgglomerativeModel::read);

    private static final int MOST_CHOSEN = 32;

    private final @Nullable Distance own;

    private Agglomerative(Options options, @Nullable Distance own) {
        super(options);
        this.own = own;
    }

    public static Agglomerative of(Linkage linkage) {
        return defaults().linkage(linkage);
    }

    /** Returns an estimator that merges by Ward linkage, and cuts at the widest gap. */
    public static Agglomerative defaults() {
        return new Agglomerative(ALGORITHM.defaults(), null);
    }

    /** Sets the distance between clusters. */
    public Agglomerative linkage(Linkage linkage) {
        return with(LINKAGE, linkage);
    }

    /** Cuts the tree into exactly this many clusters. */
    public Agglomerative k(int clusters) {
        return with(K, clusters);
    }

    /** Cuts the tree above every merge of this height or less. */
    public Agglomerative threshold(double height) {
        return with(THRESHOLD, height);
    }

    public Agglomerative metric(Metric metric) {
        return new Agglomerative(options(), null).with(Geometry.METRIC, metric);
    }

    /** Sets the power of {@link Metric#MINKOWSKI}. */
    public Agglomerative power(double power) {
        return with(Geometry.POWER, power);
    }

    /** Uses a distance of your own. A file cannot hold its code, so the model cannot be saved. */
    public Agglomerative distance(Distance distance) {
        return new Agglomerative(options(), distance);
    }

    @Override
    protected Fitted<AgglomerativeModel> train(Matrix data, Context context) {
        Optional<Integer> k = options().find(K);
        Optional<Double> threshold = options().find(THRESHOLD);
        if (k.isPresent() && threshold.isPresent()) {
            throw new InvalidInputException("k and threshold each say where to cut: give only one");
        }
        if (k.orElse(1) > data.rows()) {
            throw InvalidInputException.of(
                    "k is %d, and the data has only %s", k.orElseThrow(), Words.count(data.rows(), "row"));
        }
        Geometry geometry = Geometry.fit(options(), own, data);
        Matrix rows = geometry.map(data, context);
        DistinctRows distinct = DistinctRows.of(rows);
        Matrix kinds = distinct.firsts().length == rows.rows() ? rows : rows.select(distinct.firsts());
        Dendrogram tree = Dendrogram.of(distinct.expand(link(kinds, distinct.counts(), geometry, context)));
        List<String> notes = new ArrayList<>();
        int clusters = k.or(() -> threshold.map(tree::clustersAt)).orElseGet(() -> atWidestGap(tree, notes));
        if (clusters > tree.clustersAt(0)) {
            notes.add("Rows at no distance from each other are split among clusters: the data has only "
                    + Words.count(tree.clustersAt(0), "distinct row") + ".");
        }
        AgglomerativeModel model =
                new AgglomerativeModel(options(), FitReport.solved(notes), geometry, rows, tree, clusters);
        return new Fitted<>(model, () -> model.labelTable(model.labels()));
    }

    private Links link(Matrix rows, int[] sizes, Geometry geometry, Context context) {
        Linkage linkage = options().get(LINKAGE);
        if (linkage == Linkage.SINGLE) {
            return SpanningTree.of(rows, 1, geometry, context);
        }
        if (linkage != Linkage.WARD) {
            String job = OptionType.word(linkage) + " linkage of " + Words.count(rows.rows(), "row")
                    + ", unlike ward or single,";
            DistanceTable table = DistanceTable.of(rows, geometry, job, context);
            return ReciprocalMerging.run(
                    new TableClusters(table, sizes, linkage == Linkage.COMPLETE), rows.rows(), context);
        }
        if (!geometry.isEuclidean()) {
            throw InvalidInputException.of(
                    "ward linkage needs the euclidean or mahalanobis metric, not %s: try average linkage",
                    geometry.distance().name());
        }
        return ReciprocalMerging.run(new WardClusters(rows, sizes, context), rows.rows(), context);
    }

    private static int atWidestGap(Dendrogram tree, List<String> notes) {
        int best = 1;
        double widest = 1;
        // The first merges are of single rows, whose heights differ by chance.
        for (int k = 2; k <= Math.min(MOST_CHOSEN, (tree.rows() + 1) / 2); k++) {
            double ratio = tree.height(tree.rows() - k) / tree.height(tree.rows() - k - 1);
            if (ratio > widest) {
                widest = ratio;
                best = k;
            }
        }
        notes.add("Chose k = " + best + ", at the widest gap between merges.");
        return best;
    }

    @Override
    public Optional<String> beyondOptions() {
        return Optional.ofNullable(own).map(held -> "a distance of your own");
    }

    @Override
    protected Agglomerative copy(Options options) {
        return new Agglomerative(options, own);
    }
}
