package io.latent.data.internal;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.NumberColumn;
import io.latent.data.Ratings;
import io.latent.data.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.function.ToDoubleFunction;

/** Reads columns that must have a value in every row, and names the place of a cell that has none. */
public final class ColumnValues {
    private ColumnValues() {}

    /** Returns a column's numbers, of at most {@link Ratings#LARGEST} in size. */
    public static double[] numbers(Table table, Column column) {
        return read(table, column, ColumnValues::number, "a number");
    }

    /** Returns a column's times in Unix seconds. */
    public static double[] times(Table table, Column column) {
        return read(table, column, ColumnValues::time, "Unix seconds or a time such as 2024-05-31T18:30:00Z");
    }

    /** Returns the Unix seconds of a number, or of an ISO date or time, in UTC unless it says otherwise; or NaN. */
    public static double time(String text) {
        if (text.indexOf('-', 1) < 0) {
            return number(text);
        }
        try {
            if (text.length() <= "2024-05-31".length()) {
                return (double) LocalDate.parse(text).atStartOfDay().toEpochSecond(ZoneOffset.UTC);
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), Instant::from, LocalDateTime::from);
            Instant instant = time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
            return (double) instant.getEpochSecond() + instant.getNano() / 1e9;
        } catch (DateTimeParseException other) {
            return Double.NaN;
        }
    }

    /** Returns the value of a decimal number, or NaN. */
    public static double number(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException other) {
            return Double.NaN;
        }
    }

    private static double[] read(Table table, Column column, ToDoubleFunction<String> parser, String wanted) {
        double[] values = new double[column.rows()];
        for (int row = 0; row < values.length; row++) {
            values[row] = column instanceof NumberColumn numbers
                    ? numbers.get(row)
                    : parser.applyAsDouble(column.text(row).strip());
            if (Double.isNaN(values[row]) || Math.abs(values[row]) > Ratings.LARGEST) {
                throw InvalidInputException.of(
                        "%s: %s must be %s, not '%s'", table.place(row), column.name(), wanted, column.spelling(row));
            }
        }
        return values;
    }
}
