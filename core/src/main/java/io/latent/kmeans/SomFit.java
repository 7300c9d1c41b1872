package io.latent.kmeans;

import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.data.internal.Parts;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.SlicedMatrix;
import io.latent.distance.Distances;
import io.latent.distance.internal.Centres;
import io.latent.distance.internal.Leaves;
import io.latent.distance.internal.Points;
import io.latent.kernels.Tile;
import io.latent.linalg.internal.PrincipalAxes;
import io.latent.linalg.internal.PrincipalSolver;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One fit of {@link Som}. */
final class SomFit {
    // A grid this many standard deviations from its middle to its edge has the variance of the data.
    private static final double HALF_SPAN = Math.sqrt(3);
    private static final double LAST_STEP_SHARE = 0.02;
    // The radius stays at its last value for the last part of training, so that the units settle.
    private static final double SHRINKING = 0.8;

    private final Options options;
    private final SomGrid grid;
    private final SlicedMatrix data;
    private final Context context;
    private final SplittableRandom random;
    private final int epochs;

    SomFit(Options options, SomGrid grid, SlicedMatrix data, Context context) {
        this.options = options;
        this.grid = grid;
        this.data = data;
        this.context = context;
        random = options.random();
        epochs = options.get(Som.EPOCHS);
    }

    SomModel run() {
        double[][] start =
                options.get(Som.SEEDING) == Som.Seeding.PCA && data.rows() > 1 ? onPrincipalPlane() : atRandomRows();
        double[][] units = epochs == 0
                ? start
                : options.get(Som.TRAINING) == Som.Training.BATCH ? inBatches(start) : online(start, inMemory());
        return SomModel.judged(options, grid, units, data, context);
    }

    private Matrix inMemory() {
        return data.slices()
                .whole()
                .orElseThrow(() -> new InvalidInputException(
                        "online training needs the rows on one machine: train in batches, or fit on a sample"))
                .matrix();
    }

    private double[][] atRandomRows() {
        return data.select(random.ints(grid.units(), 0, data.rows()).toArray(), context)
                .toArray();
    }

    private double[][] onPrincipalPlane() {
        PrincipalAxes axes = new PrincipalSolver(data, random, context.silent()).leading(Math.min(2, data.columns()));
        double[] xs =
                spanned(IntStream.range(0, grid.units()).mapToDouble(grid::x).toArray());
        double[] ys =
                spanned(IntStream.range(0, grid.units()).mapToDouble(grid::y).toArray());
        double[][] places = grid.columns() >= grid.rows() ? new double[][] {xs, ys} : new double[][] {ys, xs};
        double[][] units = new double[grid.units()][];
        for (int unit = 0; unit < units.length; unit++) {
            units[unit] = axes.mean().clone();
            for (int axis = 0; axis < axes.axes().length; axis++) {
                Doubles.addScaled(
                        places[axis][unit] * Math.sqrt(axes.variances()[axis]), axes.axes()[axis], units[unit]);
            }
        }
        return units;
    }

    private static double[] spanned(double[] places) {
        double[] centred = Distances.centred(places);
        double half = Doubles.largestMagnitude(centred);
        return Doubles.scaled(half == 0 ? 0 : HALF_SPAN / half, centred);
    }

    /** Returns the radius once a share of the training is done. It shrinks by a constant factor. */
    private double radius(double done) {
        double last = options.get(Som.FINAL_RADIUS);
        double first = options.find(Som.RADIUS).orElse(Math.max(last, Math.max(grid.rows(), grid.columns()) / 4.0));
        return first * Math.pow(last / first, Math.min(1, done / SHRINKING));
    }

    private double[][] inBatches(double[][] start) {
        Frame frame = data.frame(context);
        Parts<Points> parts = data.slices().map((slice, local) -> Points.of(slice.matrix(), frame, local), context);
        double[][] units = start;
        for (int epoch = 0; epoch < epochs; epoch++) {
            double radius = radius(epochs == 1 ? 1 : epoch / (epochs - 1.0));
            double[][] present = units;
            double[][] sums = parts.sumRows((points, local) -> sums(points, present, local), context);
            units = new SomSmoothing(grid, radius).means(sums, frame.origin(), units, context);
            context.progress("map", epoch + 1, epochs);
        }
        return units;
    }

    /** Returns the sum of each unit's rows, from the frame's origin, with their number in one more column. */
    private static double[][] sums(Points points, double[][] units, Context context) {
        int[] labels = new Centres(units, points.frame()).nearest(points, context);
        int columns = points.columns();
        Blocks.StatefulTask<double[][]> accumulate = (sums, from, to) -> {
            for (int row = from; row < to; row++) {
                points.addRow(row, 1, sums[labels[row]]);
                sums[labels[row]][columns]++;
            }
        };
        return Blocks.of(labels.length, Matrix.ALIGNMENT)
                .inRunsOf(16 * units.length)
                .reduce(context, () -> new double[units.length][columns + 1], accumulate, Doubles::addRows);
    }

    private double[][] online(double[][] start, Matrix rows) {
        Frame frame = Frame.central(rows, context);
        OnlineUnits units = new OnlineUnits(grid, frame.pack(start));
        Tile row = Tile.zeros(1, data.columns());
        int[] order = Sampling.all(data.rows());
        double rate = options.get(Som.LEARNING_RATE);
        for (int epoch = 0; epoch < epochs; epoch++) {
            Sampling.shuffle(order, random);
            for (int step = 0; step < order.length; step++) {
                double done = (epoch + (double) step / order.length) / epochs;
                if (step % Leaves.BATCH == 0) {
                    units.schedule(radius(done), rate * Math.pow(LAST_STEP_SHARE, done));
                    context.checkCancelled();
                }
                frame.pack(rows, order[step], row);
                units.learn(row.data());
            }
            context.progress("map", epoch + 1, epochs);
        }
        Tile learnt = units.toTile();
        return IntStream.range(0, grid.units())
                .mapToObj(unit -> frame.unpack(learnt, unit))
                .toArray(double[][]::new);
    }
}
