package io.latent.io;

import io.latent.data.Column;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.TextColumn;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides from all of a column's cells whether it holds numbers, and under which decimal mark. A column that cannot tell
 * by itself follows the file's other columns. One that stays in doubt is kept as text, with a fault that says why.
 */
final class Typing {
    /** Stands for a decimal mark that is not known. */
    static final char UNKNOWN = 0;

    private final MissingWords missing;
    private final char asked;
    private final boolean pointIsUsual;
    private boolean anyPoint;
    private boolean anyComma;

    /** A file with semicolons is as likely to have decimal commas, so there the point is not usual. */
    Typing(ReadSettings settings, boolean pointIsUsual) {
        missing = settings.missing();
        asked = settings.decimalMark();
        this.pointIsUsual = pointIsUsual;
    }

    /** Takes a column's cells as evidence of the file's decimal mark. Do this for all before any is typed. */
    RawColumn survey(String name, List<String> cells, BitSet typed) {
        RawColumn raw = new RawColumn(name, cells, typed, missing);
        if (!raw.isText()) {
            anyPoint |= raw.firstPointOnly >= 0;
            anyComma |= raw.firstCommaOnly >= 0;
        }
        return raw;
    }

    /** Returns the decimal mark of the file as a whole, as far as it has been surveyed. */
    char fileMark() {
        if (asked != UNKNOWN) {
            return asked;
        }
        return anyPoint == anyComma ? UNKNOWN : anyPoint ? '.' : ',';
    }

    Column column(RawColumn raw, IntFunction<String> places) {
        if (raw.isText()) {
            return new TextColumn(raw.name, raw.cells);
        }
        char mark = markOf(raw);
        String fault = faultOf(raw, mark, places);
        if (fault != null) {
            return new TextColumn(raw.name, raw.cells, fault);
        }
        double[] values = new double[raw.cells.size()];
        for (int row = 0; row < values.length; row++) {
            String cell = raw.cells.get(row).strip();
            Numeral numeral = missing.contains(cell) ? null : Numeral.of(cell);
            values[row] = numeral == null ? Double.NaN : numeral.value(raw.typed.get(row) ? '.' : mark);
        }
        return new NumberColumn(
                raw.name,
                Matrix.column(values),
                0,
                false,
                row -> withPoint(raw.cells.get(row), raw.typed.get(row) ? '.' : mark));
    }

    /** Respells a number for a file with decimal points, which is what Latent writes. */
    static String withPoint(String cell, char mark) {
        return mark == ',' && Numeral.of(cell) != null ? cell.replace(".", "").replace(',', '.') : cell;
    }

    private char markOf(RawColumn raw) {
        if (asked != UNKNOWN) {
            return asked;
        }
        if (raw.firstPointOnly >= 0 || raw.firstCommaOnly >= 0) {
            char own = raw.firstPointOnly >= 0 ? '.' : ',';
            // One mistyped 1,5 among the likes of 2.125 must not make thousands of them.
            boolean disputed = own == ',' && anyPoint && raw.firstAmbiguous >= 0 && isDotted(raw);
            return disputed ? UNKNOWN : own;
        }
        if (raw.firstAmbiguous < 0) {
            return '.';
        }
        if (fileMark() != UNKNOWN) {
            return fileMark();
        }
        if (isDotted(raw) && pointIsUsual) {
            return '.';
        }
        return !raw.showsGrouping() ? UNKNOWN : isDotted(raw) ? ',' : '.';
    }

    private static boolean isDotted(RawColumn raw) {
        return raw.cells.get(raw.firstAmbiguous).contains(".");
    }

    private @Nullable String faultOf(RawColumn raw, char mark, IntFunction<String> places) {
        String ignore = "leave the column out with --ignore";
        if (raw.firstWord >= 0) {
            return fault(raw, raw.firstWord, places)
                    + "is not a number, unlike the rest. Correct it, count it as missing with --na, or " + ignore;
        }
        if (mark == UNKNOWN) {
            return fault(raw, raw.firstAmbiguous, places)
                    + "may have a decimal mark or a thousands mark. Settle it with --decimal point or --decimal comma";
        }
        int contrary = mark == ',' ? raw.firstPointOnly : raw.firstCommaOnly;
        if (contrary >= 0) {
            return fault(raw, contrary, places) + "is not a number with a decimal " + (mark == ',' ? "comma" : "point")
                    + (asked == UNKNOWN ? ", unlike others" : ", as --decimal asks") + ". Correct it, or " + ignore;
        }
        return raw.firstOtherUnit < 0
                ? null
                : fault(raw, raw.firstOtherUnit, places) + "is not in the unit of the others. Correct it, or " + ignore;
    }

    private static String fault(RawColumn raw, int row, IntFunction<String> places) {
        return places.apply(row) + ", column '" + raw.name + "': '" + Limits.excerpt(raw.cells.get(row)) + "' ";
    }
}
