/** What goes in and comes out: dense and sparse matrices, and tables of named columns. */
@NullMarked
package io.latent.data;

import org.jspecify.annotations.NullMarked;
