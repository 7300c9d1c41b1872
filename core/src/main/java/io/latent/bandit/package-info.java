/** Policies that learn which arm pays best while they choose. Start at {@link io.latent.bandit.Policy}. */
@NullMarked
package io.latent.bandit;

import org.jspecify.annotations.NullMarked;
