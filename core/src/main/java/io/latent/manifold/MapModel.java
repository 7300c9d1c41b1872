package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Transformer;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import io.latent.search.NeighborGraph;

/**
 * A map of the fitted rows, which places new rows by their neighbours among those. So it holds the fitted rows, and a
 * saved map contains them.
 */
public abstract class MapModel extends MatrixModel implements Transformer {
    private static final int BLOCK = 64;

    private final Atlas atlas;
    private final DenseMatrix map;

    /** Places one row, from its nearest fitted rows and their distances, nearest first. One thread uses it. */
    interface Placer {
        double[] place(int row, int[] neighbors, double[] distances);
    }

    MapModel(Options options, FitReport report, Atlas atlas, DenseMatrix map) {
        super(options, report);
        this.atlas = atlas;
        this.map = map;
    }

    /** Returns a copy of the fitted rows' coordinates. */
    public final Matrix coordinates() {
        return map.select(Sampling.all(map.rows()));
    }

    public final int dimensions() {
        return map.columns();
    }

    @Override
    public final int columns() {
        return atlas.rows().columns();
    }

    /** Places each row by itself, and leaves the map as it is. A row that was fitted lands where it is. */
    @Override
    public final Matrix transform(Matrix data, Context context) {
        data.requireUsable(columns(), context);
        Matrix rows = atlas.prepare(data, context);
        int k = Math.min(neighborsForPlacing(), map.rows());
        NeighborGraph nearest = atlas.nearest(rows, k, context);
        DenseMatrix placed = DoubleMatrix.zeros(data.rows(), dimensions());
        Blocks.of(data.rows(), BLOCK).forEach(context, () -> placer(rows), (placer, from, to) -> {
            int[] neighbors = new int[k];
            double[] distances = new double[k];
            for (int row = from; row < to; row++) {
                for (int j = 0; j < k; j++) {
                    neighbors[j] = nearest.neighbor(row, j);
                    distances[j] = nearest.distance(row, j);
                }
                placed.setRow(row, distances[0] == 0 ? map.row(neighbors[0]) : placer.place(row, neighbors, distances));
            }
        });
        return placed;
    }

    abstract int neighborsForPlacing();

    abstract Placer placer(Matrix rows);

    final Atlas atlas() {
        return atlas;
    }

    final DenseMatrix map() {
        return map;
    }

    @Override
    public final Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected final String resultName(Output output) {
        return algorithm();
    }

    static <M extends MapModel> Fitted<M> fitted(M model) {
        return new Fitted<>(model, () -> model.table(model.coordinates(), Output.TRANSFORM));
    }

    @Override
    protected void write(ModelState state) {
        state.put("coordinates", map).put("rows", atlas.rows());
    }

    static DenseMatrix readMap(ModelState state, Atlas atlas, int dimensions) {
        DenseMatrix map =
                state.matrix("coordinates", DenseMatrix.class, atlas.rows().rows(), dimensions);
        state.require(Double.isFinite(map.largestMagnitude(Context.defaults())), "'coordinates' is not finite");
        return map;
    }
}
