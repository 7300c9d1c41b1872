/**
 * Autoencoders, variational autoencoders, adversarial networks and the filling of gaps. Start at
 * {@link io.latent.neural.Autoencoder}.
 */
@NullMarked
package io.latent.neural;

import org.jspecify.annotations.NullMarked;
