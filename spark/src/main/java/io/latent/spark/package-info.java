/**
 * Latent on Apache Spark: {@link io.latent.spark.LatentEstimator} and {@link io.latent.spark.LatentModel}.
 *
 * <p>No algorithm is written here. This package packs a DataFrame's rows into blocks, and hands them to core's estimators
 * as {@link io.latent.data.internal.Parts}.
 */
@NullMarked
package io.latent.spark;

import org.jspecify.annotations.NullMarked;
