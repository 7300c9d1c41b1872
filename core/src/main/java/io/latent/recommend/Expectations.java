package io.latent.recommend;

import io.latent.kernels.Tile;
import io.latent.linalg.internal.Tiles;
import io.latent.model.ModelState;
import org.jspecify.annotations.Nullable;

/** The users' {@link Leanings} as a model keeps them, to give a new user a prior from the items that they chose. */
record Expectations(Habits habits, Tile biasSlopes) {
    /** Returns how far a history leads one to expect its user's bias from the centre. */
    float leaning(History history) {
        return history.size() == 0
                ? 0
                : Tiles.times(habits.of(history), biasSlopes).get(0, 0);
    }

    void write(ModelState state) {
        state.put("item-traits", Factors.export(habits.traits(), Habits.FEATURES))
                .put("bias-slopes", Factors.export(biasSlopes, 1));
    }

    static @Nullable Expectations read(ModelState state, int items) {
        if (!state.has("item-traits")) {
            return null;
        }
        return new Expectations(
                new Habits(Factors.read(state, "item-traits", items, Habits.FEATURES)),
                Factors.read(state, "bias-slopes", Habits.FEATURES, 1).columnRange(0, 1));
    }
}
