package io.latent.kmeans;

import io.latent.data.Matrix;
import io.latent.data.internal.Distributable;
import io.latent.data.internal.Memory;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.model.Algorithm;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;

/**
 * A self-organising map (Kohonen, 1982): centres, called units, that are tied to a grid, so that units which are near on
 * the grid are near in the data. A row pulls on its nearest unit and, by a Gaussian of grid distance, on those round it.
 * The Gaussian's radius shrinks over the epochs, so that the map first unfolds and then fits.
 *
 * <p>An epoch costs rows x columns x units. Batch training runs on all threads, and online training on one.
 */
public final class Som extends MatrixEstimator<SomModel, Som> implements Distributable<SlicedMatrix, SomModel> {
    /** When units move. */
    public enum Training {
        /** Once an epoch, each to the weighted mean of the rows that pull on it. */
        BATCH,
        /** A little after each row, in a random order. */
        ONLINE
    }

    /** Where units start. */
    public enum Seeding {
        /** Evenly over the plane of the first two principal components, with the grid's longer side along the first. */
        PCA,
        /** At random rows. */
        RANDOM
    }

    static final Option<List<Integer>> GRID = Option.of(
                    "grid",
                    OptionType.listOf(OptionType.INTEGER, "x"),
                    "Rows and columns of units; auto has about 5 times the root of the data's rows")
            .where(sides -> sides.size() == 2 && sides.get(0) > 0 && sides.get(1) > 0, "rows and columns, as in 20x30");
    static final Option<SomGrid.Topology> TOPOLOGY =
            Option.choice("topology", SomGrid.Topology.HEXAGONAL, "How units are laid out");
    static final Option<Training> TRAINING = Option.choice("training", Training.BATCH, "When units move");
    static final Option<Seeding> SEEDING = Option.choice("seeding", Seeding.PCA, "Where units start");
    static final Option<Integer> EPOCHS =
            Option.integer("epochs", 0, "Passes over the rows").byDefault(30);
    static final Option<Double> RADIUS =
            Option.positive("radius", "First radius of the pull, in units; auto is a quarter of the longer side");
    static final Option<Double> FINAL_RADIUS = Option.positive(
                    "final-radius", "Last radius: smaller fits closer, larger keeps better order")
            .byDefault(0.7);
    static final Option<Double> LEARNING_RATE = Option.share(
                    "learning-rate", "First step of online training, which falls to a fiftieth of that")
            .byDefault(0.5);

    public static final Algorithm<Matrix, SomModel> ALGORITHM = new Algorithm<>(
            "som",
            Matrix.class,
            List.of(GRID, TOPOLOGY, TRAINING, SEEDING, EPOCHS, RADIUS, FINAL_RADIUS, LEARNING_RATE),
            Som::new,
            SomModel::read);

    private Som(Options options) {
        super(options);
    }

    public static Som of(int rows, int columns) {
        return defaults().grid(rows, columns);
    }

    /** Returns an estimator whose grid is nearly square, with about 5 sqrt(rows) units. */
    public static Som defaults() {
        return new Som(ALGORITHM.defaults());
    }

    /** Sets the rows and columns of units. */
    public Som grid(int rows, int columns) {
        return with(GRID, List.of(rows, columns));
    }

    public Som topology(SomGrid.Topology topology) {
        return with(TOPOLOGY, topology);
    }

    public Som training(Training training) {
        return with(TRAINING, training);
    }

    public Som seeding(Seeding seeding) {
        return with(SEEDING, seeding);
    }

    /** Sets the passes over the rows. With 0 the units stay where they start. */
    public Som epochs(int count) {
        return with(EPOCHS, count);
    }

    /** Sets the standard deviation of the pull at the start, in units of the grid. */
    public Som radius(double units) {
        return with(RADIUS, units);
    }

    /** Sets the radius at the end: a smaller one fits closer, and a larger one keeps better order. */
    public Som finalRadius(double units) {
        return with(FINAL_RADIUS, units);
    }

    /** Sets the first step of online training. */
    public Som learningRate(double share) {
        return with(LEARNING_RATE, share);
    }

    @Override
    protected Fitted<SomModel> train(Matrix data, Context context) {
        return Fitted.applying(fitParts(SlicedMatrix.of(data, context), context), data, context);
    }

    /**
     * Is for the Spark module.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag")
    @Override
    public SomModel fitParts(SlicedMatrix data, Context context) {
        double units = Math.min(data.rows(), 5 * Math.sqrt(data.rows()));
        int side = (int) Math.sqrt(units);
        List<Integer> sides = options().find(GRID).orElse(List.of(side, (int) Math.round(units / side)));
        SomGrid grid = new SomGrid(sides.get(0), sides.get(1), options().get(TOPOLOGY));
        Memory.require(64.0 * grid.units() * data.columns(), "a map of " + Words.count(grid.units(), "unit"));
        return new SomFit(options(), grid, data, context).run();
    }

    @Override
    protected Som copy(Options options) {
        return new Som(options);
    }
}
