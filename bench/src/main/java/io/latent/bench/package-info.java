/** The Java side of the benchmarks: JMH for the kernels, and warm timings of the API. bench/run drives both. */
@NullMarked
package io.latent.bench;

import org.jspecify.annotations.NullMarked;
