/** Eigenpairs of a matrix or of an operator that is not stored, and the scatter of rows that come a block at a time. */
@NullMarked
package io.latent.linalg;

import org.jspecify.annotations.NullMarked;
