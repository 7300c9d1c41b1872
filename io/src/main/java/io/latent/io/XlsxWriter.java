package io.latent.io;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a workbook of one sheet. Text is typed as a string, so that it is never run as a formula. */
final class XlsxWriter {
    static final int MOST_COLUMNS = 16_384;

    private static final int MOST_ROWS = 1_048_575;
    private static final int LONGEST_CELL = 32_767;
    private static final int ROWS_PER_FLUSH = 1024;
    // What XML cannot hold, and what would be taken for the escape of that.
    private static final Pattern UNSAFE = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f]|_(?=x[0-9A-Fa-f]{4}_)");

    private XlsxWriter() {}

    static void write(Table table, OutputStream out) throws IOException {
        if (table.rows() > MOST_ROWS || table.columns().size() > MOST_COLUMNS) {
            throw InvalidInputException.of(
                    "a sheet holds %,d rows by %,d columns, and the table has %,d by %,d. Write CSV or Parquet",
                    MOST_ROWS, MOST_COLUMNS, table.rows(), table.columns().size());
        }
        Workbook book = new Workbook(out, "Latent", null);
        Worksheet sheet = book.newWorksheet("Result");
        sheet.freezePane(0, 1);
        for (int place = 0; place < table.columns().size(); place++) {
            sheet.value(0, place, escaped(table.columns().get(place).name()));
        }
        for (int row = 0; row < table.rows(); row++) {
            for (int place = 0; place < table.columns().size(); place++) {
                Column column = table.columns().get(place);
                if (column instanceof NumberColumn numbers && Double.isFinite(numbers.get(row))) {
                    sheet.value(row + 1, place, new BigDecimal(DelimitedWriter.shortest(numbers, row)));
                } else if (!column.isMissing(row)) {
                    sheet.value(row + 1, place, escaped(column.text(row)));
                }
            }
            if (isEmpty(table, row)) {
                // Readers skip a row with no cell.
                sheet.value(row + 1, 0, table.columns().get(0) instanceof NumberColumn ? "NA" : "");
            }
            if (row % ROWS_PER_FLUSH == ROWS_PER_FLUSH - 1) {
                sheet.flush();
            }
        }
        book.finish();
    }

    private static boolean isEmpty(Table table, int row) {
        return table.columns().stream().allMatch(column -> column.isMissing(row));
    }

    private static String escaped(String text) {
        if (text.length() > LONGEST_CELL) {
            throw InvalidInputException.of(
                    "a sheet's cell holds %,d characters, and '%s' is longer. Write CSV or Parquet",
                    LONGEST_CELL, Limits.excerpt(text));
        }
        return UNSAFE.matcher(text)
                .replaceAll(unsafe -> String.format(
                        Locale.ROOT, "_x%04X_", (int) unsafe.group().charAt(0)));
    }
}
