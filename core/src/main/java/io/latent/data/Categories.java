package io.latent.data;

import io.latent.data.internal.CodedTexts;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A column's cells as numbers from 0, in order of first appearance.
 *
 * @param names the text of each number
 * @param codes each row's number, or -1 where its cell is missing
 */
public record Categories(List<String> names, int[] codes) implements Serializable {
    public static Categories of(Column column) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        Function<String, Integer> next = text -> numbers.size();
        int[] codes;
        if (column instanceof TextColumn text && text.values() instanceof CodedTexts coded) {
            codes = coded.numbered(cell -> cell.isEmpty() ? -1 : numbers.computeIfAbsent(cell, next));
        } else {
            codes = new int[column.rows()];
            Arrays.setAll(codes, row -> column.isMissing(row) ? -1 : numbers.computeIfAbsent(column.text(row), next));
        }
        return new Categories(List.copyOf(numbers.keySet()), codes);
    }
}
