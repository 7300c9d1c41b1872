package io.latent.kmeans;

import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.Distances;
import io.latent.distance.internal.DistanceTiles;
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
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A self-organising map. A row's label is its nearest unit, its transform is that unit's place in the plane, its
 * reconstruction is that unit's centre, and its score is the distance to it.
 */
public final class SomModel extends MatrixModel implements Predictor, Transformer, Reconstructor, Scorer {
    private final SomGrid grid;
    private final double[][] units;
    private final FittedCentres packed;
    private final Quality quality;

    /**
     * How well a map suits some rows.
     *
     * @param quantisationError the mean distance from a row to its nearest unit
     * @param topographicError the share of rows whose two nearest units do not touch
     * @param hits how many rows each unit is nearest to
     */
    public record Quality(double quantisationError, double topographicError, List<Integer> hits) {}

    private SomModel(Options options, SomGrid grid, double[][] units, Quality quality) {
        super(options, FitReport.solved(List.of()));
        this.grid = grid;
        this.units = units;
        this.quality = quality;
        packed = new FittedCentres(units);
    }

    /** Returns the map with given centres, one row for each unit, judged on the given rows. */
    public static SomModel of(SomGrid grid, double[][] centres, Matrix rows) {
        if (centres.length != grid.units()) {
            throw InvalidInputException.of("there are %d rows of centres for %d units", centres.length, grid.units());
        }
        Matrix.of(centres).requireFinite(Context.defaults());
        Options options =
                Som.of(grid.rows(), grid.columns()).topology(grid.topology()).options();
        return judged(
                options, grid, Doubles.copy(centres), SlicedMatrix.of(rows, Context.defaults()), Context.defaults());
    }

    static SomModel judged(Options options, SomGrid grid, double[][] units, SlicedMatrix rows, Context context) {
        return new SomModel(options, grid, units, judge(grid, units, rows, context));
    }

    private static Quality judge(SomGrid grid, double[][] units, SlicedMatrix rows, Context context) {
        if (rows.rows() == 0) {
            throw new InvalidInputException("the data has no rows");
        }
        double[][] sums = rows.slices()
                .sumRows((slice, local) -> tally(grid, new FittedCentres(units), slice.matrix(), local), context);
        return new Quality(
                sums[0][0] / rows.rows(),
                sums[0][1] / rows.rows(),
                Arrays.stream(sums[1]).mapToObj(hits -> (int) hits).toList());
    }

    /** Returns the sums of both errors, and then each unit's hits. */
    private static double[][] tally(SomGrid grid, FittedCentres units, Matrix rows, Context context) {
        FittedCentres.Meeting meeting = units.meet(rows, context);
        int[] nearest = meeting.nearest(context);
        double[] torn = new double[nearest.length];
        DistanceTiles.forEachRow(meeting.points(), meeting.centres(), context, (row, distances) -> {
            distances[nearest[row]] = Double.POSITIVE_INFINITY;
            int next = 0;
            for (int unit = 1; unit < distances.length; unit++) {
                next = distances[unit] < distances[next] ? unit : next;
            }
            torn[row] = next == nearest[row] || grid.touch(nearest[row], next) ? 0 : 1;
        });
        double[] hits = new double[grid.units()];
        Arrays.stream(nearest).forEach(unit -> hits[unit]++);
        double distance = Arrays.stream(meeting.centres().squaredDistances(meeting.points(), nearest, context))
                .map(Math::sqrt)
                .sum();
        return new double[][] {{distance, Doubles.sum(torn)}, hits};
    }

    public SomGrid grid() {
        return grid;
    }

    /** Returns a copy of the centres, a row for each unit. */
    public double[][] centres() {
        return Doubles.copy(units);
    }

    /** Returns the quality on the fitted rows. */
    public Quality quality() {
        return quality;
    }

    /** Returns the quality on other rows. */
    public Quality judge(Matrix rows, Context context) {
        return judge(grid, units, SlicedMatrix.of(rows, context), context);
    }

    /** Returns, by row and column of the grid, each unit's mean distance to those that it touches. Ridges part clusters. */
    public double[][] uMatrix() {
        double[][] heights = new double[grid.rows()][grid.columns()];
        for (int unit = 0; unit < units.length; unit++) {
            double[] own = units[unit];
            heights[grid.row(unit)][grid.column(unit)] = Arrays.stream(grid.neighbors(unit))
                    .mapToDouble(other -> Distances.EUCLIDEAN.between(own, units[other]))
                    .average()
                    .orElse(0);
        }
        return heights;
    }

    @Override
    public int columns() {
        return units[0].length;
    }

    @Override
    public int[] predict(Matrix data, Context context) {
        return packed.meet(data, context).nearest(context);
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        int[] nearest = predict(data, context);
        DoubleMatrix places = DoubleMatrix.zeros(nearest.length, 2);
        for (int row = 0; row < nearest.length; row++) {
            places.setRow(row, new double[] {grid.x(nearest[row]), grid.y(nearest[row])});
        }
        return places;
    }

    @Override
    public Matrix reconstruct(Matrix data, Context context) {
        return Matrix.of(units).select(predict(data, context));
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
    protected String resultName(Output output) {
        return output == Output.PREDICT ? "unit" : output == Output.TRANSFORM ? "map" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("grid", grid.rows() + "x" + grid.columns());
        figures.put("quantisation_error", quality.quantisationError);
        figures.put("topographic_error", quality.topographicError);
        figures.put("empty_units", Collections.frequency(quality.hits, 0));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("centres", Matrix.of(units)).put("u-matrix", Matrix.of(uMatrix()));
        state.put("hits", quality.hits.stream().mapToInt(count -> count).toArray());
        state.put("errors", quality.quantisationError, quality.topographicError);
    }

    static SomModel read(Options options, ModelState state) {
        Matrix shape = state.matrix("u-matrix", Matrix.class, ModelState.ANY, ModelState.ANY);
        SomGrid grid = new SomGrid(shape.rows(), shape.columns(), options.get(Som.TOPOLOGY));
        double[] errors = state.doubles("errors", 2);
        List<Integer> hits =
                Arrays.stream(state.ints("hits", grid.units())).boxed().toList();
        return new SomModel(
                options,
                grid,
                state.rows("centres", grid.units(), ModelState.ANY),
                new Quality(errors[0], errors[1], hits));
    }
}
