package io.latent.hierarchy;

import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Option;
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

/**
 * A {@link Dendrogram} and one cut of it. A new row goes to the cluster of its nearest fitted row, and its score is the
 * distance to that row, so the model keeps the fitted rows.
 */
public final class AgglomerativeModel extends MatrixModel implements Predictor, Scorer {
    private final Geometry geometry;
    private final KeptRows kept;
    private final Dendrogram tree;
    private final int k;
    private final int[] labels;

    AgglomerativeModel(Options options, FitReport report, Geometry geometry, Matrix rows, Dendrogram tree, int k) {
        super(options, report);
        this.geometry = geometry;
        kept = new KeptRows(rows);
        this.tree = tree;
        this.k = k;
        labels = tree.cut(k);
    }

    public Dendrogram dendrogram() {
        return tree;
    }

    public int k() {
        return k;
    }

    /** Returns the cluster of each fitted row. */
    public int[] labels() {
        return labels.clone();
    }

    /** Returns the same tree, cut into another number of clusters. */
    public AgglomerativeModel cut(int clusters) {
        Options options =
                options().with(Agglomerative.THRESHOLD.name(), Option.AUTO).with(Agglomerative.K, clusters);
        return new AgglomerativeModel(options, FitReport.solved(List.of()), geometry, kept.rows(), tree, clusters);
    }

    /** Returns the same tree, cut above every merge of this height or less. */
    public AgglomerativeModel cutAt(double height) {
        return cut(tree.clustersAt(height));
    }

    @Override
    public int columns() {
        return geometry.columnsBehind(kept.rows());
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        return Arrays.stream(nearest(data, context).rows())
                .map(row -> labels[row])
                .toArray();
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return nearest(data, context).distances();
    }

    private Geometry.Nearest nearest(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        return geometry.nearest(geometry.map(data, context), kept, 1, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k);
        figures.put("sizes", sizes(labels, k));
        if (k < tree.rows()) {
            figures.put("last_merge", tree.height(tree.rows() - k - 1));
        }
        if (k > 1) {
            figures.put("next_merge", tree.height(tree.rows() - k));
        }
        return figures;
    }

    /** Returns how many rows have each label from 0. */
    static List<Integer> sizes(int[] labels, int k) {
        int[] sizes = new int[k];
        Arrays.stream(labels).filter(label -> label >= 0).forEach(label -> sizes[label]++);
        return Arrays.stream(sizes).boxed().toList();
    }

    @Override
    protected void write(ModelState state) {
        geometry.write(state, kept.rows());
        tree.write(state);
        state.put("k", new int[] {k});
    }

    static AgglomerativeModel read(Options options, ModelState state) {
        Matrix rows = Geometry.readRows(state);
        return new AgglomerativeModel(
                options,
                state.report(),
                Geometry.read(options, state, rows.columns()),
                rows,
                Dendrogram.read(state, rows.rows()),
                state.ints("k", 1)[0]);
    }
}
