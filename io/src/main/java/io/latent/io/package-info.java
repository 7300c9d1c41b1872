/** Files to tables and back. Start at {@link io.latent.io.TableReader} and {@link io.latent.io.TableWriter}. */
@NullMarked
package io.latent.io;

import org.jspecify.annotations.NullMarked;
