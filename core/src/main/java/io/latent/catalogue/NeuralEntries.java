package io.latent.catalogue;

import io.latent.neural.Autoencoder;
import io.latent.neural.Vae;
import java.util.List;

/** The algorithms for neural and energy models. */
final class NeuralEntries {
    static final List<Catalogue.Entry> ALL = List.of(
            new Catalogue.Entry(
                    "autoencoder",
                    "A short code for each row, from which a network rebuilds it",
                    "images.npy --layers 256,32 -o codes.npy --save codes.latent",
                    () -> Autoencoder.ALGORITHM),
            new Catalogue.Entry(
                    "vae",
                    "A variational autoencoder: codes, likelihoods and new rows",
                    "images.npy --layers 400,20 --save vae.latent",
                    () -> Vae.ALGORITHM));

    private NeuralEntries() {}
}
