package io.latent.io;

import io.latent.data.InvalidInputException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;

/** Gives a workbook's cells as text. A date becomes ISO 8601, and a whole number keeps the zeros that its format pads it with. */
final class XlsxCells {
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|[_*].|\\[(?![hms]+])[^]]*]");
    private static final Pattern DATE_FIELDS = Pattern.compile("(?i)[ymdhs]");
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

    private final Map<String, Boolean> dateFormats = new HashMap<>();

    String text(Cell cell, int row) {
        Object value = cell.getValue();
        String raw = Objects.requireNonNullElse(cell.getRawValue(), "");
        if (value instanceof BigDecimal number) {
            return number(cell, number);
        }
        if (cell.getType() == CellType.FORMULA && value == null && raw.isEmpty()) {
            throw InvalidInputException.of(
                    "row %d has a formula, in %s, whose value was never computed. Open the workbook in a spreadsheet and save it",
                    row, cell.getAddress());
        }
        String text = value == null || cell.getType() == CellType.ERROR ? raw : value.toString();
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    private String number(Cell cell, BigDecimal number) {
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        boolean builtIn =
                (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
        double value = number.doubleValue();
        if (value >= 0 && value < 3e6 && (builtIn || dateFormats.computeIfAbsent(format, XlsxCells::isDateFormat))) {
            LocalDateTime moment = cell.asDate();
            if (value < 1) {
                return moment.toLocalTime().toString();
            }
            return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? moment.toLocalDate().toString()
                    : moment.toString().replace('T', ' ');
        }
        if (value != Math.rint(value) || Math.abs(value) >= 0x1p53) {
            // Excel stores 0.1 as 0.10000000000000001. An exponent shows that a large number is no code.
            return tools.jackson.core.io.NumberOutput.toString(value, true);
        }
        String digits = Long.toString((long) value);
        boolean padded = value >= 0
                && format.length() > digits.length()
                && format.replace("0", "").isEmpty();
        return padded ? "0".repeat(format.length() - digits.length()) + digits : digits;
    }

    private static boolean isDateFormat(String format) {
        return DATE_FIELDS.matcher(LITERALS.matcher(format).replaceAll("")).find();
    }
}
