package io.latent.catalogue;

import io.latent.energy.Boltzmann;
import io.latent.energy.Classifier;
import io.latent.energy.Dbn;
import io.latent.energy.Mrf;
import io.latent.energy.Rbm;
import io.latent.neural.Autoencoder;
import io.latent.neural.Gan;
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
                    () -> Vae.ALGORITHM),
            new Catalogue.Entry(
                    "gan",
                    "A generative adversarial network, which draws rows like the data",
                    "customers.csv --save gan.latent",
                    () -> Gan.ALGORITHM),
            new Catalogue.Entry(
                    "rbm",
                    "A restricted Boltzmann machine: binary features, energies and new rows",
                    "images.npy -k 256 -o features.npy",
                    () -> Rbm.ALGORITHM),
            new Catalogue.Entry(
                    "dbn",
                    "A deep belief network: stacked RBMs, which may be fine-tuned as one",
                    "images.npy --layers 256,64 --fine-tune 5 -o features.npy",
                    () -> Dbn.ALGORITHM),
            new Catalogue.Entry(
                    "classifier",
                    "Classes from a few labels, on layers that were pretrained on all rows",
                    "digits.csv --target digit -o classes.csv",
                    () -> Classifier.ALGORITHM),
            new Catalogue.Entry(
                    "boltzmann",
                    "A fully connected Boltzmann machine of up to 20 binary units",
                    "answers.csv --hidden 2 --save answers.latent",
                    () -> Boltzmann.ALGORITHM),
            new Catalogue.Entry(
                    "mrf",
                    "Cleans a noisy black and white PNG, with a Markov random field",
                    "noisy.png -o clean.png",
                    () -> Mrf.ALGORITHM));

    private NeuralEntries() {}
}
