package io.latent.neural;

import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.parallel.Context;
import io.latent.prepare.Preparation;
import io.latent.prepare.PreparationModel;
import io.latent.prepare.Prepared;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Fills the missing cells of a table or matrix, and leaves every other cell as it was. It first hides some observed cells,
 * and measures how well each method fills those. An estimate never leaves its column's observed range, and a row with no
 * observed cell stays empty. Immutable.
 */
public final class Imputer {
    /** Where estimates come from. */
    public enum Method {
        /** Whichever of the others does best on the held-out cells. The mixture is tried on up to 100 columns. */
        AUTO,
        /** A denoising {@link Autoencoder} with a masked loss. */
        AUTOENCODER,
        /** The conditional mean under a Gaussian mixture with full covariances. */
        MIXTURE,
        /** The conditional mean under probabilistic PCA, with long tails tamed first. */
        LOW_RANK,
        /** Each column's mean, whose error is always reported for comparison. */
        MEAN
    }

    static final Option<Method> METHOD = Option.choice("method", Method.AUTO, "auto takes the best on held-out cells");
    static final Option<Double> VALIDATION = Option.of(
                    "validation",
                    OptionType.REAL,
                    "Share of the observed cells, up to 50,000, hidden to measure the error")
            .where(share -> share > 0 && share <= 0.5, "above 0 and at most 0.5")
            .byDefault(0.1);
    static final Option<List<String>> COLUMNS = Option.names("columns", "Use and fill only these columns");
    static final Option<List<String>> IGNORE = Option.names("ignore", "Neither use nor fill these columns");
    static final Option<List<String>> CATEGORICAL =
            Option.names("categorical", "Use these columns as categories, and fill them with the likeliest");

    /** The options, at their defaults. */
    public static final Options OPTIONS =
            Options.of("impute", List.of(METHOD, VALIDATION, COLUMNS, IGNORE, CATEGORICAL, Options.SEED));

    private static final int MOST_HELD_OUT = 50_000;
    private static final int WIDEST_MIXTURE = 100;
    // With less than this share of the cells hidden, a second fit on all of them would learn nothing more.
    private static final double WORTH_REFITTING = 0.02;

    private final Options options;

    /**
     * What was filled, and how well.
     *
     * @param columns the names of the columns that were used
     * @param errors each method's root mean squared error on the held-out cells, in standard deviations
     */
    public record Result<T>(
            T filled,
            List<String> columns,
            long cells,
            Method method,
            int heldOut,
            Map<Method, Double> errors,
            List<String> notes) {
        /** Returns the error of the method that was used. */
        public double error() {
            return Objects.requireNonNull(errors.get(method));
        }
    }

    private Imputer(Options options) {
        this.options = options;
    }

    public static Imputer defaults() {
        return of(OPTIONS);
    }

    /** Takes values for the {@link #OPTIONS}. */
    public static Imputer of(Options options) {
        return new Imputer(options);
    }

    public Imputer method(Method method) {
        return of(options.with(METHOD, method));
    }

    public Imputer validation(double share) {
        return of(options.with(VALIDATION, share));
    }

    /** Uses only these columns of a table, and any that are categorical. */
    public Imputer columns(String... names) {
        return of(options.with(COLUMNS, List.of(names)));
    }

    public Imputer ignore(String... names) {
        return of(options.with(IGNORE, List.of(names)));
    }

    public Imputer categorical(String... names) {
        return of(options.with(CATEGORICAL, List.of(names)));
    }

    public Imputer seed(long seed) {
        return of(options.with(Options.SEED, seed));
    }

    /** Fills the numeric columns, and any that are named as categorical. */
    public Result<Table> fill(Table table, Context context) {
        TableCells cells = TableCells.of(table, options, context);
        Result<Matrix> result = fill(cells.matrix(), cells.groups(), context);
        Table filled = cells.merge(result.filled);
        List<String> notes = new ArrayList<>(result.notes);
        notes.addAll(cells.notes());
        long count = cells.countFilled(filled);
        return new Result<>(filled, cells.names(), count, result.method, result.heldOut, result.errors, notes);
    }

    public Result<Matrix> fill(Matrix data, Context context) {
        return fill(data, Sampling.all(data.columns() + 1), context);
    }

