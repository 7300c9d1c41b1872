package io.latent.catalogue;

import io.latent.recommend.Als;
import io.latent.recommend.Associations;
import io.latent.recommend.AutoRec;
import io.latent.recommend.Neighbors;
import io.latent.recommend.Popular;
import io.latent.recommend.RatingsRbm;
import java.util.List;

/** The algorithms for recommenders. */
final class RecommenderEntries {
    static final List<Catalogue.Entry> ALL = List.of(
            new Catalogue.Entry(
                    "als",
                    "Recommend by matrix factorization of ratings, clicks or counts",
                    "ratings.csv --save films.latent",
                    () -> Als.ALGORITHM),
            new Catalogue.Entry(
                    "neighbors",
                    "Recommend from similar items or users, with reasons",
                    "ratings.csv --by item --save films.latent",
                    () -> Neighbors.ALGORITHM),
            new Catalogue.Entry(
                    "popular",
                    "Recommend the most popular or best rated items",
                    "ratings.csv --half-life 30 --save films.latent",
                    () -> Popular.ALGORITHM),
            new Catalogue.Entry(
                    "autorec",
                    "Recommend by an autoencoder of ratings",
                    "ratings.csv --save films.latent",
                    () -> AutoRec.ALGORITHM),
            new Catalogue.Entry(
                    "rbm-ratings",
                    "Recommend by a Boltzmann machine of ratings",
                    "ratings.csv --save films.latent",
                    () -> RatingsRbm.ALGORITHM),
            new Catalogue.Entry(
                    "associations",
                    "Find products that are bought together",
                    "baskets.csv --min-support 0.01 -o rules.csv",
                    () -> Associations.ALGORITHM));

    private RecommenderEntries() {}
}
