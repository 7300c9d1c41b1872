/** The analysis behind {@code explore}, and the HTML pages. */
@NullMarked
package io.latent.report;

import org.jspecify.annotations.NullMarked;
