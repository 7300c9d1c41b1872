package io.latent.search;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.distance.Metric;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;

/**
 * Cluster, then search (Sivic and Zisserman, 2003): sorts rows into lists by k-means, so that a query scans only the
 * lists whose centres are nearest. Wide rows are scanned by their leading principal components, and the best few are
 * then measured in full.
 *
 * <p>The fit searches exactly for the neighbours of 512 of its own rows, and records what it takes to find each. A search
 * then spends the least effort that reached the recall asked for. That holds for queries like the rows; for others, ask
 * for more. The model keeps the matrix that it is given, and beside it packed codes: a copy of rows of up to 128 columns,
 * and about a quarter of wider ones at most. Sparse rows are searched as dense.
 */
public final class Index extends MatrixEstimator<IndexModel, Index> {
    /** The share of the true neighbours that a search should find. */
    public static final Option<Double> RECALL = Option.share(
                    "recall", "Share of the true neighbours to find; 1 is exact")
            .byDefault(0.95);

    /** The number of lists that a search scans, in place of a recall. */
    public static final Option<Integer> PROBES =
            Option.integer("probes", 1, "Lists to scan for each query; auto is as many as the recall needs");

    static final Option<Metric> METRIC = Option.choice(
            "metric", List.of(Metric.EUCLIDEAN, Metric.COSINE, Metric.INNER_PRODUCT), "Distance between rows");
    static final Option<Integer> LISTS =
            Option.integer("lists", 1, "Number of lists; auto is 1.5 times the root of the rows");

    public static final Algorithm<Matrix, IndexModel> ALGORITHM = new Algorithm<>(
            "index", Matrix.class, List.of(METRIC, LISTS, RECALL, PROBES), Index::new, IndexModel::read);

    private Index(Options options) {
        super(options);
    }

    public static Index of(Metric metric) {
        return defaults().metric(metric);
    }

    /** Returns an estimator that searches by Euclidean distance. */
    public static Index defaults() {
        return new Index(ALGORITHM.defaults());
    }

    /** Sets the distance: Euclidean, cosine or the inner product. */
    public Index metric(Metric metric) {
        return with(METRIC, metric);
    }

    public Index lists(int count) {
        return with(LISTS, count);
    }

    /** Sets the recall of searches that ask for none. */
    public Index recall(double share) {
        return with(RECALL, share);
    }

    /** Sets the lists to scan, in searches that ask for no recall. */
    public Index probes(int count) {
        return with(PROBES, count);
    }

    @Override
    protected Fitted<IndexModel> train(Matrix data, Context context) {
        int lists = options().find(LISTS).orElse(InvertedFile.usualLists(data.rows()));
        if (lists > data.rows()) {
            throw InvalidInputException.of(
                    "lists is %d, and the data has only %s", lists, Words.count(data.rows(), "row"));
        }
        InvertedFile file = InvertedFile.build(
                SearchSpace.of(data, options().get(METRIC), context),
                lists,
                options().random(),
                context);
        return Fitted.applying(
                IndexModel.calibrated(options(), file, RowNames.numbered(data.rows()), context), data, context);
    }

    @Override
    protected Index copy(Options options) {
        return new Index(options);
    }
}
