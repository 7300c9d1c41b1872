package io.latent.recommend;

import io.latent.data.Ids;
import io.latent.data.InvalidInputException;
import io.latent.data.Ratings;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import io.latent.model.Option;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import io.latent.recommend.internal.SparseRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Ratings as every recommender keeps them: one cell for each pair, on a common {@link Scale}. */
final class Feedback {
    static final Option<Boolean> IMPLICIT =
            Option.flag("implicit", "Take the values as counts of use, and what is absent as weak dislike");

    private static final float FARTHEST = 1e6f;

    final Ids users;
    final Ids items;
    final Scale scale;
    final SparseMatrix byUser;
    private final Lazy<SparseMatrix> byItem;
    final Population population;

    /**
     * All who were fitted. After a fit on a cluster, the feedback that one machine holds may be that of only some of them.
     *
     * @param popularity the share of them who like each item
     */
    record Population(int users, long pairs, Supplier<float[]> popularity) {}

    private Feedback(Ids users, Ids items, Scale scale, SparseMatrix byUser) {
        this(
                users,
                items,
                scale,
                byUser,
                new Population(
                        users.size(), byUser.entries(), Lazy.of(() -> shares(likes(byUser, scale), users.size()))));
    }

    private Feedback(Ids users, Ids items, Scale scale, SparseMatrix byUser, Population population) {
        this.users = users;
        this.items = items;
        this.scale = scale;
        this.byUser = byUser;
        this.population = population;
        byItem = Lazy.of(byUser::transpose);
    }

    /** Returns the feedback of a population that is elsewhere, from the sum of its {@link #likes}. */
    static Feedback withoutUsers(Ids items, Scale scale, double[] likes, int users, long pairs) {
        float[] shares = shares(likes, users);
        return new Feedback(
                new Ids(List.of()),
                items,
                scale,
                SparseRow.stack(List.of(), items.size()),
                new Population(users, pairs, () -> shares));
    }

    /** Returns the feedback of other users of the same population. */
    Feedback withUsers(Ids others, SparseMatrix cells) {
        return new Feedback(others, items, scale, cells, population);
    }

    boolean isWhole() {
        return users.size() == population.users;
    }

    /** Returns the kind that was asked for. Rows with no values can only be implicit. */
    static Scale.Kind kindOf(Ratings ratings, boolean implicit) {
        return implicit || !ratings.hasValues() ? Scale.Kind.IMPLICIT : Scale.Kind.RATINGS;
    }

    /** Most data repeats no pair, and so needs no copy with one row for each. */
    static Feedback of(Ratings ratings, Scale.Kind kind, List<String> notes, Context context) {
        requireUsable(ratings, kind);
        Scale scale = Scale.of(ratings, kind);
        return ratings.toMatrix(scale::encode, context)
                .map(cells -> new Feedback(ratings.users(), ratings.items(), scale, cells))
                .orElseGet(() -> ofDistinct(distinct(ratings, kind, notes), kind));
    }

    private static void requireUsable(Ratings ratings, Scale.Kind kind) {
        if (ratings.size() == 0) {
            throw new InvalidInputException("there are no ratings to learn from");
        }
        for (int row = 0; kind != Scale.Kind.RATINGS && row < ratings.size(); row++) {
            if (ratings.value(row) < 0) {
                throw negativeCount(ratings.value(row), ratings.items().name(ratings.item(row)));
            }
        }
    }

    /** Returns one row for each pair, and notes what became of the others. */
    static Ratings distinct(Ratings ratings, Scale.Kind kind, List<String> notes) {
        requireUsable(ratings, kind);
        boolean counts = kind != Scale.Kind.RATINGS;
        Ratings pairs = ratings.distinct(counts ? Ratings.Repeats.SUM : Ratings.Repeats.LATEST);
        noteRepeats(ratings.size() - pairs.size(), kind, notes);
        return pairs;
    }

