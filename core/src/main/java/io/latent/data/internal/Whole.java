package io.latent.data.internal;

import io.latent.parallel.Context;
import java.util.Optional;

/** Data that is all in this machine's memory. */
record Whole<P>(P part) implements Parts<P> {
    @Override
    public <R> R reduce(Step<P, R> step, Merge<R> merge, Context context) {
        return step.on(part, context);
    }

    @Override
    public <Q> Parts<Q> map(Step<P, Q> step, Context context) {
        return new Whole<>(step.on(part, context));
    }

    @Override
    public Optional<P> whole() {
        return Optional.of(part);
    }
}
