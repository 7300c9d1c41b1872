/**
 * The linear algebra that several families share: products, covariance, iterations and linear maps.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.linalg.internal;

import org.jspecify.annotations.NullMarked;
