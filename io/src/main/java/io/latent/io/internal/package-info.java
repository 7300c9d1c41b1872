/**
 * JSON text, for summaries and pages.
 * Not for users: it may change in any release.
 */
@NullMarked
package io.latent.io.internal;

import org.jspecify.annotations.NullMarked;
