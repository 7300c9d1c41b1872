package io.latent.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.Words;
import io.latent.parallel.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads comma-separated text. A column is numeric if every cell in it is a number or missing. */
final class CsvTableReader {
    private static final Set<String> MISSING = Set.of("", "NA", "N/A", "NaN", "nan", "null", "NULL");

    private CsvTableReader() {}

    static Table read(InputStream in, Context context) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(in)) {
            for (CsvRecord record : records) {
                if (!rows.isEmpty() && record.getFieldCount() != rows.get(0).size()) {
                    throw InvalidInputException.of(
                            "line %d has %s, and the first has %d. A cell with a comma in it needs quotes",
                            record.getStartingLineNumber(),
                            Words.count(record.getFieldCount(), "cell"),
                            rows.get(0).size());
                }
                rows.add(record.getFields());
            }
        } catch (CsvParseException broken) {
            throw new InvalidInputException("this is not CSV: " + broken.getMessage(), broken);
        }
        if (rows.isEmpty()) {
            throw new InvalidInputException("the file is empty");
        }
        boolean hasHeader = !rows.get(0).stream().allMatch(CsvTableReader::isNumber);
        List<String> names = hasHeader
                ? rows.remove(0)
                : Table.numbered("column", 1, rows.get(0).size());
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (String name : names) {
            context.checkCancelled();
            String unique = Table.claimName(name.isBlank() ? "column" + (columns.size() + 1) : name.strip(), taken);
            columns.add(column(unique, rows, columns.size()));
        }
        return hasHeader ? Table.of(columns) : Table.of(columns).withoutNames();
    }

    private static Column column(String name, List<List<String>> rows, int index) {
        double[] numbers = new double[rows.size()];
        try {
            Arrays.setAll(numbers, row -> number(rows.get(row).get(index)));
            return NumberColumn.of(name, numbers);
        } catch (NumberFormatException text) {
            return new TextColumn(name, rows.stream().map(row -> row.get(index)).toList());
        }
    }

    private static double number(String cell) {
        return MISSING.contains(cell.strip()) ? Double.NaN : JavaDoubleParser.parseDouble(cell);
    }

    private static boolean isNumber(String cell) {
        try {
            number(cell);
            return true;
        } catch (NumberFormatException text) {
            return false;
        }
    }
}
