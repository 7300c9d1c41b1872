/** Input for decompositions that is not a stored matrix: an operator, or the scatter of rows that come a block at a time. */
@NullMarked
package io.latent.linalg;

import org.jspecify.annotations.NullMarked;
