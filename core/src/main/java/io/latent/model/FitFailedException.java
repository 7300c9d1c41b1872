package io.latent.model;

/** A fit diverged, or could not reach a sound model from sound input. */
public final class FitFailedException extends RuntimeException {
    public FitFailedException(String message) {
        super(message);
    }
}
