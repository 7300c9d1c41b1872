package io.latent.recommend;

import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import io.latent.recommend.internal.AlsUser;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A rating as the sum of two biases and a dot product.
 *
 * @param penalties those of a user's factors, with which a new user is folded in
 * @param priors what a new user's choices say of their taste, unless choices showed no pattern
 */
record RatingFactors(
        Biases userBiases,
        Biases itemBiases,
        Tile users,
        Tile items,
        Penalties penalties,
        @Nullable Priors priors) {
    /** The regressions of a user's bias and factors on their {@link Habits}. */
    record Priors(Expectations expectations, Tile slopes) {}

    private static final int FOLDING_ROUNDS = 4;

    int k() {
        return penalties.fixed().length;
    }

    RatingFactors withUsers(List<AlsUser> others) {
        Shard.Values values = Shard.Values.zeros(others.size(), k());
        for (int user = 0; user < others.size(); user++) {
            System.arraycopy(
                    others.get(user).factors(),
                    0,
                    values.factors().data(),
                    values.factors().start(user),
                    k());
            values.biases()[user] = others.get(user).bias();
        }
        return new RatingFactors(
                userBiases.over(values.biases()), itemBiases, values.factors(), items, penalties, priors);
    }

    IntToDoubleFunction predictor(History history) {
        if (history.user() >= 0) {
            return predictor(userBiases.of(history.user()), Factors.row(users, history.user()));
        }
        RowSolver solver = new RowSolver(items);
        float leaning = 0;
        if (priors != null && history.size() > 0) {
            leaning = priors.expectations.leaning(history);
            solver.expect(Tiles.times(priors.expectations.habits().of(history), priors.slopes), 0);
        }
        double bias = 0;
        for (int round = 0; round < FOLDING_ROUNDS; round++) {
            bias = penalties.solve(solver, history.cells(), history.row(), leaning, userBiases, itemBiases);
        }
        return predictor(bias, solver.solution);
    }

    private IntToDoubleFunction predictor(double bias, float[] user) {
        return item -> bias + itemBiases.of(item) + (item < 0 ? 0 : Factors.dot(user, items, item));
    }

    void write(ModelState state) {
        userBiases.write(state, "user");
        itemBiases.write(state, "item");
        state.put("user-factors", Factors.export(users, k())).put("item-factors", Factors.export(items, k()));
        penalties.write(state);
        if (priors != null) {
            priors.expectations.write(state);
            state.put("factor-slopes", Factors.export(priors.slopes, k()));
        }
    }

    static RatingFactors read(ModelState state, Feedback feedback) {
        Penalties penalties = Penalties.read(state);
        int k = penalties.fixed().length;
        Expectations expectations = Expectations.read(state, feedback.items.size());
        return new RatingFactors(
                Biases.read(state, "user", feedback.users.size()),
                Biases.read(state, "item", feedback.items.size()),
                Factors.read(state, "user-factors", feedback.users.size(), k),
                Factors.read(state, "item-factors", feedback.items.size(), k),
                penalties,
                expectations == null
                        ? null
                        : new Priors(expectations, Factors.read(state, "factor-slopes", Habits.FEATURES, k)));
    }
}
