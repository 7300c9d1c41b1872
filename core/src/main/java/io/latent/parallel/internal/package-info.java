/**
 * The threads, and the cutting of work into blocks that give the same bits on any number of them.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.parallel.internal;

import org.jspecify.annotations.NullMarked;
