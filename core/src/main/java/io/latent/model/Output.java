package io.latent.model;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;

/** What a model can give for new rows. */
public enum Output {
    PREDICT(Predictor.class),
    PROBABILITIES(Probabilistic.class),
    TRANSFORM(Transformer.class),
    RECONSTRUCT(Reconstructor.class),
    SCORE(Scorer.class);

    private final Class<?> ability;

    Output(Class<?> ability) {
        this.ability = ability;
    }

    boolean isGivenBy(MatrixModel model) {
        return ability.isInstance(model);
    }

    /** Throws, with what the model does give, unless it gives this. */
    public void requireGivenBy(MatrixModel model) {
        if (!isGivenBy(model)) {
            throw InvalidInputException.of(
                    "a %s model has no '%s'. It has %s",
                    model.algorithm(),
                    OptionType.word(this),
                    Words.list(model.outputs().stream().map(OptionType::word).toList()));
        }
    }
}
