/**
 * Distances between rows, formed a tile at a time by a matrix product and reduced while the tile is in cache.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.distance.internal;

import org.jspecify.annotations.NullMarked;
