/** Sequences as the Spark module hands them over. Not for users: it may change in any release. */
@NullMarked
package io.latent.sequence.internal;

import org.jspecify.annotations.NullMarked;
