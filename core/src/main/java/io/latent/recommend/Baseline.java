package io.latent.recommend;

import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.parallel.Context;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rating as the sum of a user's and an item's bias. Their priors are learnt, by empirical Bayes.
 *
 * @param expectations what a new user's choices say of their bias, unless choices showed no pattern
 */
record Baseline(Biases users, Biases items, @Nullable Expectations expectations) {
    private static final int ITERATIONS = 15;
    private static final double LEAST_NOISE = 1e-4;

    /** The features of the users or of the items, and what they lead one to expect. */
    private record Described(Tile features, Leanings leanings) {
        static Described by(Tile features, Context context) {
            return new Described(features, new Leanings(Leanings.gram(features, context)));
        }

        void learn(Biases biases) {
            leanings.learnBiases(Leanings.sums(features, biases), biases.centre);
            leanings.lean(features, biases);
        }
    }

    static Baseline fit(SparseMatrix byUser, SparseMatrix byItem, Optional<Habits> habits, Context context) {
        Biases users = new Biases(byUser.rows());
        Biases items = new Biases(byItem.rows());
        Optional<Described> ofUsers = habits.map(found -> Described.by(found.ofUsers(byUser, context), context));
        Optional<Described> ofItems = habits.map(found -> Described.by(found.ofItems(byItem), context));
        double noise = 1;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            context.checkCancelled();
            update(items, byItem, users);
            double error = update(users, byUser, items);
            ofUsers.ifPresent(side -> side.learn(users));
            ofItems.ifPresent(side -> side.learn(items));
            double doubt = items.learn(byItem, noise, false) + users.learn(byUser, noise, false);
            noise = Math.max(LEAST_NOISE, error + doubt);
        }
        update(users, byUser, items);
        return new Baseline(
                users,
                items,
                ofUsers.map(side -> new Expectations(habits.orElseThrow(), side.leanings.biasSlopes))
                        .orElse(null));
    }

    /** Returns the plain means of the users or of the items, and no bias on the other side. */
    static Baseline ofMeans(Feedback feedback, boolean ofUsers) {
        Baseline baseline = new Baseline(new Biases(feedback.users.size()), new Biases(feedback.items.size()), null);
        Biases means = ofUsers ? baseline.users : baseline.items;
        Biases none = ofUsers ? baseline.items : baseline.users;
        means.penalty = Double.MIN_NORMAL;
        none.penalty = Double.MAX_VALUE;
        update(means, ofUsers ? feedback.byUser : feedback.byItem(), none);
        return baseline;
    }

    /** Sets one side's biases, and returns the mean squared error. */
    private static double update(Biases own, SparseMatrix cells, Biases others) {
        double error = 0;
        for (int row = 0; row < cells.rows(); row++) {
            error += update(own, cells, row, others.values);
        }
        return error / cells.entries();
    }

    private static double update(Biases own, SparseMatrix cells, int row, float[] others) {
        double sum = 0;
        double squares = 0;
        for (int entry = cells.start(row); entry < cells.start(row + 1); entry++) {
            double rest = cells.value(entry) - others[cells.index(entry)];
            sum += rest;
            squares += rest * rest;
        }
        int count = cells.start(row + 1) - cells.start(row);
        own.values[row] = own.best(sum, count, own.leanings[row]);
        double bias = own.values[row];
        return squares - bias * (2 * sum - count * bias);
    }

    /** Returns the bias of a user, known or new. */
    double biasOf(History history) {
        if (history.user() >= 0) {
            return users.of(history.user());
        }
        double sum = 0;
        for (int place = 0; place < history.size(); place++) {
            sum += history.cell(place) - items.values[history.item(place)];
        }
        return users.best(sum, history.size(), expectations == null ? 0 : expectations.leaning(history));
    }

    /** Returns what the biases leave unexplained of every rating, by user. */
    SparseMatrix residuals(SparseMatrix byUser) {
        float[] cells = new float[byUser.entries()];
        for (int user = 0; user < byUser.rows(); user++) {
            for (int entry = byUser.start(user); entry < byUser.start(user + 1); entry++) {
                cells[entry] = byUser.value(entry) - users.values[user] - items.values[byUser.index(entry)];
            }
        }
        return byUser.withValues(cells);
    }

    /** Returns what they leave unexplained of one user's ratings. */
    History residuals(History history) {
        float bias = (float) biasOf(history);
        int[] seen = new int[history.size()];
        float[] cells = new float[seen.length];
        for (int place = 0; place < seen.length; place++) {
            seen[place] = history.item(place);
            cells[place] = history.cell(place) - bias - items.values[seen[place]];
        }
        return History.of(history.user(), items.values.length, seen, cells);
    }

    void write(ModelState state) {
        users.write(state, "user");
        items.write(state, "item");
        if (expectations != null) {
            expectations.write(state);
        }
    }

    static Baseline read(ModelState state, Feedback feedback) {
        return new Baseline(
                Biases.read(state, "user", feedback.users.size()),
                Biases.read(state, "item", feedback.items.size()),
                Expectations.read(state, feedback.items.size()));
    }
}
