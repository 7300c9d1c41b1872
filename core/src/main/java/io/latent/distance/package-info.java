/** Distances between rows: those that an option can name, and your own. */
@NullMarked
package io.latent.distance;

import org.jspecify.annotations.NullMarked;
