/** Nearest neighbours: the graph of a data set's own rows, and an index that answers queries. */
@NullMarked
package io.latent.search;

import org.jspecify.annotations.NullMarked;
