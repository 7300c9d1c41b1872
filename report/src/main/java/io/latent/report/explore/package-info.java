/** Finds and describes the structure of any table, with no options needed. Start at {@link io.latent.report.explore.Explorer}. */
@NullMarked
package io.latent.report.explore;

import org.jspecify.annotations.NullMarked;
