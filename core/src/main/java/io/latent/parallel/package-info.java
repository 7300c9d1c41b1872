/** Threads, progress and cancellation. Work is cut into fixed blocks, so results do not depend on the thread count. */
@NullMarked
package io.latent.parallel;

import org.jspecify.annotations.NullMarked;
