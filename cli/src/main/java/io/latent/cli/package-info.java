/** The command line: arguments, the terminal's output and exit codes. It does no numerics. */
@NullMarked
package io.latent.cli;

import org.jspecify.annotations.NullMarked;
