/** Latent beside other JVM libraries, in one warm JVM. Only the profile {@code jvm-peers} builds it. */
@NullMarked
package io.latent.bench.jvm;

import org.jspecify.annotations.NullMarked;
