/**
 * What models share besides their contract: safe writing of files, lazy values and reconstruction errors.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.model.internal;

import org.jspecify.annotations.NullMarked;
