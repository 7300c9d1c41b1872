/** A picture for every model. Start at {@link io.latent.report.models.ModelPage}. */
@NullMarked
package io.latent.report.models;

import org.jspecify.annotations.NullMarked;
