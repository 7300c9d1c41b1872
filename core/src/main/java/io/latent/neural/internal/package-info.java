/**
 * The small neural stack under the neural and energy models. It is not for users, and may change in any release.
 *
 * <p>A step has two rounds. First each thread takes a shard of the batch's rows through an
 * {@link io.latent.neural.internal.Objective}. Then each takes slices of the weights, forms their gradient as a product
 * over all the rows, and updates them while it is in cache. No sum depends on who did what, so neither do the bits.
 */
@NullMarked
package io.latent.neural.internal;

import org.jspecify.annotations.NullMarked;
