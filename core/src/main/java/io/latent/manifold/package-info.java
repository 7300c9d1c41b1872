/** Maps that keep neighbours together: {@link io.latent.manifold.Tsne}, {@link io.latent.manifold.Isomap} and {@link io.latent.manifold.Lle}. */
@NullMarked
package io.latent.manifold;

import org.jspecify.annotations.NullMarked;
