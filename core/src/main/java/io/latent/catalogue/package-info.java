/** The list of every algorithm, and the way to open any saved model. */
@NullMarked
package io.latent.catalogue;

import org.jspecify.annotations.NullMarked;