    /** Takes the first column of each group of columns that are missing together, and last, the number of columns. */
    private Result<Matrix> fill(Matrix data, int[] groups, Context context) {
        if (data.rows() == 0 || data.columns() == 0) {
            throw new InvalidInputException("the data has no " + (data.rows() == 0 ? "rows" : "columns"));
        }
        List<String> notes = new ArrayList<>();
        ColumnSurvey survey = ColumnSurvey.of(data, context);
        HeldOut trial = new HeldOut(data, survey, groups, options.get(VALIDATION), MOST_HELD_OUT, options.random());
        Map<Method, Double> errors = new EnumMap<>(Method.class);
        Map<Method, UnaryOperator<Matrix>> fits = new EnumMap<>(Method.class);
        for (Method method : candidates(data, notes)) {
            UnaryOperator<Matrix> fit = fit(method, trial.rest(), context);
            errors.put(method, trial.error(fit));
            fits.put(method, fit);
        }
        Method chosen = options.get(METHOD) != Method.AUTO
                ? options.get(METHOD)
                : Collections.min(errors.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        UnaryOperator<Matrix> fit = trial.share() > WORTH_REFITTING && survey.hasGaps()
                ? fit(chosen, data, context)
                : Objects.requireNonNull(fits.get(chosen));
        DenseMatrix filled = HeldOut.denseCopy(data);
        long cells = fillGaps(filled, fit.apply(data), survey, notes);
        return new Result<>(
                filled,
                Table.of(data).names(),
                cells,
                chosen,
                trial.count(),
                Collections.unmodifiableMap(errors),
                notes);
    }

    private Set<Method> candidates(Matrix data, List<String> notes) {
        if (options.get(METHOD) != Method.AUTO) {
            return EnumSet.of(options.get(METHOD), Method.MEAN);
        }
        Set<Method> methods = EnumSet.complementOf(EnumSet.of(Method.AUTO));
        if (data.columns() > WIDEST_MIXTURE || data.rows() < 2 * data.columns() + 2) {
            methods.remove(Method.MIXTURE);
            notes.add("Did not try the mixture, which suits up to " + WIDEST_MIXTURE
                    + " columns, and over twice as many rows.");
        }
        return methods;
    }

    /** Returns what estimates the missing cells of any rows. It may give NaN for a row with nothing to go on. */
    private UnaryOperator<Matrix> fit(Method method, Matrix data, Context context) {
        long seed = options.get(Options.SEED);
        return switch (method) {
            case AUTOENCODER -> {
                int width = Math.min(256, 64 * (1 + data.columns() / 16));
                AutoencoderModel model =
                        Autoencoder.of(width, width / 2).seed(seed).fit(data, context);
                yield rows -> model.reconstruct(rows, context);
            }
            case MIXTURE -> MixtureFill.fit(data, options.random(), context)::fill;
            case LOW_RANK -> {
                Table table = Table.of(data);
                PreparationModel model = Preparation.defaults()
                        .columns(table.names().toArray(new String[0]))
                        .seed(seed)
                        .fit(table, context);
                yield rows -> {
                    Prepared prepared = model.prepare(Table.of(rows), context);
                    return prepared.spread(Table.of(prepared.matrix())).toMatrix();
                };
            }
            case MEAN, AUTO -> {
                ColumnSurvey survey = ColumnSurvey.of(data, context);
                Matrix means = Matrix.of(IntStream.range(0, data.columns())
                        .mapToDouble(survey::mean)
                        .toArray());
                yield rows -> means.select(new int[rows.rows()]);
            }
        };
    }

    private static long fillGaps(DenseMatrix data, Matrix estimates, ColumnSurvey survey, List<String> notes) {
        long cells = 0;
        int empty = 0;
        for (int row = 0; row < data.rows(); row++) {
            double[] values = data.row(row);
            if (Arrays.stream(values).allMatch(Double::isNaN)) {
                empty++;
                continue;
            }
            for (int column = 0; column < values.length; column++) {
                if (Double.isNaN(values[column])) {
                    data.set(row, column, survey.confine(estimates.get(row, column), column));
                    cells++;
                }
            }
        }
        if (empty > 0) {
            notes.add("Left " + Words.count(empty, "row") + " empty, with nothing to go on.");
        }
        return cells;
    }
}
