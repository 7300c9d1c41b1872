/** The linear algebra that several families share: products, covariance, eigenpairs and linear maps. */
@NullMarked
package io.latent.linalg;

import org.jspecify.annotations.NullMarked;
