/**
 * The few hot loops, each in a SIMD and a scalar form behind one type. {@link io.latent.kernels.Backend} picks the form
 * once per JVM.
 *
 * <p>Every kernel gives the same bits before and after the JIT compiles it: lanes are summed in a fixed order, and exp
 * and log are polynomials. Kernels run on the calling thread.
 */
@NullMarked
package io.latent.kernels;

import org.jspecify.annotations.NullMarked;
