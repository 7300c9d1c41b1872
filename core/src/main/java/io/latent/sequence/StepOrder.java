package io.latent.sequence;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.ColumnValues;
import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Orders a table's rows by a column. Text whose order is not certain, such as 02/01/2024 or Feb, is refused. */
final class StepOrder {
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    /** Shapes, with 0 for each digit, that put the largest unit first: t007, 09:30, 2024-Q1 or 2024/01/02 09:30. */
    private static final Pattern SORTS_AS_TEXT = Pattern.compile("\\D*0+|00(:00)+(\\.0+)?|0000(\\D{1,2}0+)+( UTC)?");

    private StepOrder() {}

    static Comparator<Integer> of(Column column, Table table) {
        if (column instanceof NumberColumn numbers) {
            return Comparator.comparingDouble(numbers::get);
        }
        // Times that give their zones do not sort as text.
        if (column.rows() > 0 && ISO_DATE.matcher(column.text(0)).lookingAt()) {
            double[] times = IntStream.range(0, column.rows())
                    .mapToDouble(row -> ColumnValues.time(column.text(row)))
                    .toArray();
            if (Arrays.stream(times).noneMatch(Double::isNaN)) {
                return Comparator.comparingDouble(row -> times[row]);
            }
        }
        for (int row = 0; row < column.rows(); row++) {
            String shape = shape(column.text(row));
            if (row == 0 ? !SORTS_AS_TEXT.matcher(shape).matches() : !shape.equals(shape(column.text(0)))) {
                throw unordered(column, row, table);
            }
        }
        return Comparator.comparing(column::text);
    }

    private static String shape(String text) {
        StringBuilder shape = new StringBuilder(text.length());
        text.chars().forEach(c -> shape.append(c >= '0' && c <= '9' ? '0' : (char) c));
        return shape.toString();
    }

    private static InvalidInputException unordered(Column column, int row, Table table) {
        return InvalidInputException.of(
                "%s has '%s' in '%s', whose place in the order is not certain. Use numbers, or ISO dates such as"
                        + " 2024-01-31; or, if the rows are in order already, name no order column",
                table.place(row), column.text(row), column.name());
    }
}
