/** Recommenders, which all serve through {@link io.latent.recommend.Recommender}, and formulas that rank by votes. */
@NullMarked
package io.latent.recommend;

import org.jspecify.annotations.NullMarked;
