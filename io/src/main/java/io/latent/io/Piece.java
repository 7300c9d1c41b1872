package io.latent.io;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of delimited text that holds whole rows, and can be parsed by itself.
 *
 * @param offset where it starts in its file
 * @param rows how many rows it has, not counting empty lines
 * @param bytes its text, or null if that is to be read again from the file
 */
record Piece(long offset, int length, long firstLine, int rows, byte @Nullable [] bytes) {}
