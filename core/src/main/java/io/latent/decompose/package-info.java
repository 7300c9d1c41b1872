/** Linear decompositions. Start at {@link io.latent.decompose.Pca}. */
@NullMarked
package io.latent.decompose;

import org.jspecify.annotations.NullMarked;
