package io.latent.neural.internal;

import java.util.List;

/** What {@link Training} drives. */
public interface Learner {
    /** Takes a step, and returns the sum of the rows' losses before it. */
    double learn(Batch batch, double rate);

    /** Returns the sum of the rows' losses. */
    double judge(Batch batch);

    /** Returns all that it changes. */
    List<Weights> weights();
}
