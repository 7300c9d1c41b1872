/** The contract between estimators, models and their users: options, abilities, fit reports and the model file. */
@NullMarked
package io.latent.model;

import org.jspecify.annotations.NullMarked;
