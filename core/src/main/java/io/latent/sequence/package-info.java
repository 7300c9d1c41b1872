/** Models of sequences: Markov chains, hidden Markov models, taggers and classifiers of whole sequences. */
@NullMarked
package io.latent.sequence;

import org.jspecify.annotations.NullMarked;
