package io.latent.prepare;

import io.latent.data.DenseMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns a table into a matrix: chooses columns, fills gaps, scales numbers and encodes categories. Its model remembers
 * each choice, and does the same to new tables.
 *
 * <p>By default it uses the numeric columns as they are, and carries text and identifiers along unused.
 */
public final class Preparation extends Estimator<Table, PreparationModel, Preparation> {
    /** How each numeric column is scaled. Sparse columns are never shifted, so that they stay sparse. */
    public enum Scale {
        NONE,
        /** To mean 0 and standard deviation 1. */
        STANDARD,
        /** To median 0 and interquartile range 1. */
        ROBUST,
        /** A logarithm that also takes zeros and negative values, and then as standard. */
        LOG,
        /** To the range from 0 to 1. */
        UNIT,
        /** As log for a column with a long tail, and as standard for the others. */
        AUTO
    }

    /** What becomes of a missing number. A row with no number at all is always left out. */
    public enum Missing {
        /** It is estimated from the rest of its row. */
        ESTIMATE,
        MEDIAN,
        /** Its row is left out. */
        DROP,
        ERROR
    }

    static final Option<List<String>> COLUMNS = Option.names("columns", "Use only these columns");
    static final Option<List<String>> IGNORE = Option.names("ignore", "Carry these columns along unused");
    static final Option<List<String>> CATEGORICAL =
            Option.names("categorical", "Use these columns as categories, with a 0/1 column for each value");
    static final Option<Scale> SCALE = Option.choice("scale", Scale.NONE, "How numeric columns are scaled");
    static final Option<Missing> MISSING = Option.choice("missing", Missing.ESTIMATE, "What becomes of a missing cell");

    public static final Algorithm<Table, PreparationModel> ALGORITHM = new Algorithm<>(
            "preparation",
            Table.class,
            List.of(COLUMNS, IGNORE, CATEGORICAL, SCALE, MISSING),
            Preparation::new,
            PreparationModel::read);

    private Preparation(Options options) {
        super(options);
    }

    public static Preparation defaults() {
        return of(ALGORITHM.defaults());
    }

    /** Takes values for the options of {@link #ALGORITHM}. */
    public static Preparation of(Options options) {
        return new Preparation(options);
    }

    /** Uses only these columns, and any that are categorical. */
    public Preparation columns(String... names) {
        return with(COLUMNS, List.of(names));
    }

    /** Leaves these columns out, as well as any that were left out before. */
    public Preparation ignore(String... names) {
        return with(
                IGNORE,
                Stream.concat(options().get(IGNORE).stream(), Stream.of(names))
                        .distinct()
                        .toList());
    }

    /** Encodes each value of these columns as a column of its own. A missing or new value is 0 in all of them. */
    public Preparation categorical(String... names) {
        return with(CATEGORICAL, List.of(names));
    }

    public Preparation scale(Scale scale) {
        return with(SCALE, scale);
    }

    public Preparation missing(Missing missing) {
        return with(MISSING, missing);
    }

    @Override
    public Fitted<PreparationModel> fitted(Table table, Context context) {
        Prepared prepared = prepare(table, context);
        return new Fitted<>(
                prepared.model(),
                () -> prepared.spread(
                        Table.of(prepared.matrix(), prepared.model().features())));
    }

    /** Fits on a table, and returns it prepared. */
    public Prepared prepare(Table table, Context context) {
        return prepare(table, false, context);
    }

    /** Prepares for a method which, if it tolerates gaps, gets them in place of estimates. */
    Prepared prepare(Table table, boolean toleratesGaps, Context context) {
        if (table.rows() == 0) {
            throw new InvalidInputException("the data has no rows");
        }
        List<String> notes = new ArrayList<>(table.origin().notes());
        ColumnChoice choice = ColumnChoice.of(table, options(), notes);
        Matrix numbers = choice.numbers(table);
        boolean leavesGaps =
                toleratesGaps && options().get(MISSING) == Missing.ESTIMATE && numbers instanceof DenseMatrix;
        Gaps gaps = Gaps.of(numbers, table, choice.numeric(), options().get(MISSING), leavesGaps, context);
        Matrix kept = gaps.keptRows(numbers);
        Scaling scaling = Scaling.fit(kept, options().get(SCALE), context);
        OneHot categories = OneHot.fit(choice.categories(table));
        notes.addAll(gaps.notes());
        notes.addAll(scaling.notes(choice.numeric(), options().get(SCALE)));
        notes.addAll(categories.notes(choice.categorical()));
        GapFiller filler = GapFiller.lazily(
                kept,
                options().get(MISSING) == Missing.ESTIMATE && !leavesGaps,
                options().random());
        PreparationModel model = new PreparationModel(
                options(), FitReport.solved(notes), choice, filler, leavesGaps, scaling, categories);
        return model.finish(table, kept, gaps, context);
    }

    @Override
    protected Preparation copy(Options options) {
        return new Preparation(options);
    }
}
