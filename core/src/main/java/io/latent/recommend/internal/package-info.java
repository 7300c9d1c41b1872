/** A recommender as the Spark module holds it. Not for users: it may change in any release. */
@NullMarked
package io.latent.recommend.internal;

import org.jspecify.annotations.NullMarked;
