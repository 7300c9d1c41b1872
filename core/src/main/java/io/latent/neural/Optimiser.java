package io.latent.neural;

/** How a gradient becomes a step. */
public enum Optimiser {
    /** Kingma and Ba (2015): each weight's step is its mean gradient over its root mean square. */
    ADAM,
    /** Polyak (1964): each step keeps nine tenths of the last. */
    MOMENTUM
}
