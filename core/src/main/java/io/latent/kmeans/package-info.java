/** k-means, and the choice of k. Start at {@link io.latent.kmeans.KMeans}. */
@NullMarked
package io.latent.kmeans;

import org.jspecify.annotations.NullMarked;
