/**
 * Models that give each state an energy: Boltzmann machines, deep belief networks and Markov random fields, with the
 * classifier that pretrained layers lead to. Start at {@link io.latent.energy.Rbm}.
 */
@NullMarked
package io.latent.energy;

import org.jspecify.annotations.NullMarked;
