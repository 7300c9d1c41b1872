package io.latent.kmeans;

import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.distance.Metric;
import io.latent.distance.internal.DistanceTiles;
import io.latent.distance.internal.UnitRows;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Reconstructor;
import io.latent.model.Scorer;
import io.latent.model.Transformer;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The centres that {@link KMeans} found. A row's cluster is its nearest centre, exactly as double arithmetic finds it.
 * Its score is the distance to that centre, which is large for an unusual row, and its transform is the distance to each
 * centre. With the cosine metric, a distance is 1 - cosine.
 */
public final class KMeansModel extends MatrixModel implements Predictor, Transformer, Reconstructor, Scorer {
    // Under this many cells, comparing one row with each centre beats setting up a product.
    private static final int FEW_CELLS = 4096;

    private final double[][] centres;
    private final int[] sizes;
    private final double inertia;
    private final @Nullable KCurve curve;
    private final boolean cosine;
    private final FittedCentres fitted;

    KMeansModel(
            Options options,
            FitReport report,
            double[][] centres,
            int[] sizes,
            double inertia,
            @Nullable KCurve curve) {
        super(options, report);
        this.centres = centres;
        this.sizes = sizes;
        this.inertia = inertia;
        this.curve = curve;
        cosine = options.get(KMeans.METRIC) == Metric.COSINE;
        fitted = new FittedCentres(centres);
    }

    public int k() {
        return centres.length;
    }

    /** Returns a copy of the centres, one a row. */
    public double[][] centres() {
        return Doubles.copy(centres);
    }

    /** Returns how many of the fitted rows each cluster has. */
    public int[] sizes() {
        return sizes.clone();
    }

    /** Returns the weighted sum of squared distances from the fitted rows to their centres; for cosine, of 1 - cosine. */
    public double inertia() {
        return inertia;
    }

    /** Returns the evidence behind k, if the fit chose it. */
    public Optional<KCurve> curve() {
        return Optional.ofNullable(curve);
    }

    @Override
    public int columns() {
        return centres[0].length;
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        return meet(data, context).nearest(context);
    }

    @Override
    public int predict(double[] row) {
        if (cosine || row.length != columns() || (long) k() * row.length > FEW_CELLS) {
            return Predictor.super.predict(row);
        }
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int cluster = 0; cluster < centres.length; cluster++) {
            double distance = Doubles.squaredDistance(row, centres[cluster]);
            if (distance < least) {
                least = distance;
                nearest = cluster;
            }
        }
        // The batch names what is wrong with a row that has no finite distance.
        return Double.isFinite(least) ? nearest : Predictor.super.predict(row);
    }

    @Override
    public double[] score(Matrix data, Context context) {
        double[] distances = meet(data, context).distances(context);
        return cosine
                ? Arrays.stream(distances).map(chord -> distance(chord * chord)).toArray()
                : distances;
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        FittedCentres.Meeting meeting = meet(data, context);
        DoubleMatrix distances = DoubleMatrix.zeros(data.rows(), k(), context);
        DistanceTiles.forEachRow(meeting.points(), meeting.centres(), context, (row, squared) -> {
            for (int cluster = 0; cluster < centres.length; cluster++) {
                distances.set(row, cluster, distance(squared[cluster]));
            }
        });
        return distances;
    }

    /** Returns each row's centre. */
    @Override
    public Matrix reconstruct(Matrix data, Context context) {
        return Matrix.of(centres).select(predict(data, context));
    }

    private double distance(double squared) {
        return cosine ? squared / 2 : Math.sqrt(squared);
    }

    private FittedCentres.Meeting meet(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        return fitted.meet(cosine ? UnitRows.of(data, context) : data, context);
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.TRANSFORM ? "distance" : super.resultName(output);
    }

    @Override
    public Table table(Matrix result, Output output) {
        // Each column belongs to a cluster, and takes its number.
        return Table.of(result, Table.numbered(resultName(output), 0, result.columns()));
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("inertia", inertia);
        figures.put("sizes", Arrays.stream(sizes).boxed().toList());
        if (curve != null && curve.chosen() > 1) {
            figures.put("silhouette", curve.choice().silhouette());
            figures.put("davies_bouldin", curve.choice().daviesBouldin());
            figures.put("calinski_harabasz", curve.choice().calinskiHarabasz());
            figures.put("elbow", curve.elbow());
        }
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("centres", Matrix.of(centres)).put("sizes", sizes).put("inertia", inertia);
        if (curve != null) {
            curve.write(state);
        }
    }

    static KMeansModel read(Options options, ModelState state) {
        double[][] centres = state.rows("centres", ModelState.ANY, ModelState.ANY);
        KCurve curve = state.has("k-curve") ? KCurve.read(state) : null;
        return new KMeansModel(
                options, state.report(), centres, state.ints("sizes", centres.length), state.number("inertia"), curve);
    }
}
