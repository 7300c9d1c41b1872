package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map that {@link Lle} drew. A new row takes its neighbours' places, with the weights that rebuild it from them. */
public final class LleModel extends MapModel {
    private final double error;

    LleModel(Options options, FitReport report, Atlas atlas, DenseMatrix map, double error) {
        super(options, report, atlas, map);
        this.error = error;
    }

    /** Returns the mean squared error with which the weights rebuild the map: the sum of its eigenvalues. */
    public double reconstructionError() {
        return error;
    }

    @Override
    int neighborsForPlacing() {
        return options().get(Lle.NEIGHBORS);
    }

    @Override
    Placer placer(Matrix rows) {
        return (row, neighbors, distances) -> {
            double[] weights = LocalWeights.rebuilding(rows.row(row), neighbors, atlas());
            double[] point = new double[dimensions()];
            for (int j = 0; j < neighbors.length; j++) {
                Doubles.addScaled(weights[j], map().row(neighbors[j]), point);
            }
            return point;
        };
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("dimensions", dimensions());
        figures.put("reconstruction_error", error);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        super.write(state);
        state.put("reconstruction-error", error);
    }

    static LleModel read(Options options, ModelState state) {
        Atlas atlas = Atlas.read(options, state);
        return new LleModel(
                options,
                state.report(),
                atlas,
                readMap(state, atlas, options.get(Atlas.DIMENSIONS)),
                state.number("reconstruction-error"));
    }
}
