/** Measures of a clustering: on its own, and against known labels. */
@NullMarked
package io.latent.evaluate;

import org.jspecify.annotations.NullMarked;
