package io.latent.kmeans;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.Doubles;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * The units of a self-organising map, in a plane. They are numbered row after row from 0, and neighbours are 1 apart. In a
 * hexagonal grid the odd rows are shifted right by a half.
 */
public record SomGrid(int rows, int columns, Topology topology) implements Serializable {
    /** How units are laid out. */
    public enum Topology {
        /** Each unit touches six others. */
        HEXAGONAL,
        /** Each unit touches eight others, four of them at its corners. */
        RECTANGULAR
    }

    private static final int MOST_UNITS = 1_000_000;

    public SomGrid {
        if (rows < 1 || columns < 1 || (long) rows * columns > MOST_UNITS) {
            throw InvalidInputException.of("grid must have from 1 to %,d units, not %dx%d", MOST_UNITS, rows, columns);
        }
    }

    public int units() {
        return rows * columns;
    }

    public int row(int unit) {
        return unit / columns;
    }

    public int column(int unit) {
        return unit % columns;
    }

    /** Returns a unit's place along its row. */
    public double x(int unit) {
        return column(unit) + (topology == Topology.HEXAGONAL ? 0.5 * (row(unit) % 2) : 0);
    }

    /** Returns a unit's place across the rows. */
    public double y(int unit) {
        return row(unit) * (topology == Topology.HEXAGONAL ? Math.sqrt(0.75) : 1);
    }

    /** Returns whether two different units touch. */
    public boolean touch(int first, int second) {
        // The nearest that do not touch are root 3 apart in a hexagonal grid, and 2 in a rectangular one.
        return first != second && Doubles.square(x(first) - x(second)) + Doubles.square(y(first) - y(second)) < 2.5;
    }

    /** Returns the units that touch one. */
    public int[] neighbors(int unit) {
        return IntStream.range(Math.max(0, row(unit) - 1) * columns, Math.min(rows, row(unit) + 2) * columns)
                .filter(other -> touch(unit, other))
                .toArray();
    }
}
