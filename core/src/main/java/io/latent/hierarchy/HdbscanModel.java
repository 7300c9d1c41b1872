package io.latent.hierarchy;

import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Scorer;
import io.latent.parallel.Context;
import io.latent.search.KeptRows;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The clusters that {@link Hdbscan} found, with -1 for noise. A row's score is the strength of its membership: 1 in its
 * cluster's densest part, less towards the edge, and 0 for noise.
 *
 * <p>A new row joins the cluster of its nearest fitted row if the data is denser where it lies than where that cluster
 * split from the rest, and is noise otherwise. So the model keeps the fitted rows.
 */
public final class HdbscanModel extends MatrixModel implements Predictor, Scorer {
    private final Geometry geometry;
    private final KeptRows kept;
    private final Dendrogram tree;
    private final int minClusterSize;
    private final int minSamples;
    private final CondensedTree.Membership membership;

    HdbscanModel(Options options, Geometry geometry, Matrix rows, Dendrogram tree, int size, int samples) {
        this(
                options,
                geometry,
                rows,
                tree,
                size,
                samples,
                new CondensedTree(tree, size)
                        .select(options.get(Hdbscan.SELECTION), options.get(Hdbscan.SINGLE_CLUSTER)));
    }

    private HdbscanModel(
            Options options,
            Geometry geometry,
            Matrix rows,
            Dendrogram tree,
            int size,
            int samples,
            CondensedTree.Membership membership) {
        super(
                options,
                FitReport.solved(
                        clustersIn(membership) > 0
                                ? List.of()
                                : List.of(
                                        "The rows never split into two dense groups, so all are noise: lower min-cluster-size, or allow single-cluster.")));
        this.geometry = geometry;
        kept = new KeptRows(rows);
        this.tree = tree;
        this.membership = membership;
        minClusterSize = size;
        minSamples = samples;
    }

    private static int clustersIn(CondensedTree.Membership membership) {
        return Arrays.stream(membership.labels()).max().orElseThrow() + 1;
    }

    /** Returns the number of clusters, which may be 0. */
    public int k() {
        return clustersIn(membership);
    }

    /** Returns the cluster of each fitted row. */
    public int[] labels() {
        return membership.labels().clone();
    }

    /** Returns the strength of each fitted row's membership. */
    public double[] strengths() {
        return membership.strengths().clone();
    }

    /** Returns the single-linkage tree of the distances that were raised to the core distances. */
    public Dendrogram dendrogram() {
        return tree;
    }

    @Override
    public int columns() {
        return geometry.columnsBehind(kept.rows());
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        Geometry.Nearest nearest = nearest(data, context);
        return IntStream.range(0, data.rows())
                .map(row -> strength(nearest, row) > 0 ? membership.labels()[nearest.rows()[row]] : CondensedTree.NOISE)
                .toArray();
    }

    @Override
    public double[] score(Matrix data, Context context) {
        Geometry.Nearest nearest = nearest(data, context);
        return IntStream.range(0, data.rows())
                .mapToDouble(row -> strength(nearest, row))
                .toArray();
    }

    private Geometry.Nearest nearest(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        return geometry.nearest(geometry.map(data, context), kept, minSamples, context);
    }

    private double strength(Geometry.Nearest nearest, int row) {
        int fitted = nearest.rows()[row];
        double strength = membership.strengths()[fitted];
        if (strength == 0 || nearest.distances()[row] == 0) {
            return strength;
        }
        double density = 1 / nearest.reaches()[row];
        return density > membership.births()[fitted]
                ? Math.min(strength, density / membership.peaks()[fitted])
                : 0;
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.SCORE ? "strength" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("sizes", AgglomerativeModel.sizes(membership.labels(), k()));
        figures.put(
                "noise",
                Arrays.stream(membership.labels()).filter(label -> label < 0).count());
        figures.put("min_cluster_size", minClusterSize);
        figures.put("min_samples", minSamples);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        geometry.write(state, kept.rows());
        tree.write(state);
        state.put("size-and-samples", new int[] {minClusterSize, minSamples});
    }

    static HdbscanModel read(Options options, ModelState state) {
        Matrix rows = Geometry.readRows(state);
        int[] counts = state.indices("size-and-samples", 2, rows.rows() + 1);
        state.require(counts[0] >= 2 && counts[1] >= 1, "'size-and-samples' is out of range");
        return new HdbscanModel(
                options,
                Geometry.read(options, state, rows.columns()),
                rows,
                Dendrogram.read(state, rows.rows()),
                counts[0],
                counts[1]);
    }
}
