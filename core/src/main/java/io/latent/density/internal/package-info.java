/**
 * The ridge that mixtures and hidden Markov models add to their covariances.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.density.internal;

import org.jspecify.annotations.NullMarked;
