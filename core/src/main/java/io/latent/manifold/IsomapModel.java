package io.latent.manifold;

import io.latent.data.DenseMatrix;
import io.latent.data.Matrix;
import io.latent.model.FitReport;
import io.latent.model.ModelState;
import io.latent.model.Options;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map that {@link Isomap} drew, in the data's own units. A new row is placed by its paths to the landmarks. */
public final class IsomapModel extends MapModel {
    private final Triangulation triangulation;
    private final double residualVariance;

    IsomapModel(
            Options options,
            FitReport report,
            Atlas atlas,
            DenseMatrix map,
            Triangulation triangulation,
            double residualVariance) {
        super(options, report, atlas, map);
        this.triangulation = triangulation;
        this.residualVariance = residualVariance;
    }

    /** Returns the share of the variance in path lengths that the map's distances leave unexplained, on a sample. */
    public double residualVariance() {
        return residualVariance;
    }

    @Override
    int neighborsForPlacing() {
        return options().get(Isomap.NEIGHBORS);
    }

    @Override
    Placer placer(Matrix rows) {
        return (row, neighbors, distances) -> triangulation.place(neighbors, distances);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("dimensions", dimensions());
        figures.put("residual_variance", residualVariance);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        super.write(state);
        triangulation.write(state);
        state.put("residual-variance", residualVariance);
    }

    static IsomapModel read(Options options, ModelState state) {
        Atlas atlas = Atlas.read(options, state);
        DenseMatrix map = readMap(state, atlas, options.get(Atlas.DIMENSIONS));
        return new IsomapModel(
                options,
                state.report(),
                atlas,
                map,
                Triangulation.read(state, map.rows(), map.columns()),
                state.number("residual-variance"));
    }
}
