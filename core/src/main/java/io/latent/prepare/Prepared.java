package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.Table;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as an algorithm sees it.
 *
 * @param model what was done to it
 * @param matrix a row for each row of the table that is kept
 * @param kept the table's row for each row of the matrix, or null if all are kept
 * @param notes what was filled or left out in this table
 */
public record Prepared(
        PreparationModel model, Matrix matrix, int @Nullable [] kept, int tableRows, List<String> notes) {
    /** Returns the table's row for a row of the matrix. */
    public int tableRow(int row) {
        return kept == null ? row : kept[row];
    }

    /** Returns a column of the table, cut to the rows of the matrix. */
    public Column keptOf(Column column) {
        return kept == null ? column : column.select(kept);
    }

    /** Returns a result for the matrix's rows as one for the table's: empty where a row was left out. */
    public Table spread(Table result) {
        if (kept == null) {
            return result;
        }
        int[] picks = new int[tableRows];
        Arrays.fill(picks, -1);
        for (int row = 0; row < kept.length; row++) {
            picks[kept[row]] = row;
        }
        return result.select(picks);
    }
}