    static void noteRepeats(long repeats, Scale.Kind kind, List<String> notes) {
        if (repeats > 0) {
            notes.add("Found " + Words.count(repeats, "repeat") + " of a user and item: "
                    + (kind == Scale.Kind.RATINGS
                            ? "the latest rating stands, by time or else by line."
                            : "the counts were added up."));
        }
    }

    private static InvalidInputException negativeCount(double value, String item) {
        return InvalidInputException.of("a count cannot be negative, and item '%s' has one of %s", item, value);
    }

    static Feedback ofDistinct(Ratings pairs, Scale.Kind kind) {
        Scale scale = Scale.of(pairs, kind);
        float[] cells = new float[pairs.size()];
        for (int row = 0; row < cells.length; row++) {
            cells[row] = scale.encode(pairs.value(row));
        }
        return new Feedback(pairs.users(), pairs.items(), scale, pairs.toMatrix(cells));
    }

    SparseMatrix byItem() {
        return byItem.get();
    }

    /** Returns the share of all users who like each item, not a copy. */
    float[] popularity() {
        return population.popularity.get();
    }

    /** Returns the sum of some users' likings of each item. */
    static double[] likes(SparseMatrix byUser, Scale scale) {
        double[] likes = new double[byUser.columns()];
        for (int user = 0; user < byUser.rows(); user++) {
            addLikings(byUser, user, scale, likes);
        }
        return likes;
    }

    private static float[] shares(double[] likes, int users) {
        float[] shares = new float[likes.length];
        for (int item = 0; item < shares.length; item++) {
            shares[item] = (float) (likes[item] / users);
        }
        return shares;
    }

    private static void addLikings(SparseMatrix byUser, int user, Scale scale, double[] likes) {
        for (int entry = byUser.start(user), end = byUser.start(user + 1); entry < end; entry++) {
            likes[byUser.index(entry)] += scale.liking(byUser.value(entry));
        }
    }

    /** Returns a user's history, which is empty for -1. */
    History history(int user) {
        return user < 0 ? history(Map.of()) : new History(byUser, user, user);
    }

    /** Returns a new user's history, without the items that are unknown. */
    History history(Map<String, ? extends Number> values) {
        values.forEach((item, value) -> {
            if (scale.kind() != Scale.Kind.RATINGS && value.doubleValue() < 0) {
                throw negativeCount(value.doubleValue(), item);
            }
            float cell = scale.encode(value.doubleValue());
            if (Float.isNaN(cell) || Math.abs(cell) > FARTHEST) {
                throw InvalidInputException.of("item '%s' has the value %s, which is far off the scale", item, value);
            }
        });
        int[] known = values.keySet().stream()
                .mapToInt(items::indexOf)
                .filter(item -> item >= 0)
                .sorted()
                .toArray();
        float[] cells = new float[known.length];
        for (int place = 0; place < known.length; place++) {
            cells[place] = scale.encode(
                    Objects.requireNonNull(values.get(items.name(known[place]))).doubleValue());
        }
        return History.of(-1, items.size(), known, cells);
    }

    void write(ModelState state) {
        state.put("users", users.names()).put("items", items.names()).put("seen", byUser);
        scale.write(state);
        if (!isWhole()) {
            state.put("population", new long[] {population.users, population.pairs})
                    .put("popularity", popularity());
        }
    }

    static Feedback read(ModelState state) {
        Ids users = new Ids(state.strings("users", ModelState.ANY));
        Ids items = new Ids(state.strings("items", ModelState.ANY));
        SparseMatrix seen = state.matrix("seen", SparseMatrix.class, users.size(), items.size());
        if (!state.has("population")) {
            return new Feedback(users, items, Scale.read(state), seen);
        }
        long[] counts = state.longs("population", 2);
        float[] shares = state.floats("popularity", items.size());
        return new Feedback(
                users, items, Scale.read(state), seen, new Population((int) counts[0], counts[1], () -> shares));
    }
}
