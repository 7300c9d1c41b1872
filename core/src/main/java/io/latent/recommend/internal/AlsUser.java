package io.latent.recommend.internal;

import java.io.Serializable;

/**
 * All that a factorization knows of one user.
 *
 * @param factors empty for implicit feedback, where a user is folded in from their history
 */
public record AlsUser(String id, SparseRow history, float[] factors, float bias) implements Serializable {}
