package io.latent.kmeans;

import io.latent.kernels.Tile;
import java.util.Arrays;

/** A map that learns a row at a time. Its units lie column by column, so that each loop runs across them, in vectors. */
final class OnlineUnits {
    private static final double REACH = 3.5;

    private final SomGrid grid;
    private final float[][] columns;
    private final float[] distances;
    private final float[] pulls;
    // The pull by the gap in rows, with the step's size, and by the gap along a row in half units.
    private final float[] across;
    private final float[] along;
    private int rowsInReach;

    OnlineUnits(SomGrid grid, Tile start) {
        this.grid = grid;
        columns = new float[start.columns()][grid.units()];
        for (int column = 0; column < columns.length; column++) {
            start.columnRange(column, column + 1).transposeTo(Tile.of(columns[column], 1, grid.units()));
        }
        distances = new float[grid.units()];
        pulls = new float[grid.units()];
        across = new float[grid.rows()];
        along = new float[2 * grid.columns()];
    }

    void schedule(double radius, double rate) {
        for (int gap = 0; gap < across.length; gap++) {
            across[gap] = (float) rate * gaussian(grid.y(gap * grid.columns()) / radius);
            rowsInReach = across[gap] > 0 ? gap : rowsInReach;
        }
        for (int halves = 0; halves < along.length; halves++) {
            along[halves] = gaussian(halves / 2.0 / radius);
        }
    }

    private static float gaussian(double gap) {
        return gap < REACH ? (float) Math.exp(-gap * gap / 2) : 0;
    }

    void learn(float[] row) {
        int winner = nearest(row);
        int top = Math.max(0, grid.row(winner) - rowsInReach);
        int bottom = Math.min(grid.rows(), grid.row(winner) + rowsInReach + 1);
        for (int line = top; line < bottom; line++) {
            int first = line * grid.columns();
            int halves = (int) (2 * (grid.x(first) - grid.x(winner)));
            for (int i = 0; i < grid.columns(); i++) {
                pulls[first + i] = across[Math.abs(line - grid.row(winner))] * along[Math.abs(halves + 2 * i)];
            }
        }
        for (int column = 0; column < columns.length; column++) {
            pull(columns[column], row[column], pulls, top * grid.columns(), bottom * grid.columns());
        }
    }

    private int nearest(float[] row) {
        Arrays.fill(distances, 0);
        for (int column = 0; column < columns.length; column++) {
            addSquaredGaps(columns[column], row[column], distances);
        }
        int winner = 0;
        for (int unit = 1; unit < distances.length; unit++) {
            if (distances[unit] < distances[winner]) {
                winner = unit;
            }
        }
        return winner;
    }

    private static void addSquaredGaps(float[] cells, float value, float[] distances) {
        for (int unit = 0; unit < cells.length; unit++) {
            float gap = value - cells[unit];
            distances[unit] += gap * gap;
        }
    }

    private static void pull(float[] cells, float value, float[] pulls, int from, int to) {
        for (int unit = from; unit < to; unit++) {
            cells[unit] += pulls[unit] * (value - cells[unit]);
        }
    }

    Tile toTile() {
        Tile units = Tile.zeros(grid.units(), columns.length);
        for (int column = 0; column < columns.length; column++) {
            Tile.of(columns[column], 1, grid.units()).transposeTo(units.columnRange(column, column + 1));
        }
        return units;
    }
}
