/** The main class of the jar for spark-submit. It uses only what the package above offers to any application. */
@NullMarked
package io.latent.spark.submit;

import org.jspecify.annotations.NullMarked;
