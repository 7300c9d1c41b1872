package io.latent.neural;

/** What a hidden unit does to its weighted sum. */
public enum Activation {
    /** max(x, 0). */
    RELU,
    /** max(x, x / 5). */
    LEAKY_RELU,
    SIGMOID,
    TANH,
    LINEAR
}
