/** Trees of clusters: agglomerative clustering, and HDBSCAN. */
@NullMarked
package io.latent.hierarchy;

import org.jspecify.annotations.NullMarked;
