/** Word vectors. Start at {@link io.latent.text.Word2Vec}. */
@NullMarked
package io.latent.text;

import org.jspecify.annotations.NullMarked;
