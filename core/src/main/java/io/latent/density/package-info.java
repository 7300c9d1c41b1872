/** Models of the density of rows: Gaussian mixtures and kernel estimates. */
@NullMarked
package io.latent.density;

import org.jspecify.annotations.NullMarked;
