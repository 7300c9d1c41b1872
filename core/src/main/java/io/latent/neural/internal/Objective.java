package io.latent.neural.internal;

import java.util.List;

/** A loss for each row of a batch. Backpropagation, contrastive divergence and both sides of a GAN all take this form. */
public interface Objective {
    /** Returns the terms of the gradient, on tiles that {@link #evaluate} fills. It is asked once. */
    List<Term> gradient();

    /** Does what concerns the whole batch, before any shard of it is evaluated. */
    default void prepare(Batch batch) {}

    /** Sets the loss of each slot in a range and, if the batch is for learning, its rows of the gradient's tiles. */
    void evaluate(Batch batch, int from, int to);
}
