/** From a table to the matrix that an algorithm needs, and pipelines that save and apply both as one. */
@NullMarked
package io.latent.prepare;

import org.jspecify.annotations.NullMarked;
