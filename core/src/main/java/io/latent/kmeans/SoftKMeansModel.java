package io.latent.kmeans;

import io.latent.data.DoubleMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.distance.internal.DistanceTiles;
import io.latent.model.FitReport;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Scorer;
import io.latent.parallel.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The centres that {@link SoftKMeans} found. A row's probabilities are its memberships, its cluster is its nearest centre,
 * and its score is the distance to that centre.
 */
public final class SoftKMeansModel extends MatrixModel implements Predictor, Probabilistic, Scorer {
    private final double[][] centres;
    private final double stiffness;
    private final FittedCentres packed;

    SoftKMeansModel(Options options, FitReport report, double[][] centres, double stiffness) {
        super(options, report);
        this.centres = centres;
        this.stiffness = stiffness;
        packed = new FittedCentres(centres);
    }

    public int k() {
        return centres.length;
    }

    /** Returns a copy of the centres, one a row. */
    public double[][] centres() {
        return Doubles.copy(centres);
    }

    public double stiffness() {
        return stiffness;
    }

    @Override
    public int columns() {
        return centres[0].length;
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        return packed.meet(data, context).nearest(context);
    }

    @Override
    public Matrix probabilities(Matrix data, Context context) {
        FittedCentres.Meeting meeting = packed.meet(data, context);
        DoubleMatrix memberships = DoubleMatrix.zeros(data.rows(), k(), context);
        DistanceTiles.forEachRow(meeting.points(), meeting.centres(), context, (row, cells) -> {
            SoftSteps.toMemberships(meeting.points(), meeting.centres(), stiffness, row, cells);
            memberships.setRow(row, cells);
        });
        return memberships;
    }

    @Override
    public double[] score(Matrix data, Context context) {
        return packed.meet(data, context).distances(context);
    }

    @Override
    public Output defaultOutput() {
        return Output.PREDICT;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("stiffness", stiffness);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("centres", Matrix.of(centres)).put("stiffness", stiffness);
    }

    static SoftKMeansModel read(Options options, ModelState state) {
        return new SoftKMeansModel(
                options,
                state.report(),
                state.rows("centres", ModelState.ANY, ModelState.ANY),
                state.number("stiffness"));
    }
}
