package io.latent.model.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of a model that is costly and seldom needed, and so is built on first use. Thread-safe. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> builder;
    private volatile @Nullable T value;

    private Lazy(Supplier<T> builder) {
        this.builder = builder;
    }

    /** Takes a builder that always gives the same: threads that meet at the first use may each run it. */
    public static <T> Lazy<T> of(Supplier<T> builder) {
        return new Lazy<>(builder);
    }

    @Override
    public T get() {
        T known = value;
        if (known == null) {
            known = builder.get();
            value = known;
        }
        return known;
    }
}
