package io.latent.data;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A column's cells as numbers from 0, in order of first appearance.
 *
 * @param names the text of each number
 * @param codes each row's number, or -1 where its cell is missing
 */
public record Categories(List<String> names, int[] codes) implements Serializable {
    public static Categories of(Column column) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        int[] codes = new int[column.rows()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = column.isMissing(row) ? -1 : numbers.computeIfAbsent(column.text(row), text -> numbers.size());
        }
        return new Categories(List.copyOf(numbers.keySet()), codes);
    }
}
