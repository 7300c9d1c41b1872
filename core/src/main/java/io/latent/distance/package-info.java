/** Distances between rows, formed a tile at a time by a matrix product and reduced while the tile is in cache. */
@NullMarked
package io.latent.distance;

import org.jspecify.annotations.NullMarked;
