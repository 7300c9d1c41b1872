package io.latent.search;

/**
 * How hard a search of an inverted file tries.
 *
 * @param lists a query scans at least this many of the nearest lists
 * @param rows and goes on until the lists have held this many rows that qualify
 * @param candidates the rows with the nearest codes, which are measured in full
 */
record Effort(int lists, int rows, int candidates) {}
