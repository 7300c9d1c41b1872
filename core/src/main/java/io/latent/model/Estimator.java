package io.latent.model;

import io.latent.data.InvalidInputException;
import io.latent.parallel.Context;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * An immutable, validated set of options, which fits models. Each setter returns a new estimator.
 *
 * @param <I> what it fits on
 * @param <M> its model
 * @param <E> its own type, which the setters return
 */
public abstract class Estimator<I, M extends Model, E extends Estimator<I, M, E>> {
    private final Options options;

    protected Estimator(Options options) {
        this.options = options;
    }

    public final Options options() {
        return options;
    }

    /** Names what it holds beside its options, such as a starting model. Options alone cannot rebuild such an estimator. */
    public Optional<String> beyondOptions() {
        return Optional.empty();
    }

    /** Sets the seed of all random choices. */
    public final E seed(long seed) {
        return with(Options.SEED, seed);
    }

    /** Fits on every processor. */
    public final M fit(I data) {
        return fit(data, Context.defaults());
    }

    /**
     * Fits a model, and leaves the data unchanged.
     *
     * @throws InvalidInputException if the data or the options allow no sound model
     * @throws CancellationException if the context cancels the fit
     */
    public final M fit(I data, Context context) {
        return fitted(data, context).model();
    }

    /** Fits a model, and keeps its result for the rows that it was fitted on. */
    public abstract Fitted<M> fitted(I data, Context context);

    protected abstract E copy(Options newOptions);

    protected final <T> E with(Option<T> option, T value) {
        return copy(options.with(option, value));
    }

    @Override
    public String toString() {
        return options.toString();
    }
}
