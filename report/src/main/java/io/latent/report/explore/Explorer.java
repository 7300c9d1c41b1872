package io.latent.report.explore;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.model.Predictor;
import io.latent.parallel.Context;
import java.util.List;

/**
 * Finds the structure of a table with no options needed. It chooses and scales the columns, tries several kinds of
 * clustering on a sample, and keeps the finest grouping whose groups have real gaps between them and come back when rows
 * are resampled. If there is none, it says so. Immutable.
 */
public final class Explorer {
    static final Option<Integer> K =
            Option.integer("k", 2, "Number of segments to make, whether or not the data has groups");
    static final Option<List<String>> COLUMNS = Option.names("columns", "Seek groups in only these columns");
    static final Option<List<String>> IGNORE = Option.names("ignore", "Leave these columns out altogether");

    /** The options of an exploration, with their defaults. */
    public static final Options OPTIONS = Options.of("explore", List.of(K, COLUMNS, IGNORE, Options.SEED));

    private final Options options;

    private Explorer(Options options) {
        this.options = options;
    }

    public static Explorer defaults() {
        return of(OPTIONS);
    }

    /** Takes values for {@link #OPTIONS}. */
    public static Explorer of(Options options) {
        return new Explorer(options);
    }

    /** Asks for this many segments. They are called groups only if there are gaps between them. */
    public Explorer segments(int k) {
        return of(options.with(K, k));
    }

    public Explorer columns(String... names) {
        return of(options.with(COLUMNS, List.of(names)));
    }

    public Explorer ignore(String... names) {
        return of(options.with(IGNORE, List.of(names)));
    }

    public Explorer seed(long seed) {
        return of(options.with(Options.SEED, seed));
    }

    public Exploration explore(Table table) {
        return explore(table, Context.defaults());
    }

    public Exploration explore(Table table, Context context) {
        if (table.rows() == 0) {
            throw new InvalidInputException("the data has no rows");
        }
        long seed = options.get(Options.SEED);
        Survey survey = Survey.of(table, options.get(COLUMNS), options.get(IGNORE), options.random());
        Space space = Space.of(table, survey, seed, context);
        Grouping grouping = new GroupSearch(space, seed, context).run(options.find(K), survey.mayHaveGroups());
        int[] labels = ((Predictor) grouping.model()).predict(space.points(), context);
        Layout layout = Layout.of(survey, space, seed, context);
        Neighbourhoods neighbourhoods = Neighbourhoods.of(survey, space, labels, layout, seed, context);
        return new Exploration(table, options, survey, space, grouping, labels, layout, neighbourhoods);
    }
}
