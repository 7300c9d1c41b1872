/**
 * What the families share in handling data, and the seam between an algorithm and the place where its data lies: a fit
 * that is written over {@link io.latent.data.internal.Parts} runs unchanged on one matrix in memory and on a cluster. Not
 * for users: it may change in any release.
 */
@NullMarked
package io.latent.data.internal;

import org.jspecify.annotations.NullMarked;
