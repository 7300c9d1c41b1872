package io.latent.report.explore;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.model.Option;
import io.latent.model.Options;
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
    public Explorer k(int k) {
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
        Survey survey = Survey.of(table, options.get(COLUMNS), options.get(IGNORE), options.random());
        Search search = Search.of(table, survey, options, context);
        if (search.grouping().kind() == Grouping.Kind.NONE
                && options.get(COLUMNS).isEmpty()) {
            search = survey.turnedToCategories()
                    .map(turned -> Search.of(table, turned, options, context))
                    .filter(second -> second.grouping().kind() == Grouping.Kind.GROUPS
                            || survey.measures().size() == 1)
                    .orElse(search);
        }
        return new Exploration(table, options, search, context);
    }

    /** Explores ratings or baskets. Their items are what is grouped, so there are no columns to choose. */
    public ItemExploration explore(Interactions data) {
        return explore(data, Context.defaults());
    }

    public ItemExploration explore(Interactions data, Context context) {
        if (choosesColumns()) {
            throw new InvalidInputException(
                    "columns can be chosen or ignored only in a table, not in ratings or baskets");
        }
        return new ItemExploration(data, options, context);
    }

    /** Returns whether any columns were asked for or ignored. */
    public boolean choosesColumns() {
        return !options.get(COLUMNS).isEmpty() || !options.get(IGNORE).isEmpty();
    }

    /** One look for groups, in one choice of columns. */
    record Search(Survey survey, Space space, Sample sample, Grouping grouping) {
        static Search of(Table table, Survey survey, Options options, Context context) {
            long seed = options.get(Options.SEED);
            Space space = Space.of(table, survey, seed, context);
            Sample sample = space.sample(survey, seed, context);
            return new Search(
                    survey, space, sample, new GroupSearch(survey, sample, seed, context).run(options.find(K)));
        }
    }
}
