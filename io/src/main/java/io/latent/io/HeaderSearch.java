package io.latent.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the header among a file's first rows. It is the row that has words, or years, above the columns of numbers, and
 * that is fuller than the titles before it.
 */
final class HeaderSearch {
    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2200;
    // A wide file shows its shape in this many columns.
    private static final int MOST_COLUMNS = 400;

    private final List<String[]> rows;
    private final MissingWords missing;
    private final List<String[]> body = new ArrayList<>();
    private final List<Integer> numeric = new ArrayList<>();
    private final int width;

    HeaderSearch(List<String[]> rows, MissingWords missing) {
        this.rows = rows;
        this.missing = missing;
        width = commonestWidth(rows);
        for (String[] row : rows) {
            if (row.length >= width && Layout.filled(row) > 0) {
                body.add(row);
            }
        }
        // The later rows are surely past the titles.
        int size = body.size();
        body.subList(0, Math.max(size / 2, size - 24)).clear();
        for (int column = 0; column < Math.min(width, MOST_COLUMNS); column++) {
            int balance = 0;
            int numbers = 0;
            for (String[] row : body) {
                boolean number = Numeral.of(row[column].strip()) != null;
                numbers += number ? 1 : 0;
                balance += number ? 1 : missing.contains(row[column].strip()) ? 0 : -1;
            }
            if (numbers > 0 && balance >= 0) {
                numeric.add(column);
            }
        }
    }

    /** Returns the number of cells that most rows have. The later of two wins a tie, since titles come first. */
    static int commonestWidth(List<String[]> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int best = 0;
        for (String[] row : rows) {
            if (Layout.filled(row) > 0) {
                counts.put(row.length, counts.getOrDefault(row.length, 0) + 1);
                best = counts.get(row.length) >= counts.getOrDefault(best, 0) ? row.length : best;
            }
        }
        return best;
    }

    int width() {
        return width;
    }

    /** Returns the width without the empty cells that trailing separators make. */
    int filledWidth() {
        int filled = 0;
        for (String[] row : body) {
            for (int column = filled; column < width; column++) {
                filled = row[column].isEmpty() ? filled : column + 1;
            }
        }
        return filled;
    }

    /** Returns the header's row, or -1 if there is none. */
    int find(TableReader.Header asked) {
        if (asked == TableReader.Header.NO) {
            return -1;
        }
        int header = -1;
        int fullest = 0;
        boolean afterBlank = false;
        for (int row = 0; row < rows.size(); row++) {
            String[] cells = rows.get(row);
            int filled = Layout.filled(cells);
            boolean comment = filled > 0 && cells[0].startsWith("#") && cells.length != width && !cells[0].equals("#");
            boolean fits = 2 * cells.length > width && filled > 0 && !comment;
            boolean outdoes = filled > fullest || (afterBlank && filled == fullest && !numeric.isEmpty());
            if (fits && outdoes && (header < 0 || mayBeTitle(header, row)) && namesColumns(row)) {
                header = row;
            } else if (fits && 2 * filled > width && !mayBeTitle(row, row + 2)) {
                break;
            }
            afterBlank = filled == 0 || comment;
            fullest = comment ? fullest : Math.max(fullest, cells.length > width ? 1 : filled);
        }
        return header < 0 && asked == TableReader.Header.YES && width > 0 ? firstRowOfData() : header;
    }

    /** Returns whether a row is sparse, of another width, a comment, or set apart from a later row by a blank one. */
    private boolean mayBeTitle(int row, int later) {
        String[] cells = rows.get(row);
        boolean apart = later > row + 1 && later <= rows.size() && Layout.filled(rows.get(later - 1)) == 0;
        return 2 * Layout.filled(cells) <= width
                || cells.length != width
                || cells[0].startsWith("#")
                || (apart && !numeric.isEmpty());
    }

    /** Returns the first row that is no title, in a file with no header. */
    int firstRowOfData() {
        int row = 0;
        while (row < rows.size()) {
            String[] cells = rows.get(row);
            boolean title = cells.length > 0
                    && (cells[0].startsWith("#") || (cells.length == 1 && width > 1))
                    && Numeral.of(cells[0]) == null
                    && cells.length != width;
            if (Layout.filled(cells) > 0 && !title) {
                break;
            }
            row++;
        }
        return row;
    }

    private boolean namesColumns(int row) {
        String[] cells = rows.get(row);
        if (numeric.isEmpty()) {
            return !recurs(row);
        }
        List<Double> numbers = new ArrayList<>();
        int words = 0;
        for (int column : numeric) {
            String cell = column < cells.length ? cells[column].strip() : "";
            Numeral numeral = Numeral.of(cell);
            if (numeral != null) {
                numbers.add(numeral.isInteger() ? numeral.withPoint() : Double.NaN);
            } else if (!missing.contains(cell)) {
                words++;
            }
        }
        if (words > 0) {
            return words >= numbers.size() || stepOf(numbers) != 0 || areYears(numbers);
        }
        return !numbers.isEmpty() && labelsColumns(cells, numbers);
    }

    /** Returns whether most of a row's cells turn up again below, as a header's do not. */
    private boolean recurs(int row) {
        String[] cells = rows.get(row);
        int recurring = 0;
        for (int column = 0; column < Math.min(cells.length, MOST_COLUMNS); column++) {
            boolean found = false;
            for (String[] other : rows.subList(row + 1, rows.size())) {
                found |= column < other.length && !other[column].isEmpty() && other[column].equals(cells[column]);
            }
            recurring += found ? 1 : 0;
        }
        return 2 * recurring > cells.length;
    }

    /** Returns whether numbers are years, wavelengths or pandas' 0, 1, 2 above rows that look otherwise. */
    private boolean labelsColumns(String[] cells, List<Double> numbers) {
        int alike = 0;
        int others = 0;
        boolean allFractions = true;
        for (String[] row : body) {
            if (!Arrays.equals(row, cells)) {
                List<Double> values = integersOf(row);
                others++;
                alike +=
                        (values.size() > 2 && stepOf(values) != 0) || (numbers.size() <= 2 && areYears(values)) ? 1 : 0;
                allFractions &=
                        values.isEmpty() || values.get(values.size() - 1).isNaN();
            }
        }
        boolean evenly = stepOf(numbers) != 0;
        boolean besideWords = Layout.filled(cells) > numbers.size() && numeric.size() < width;
        boolean years = areYears(numbers) && (numbers.size() > 1 || (besideWords && others > 1));
        boolean counted = numbers.get(0) == 0
                && stepOf(numbers) == 1
                && (numbers.size() > 3 || allFractions || cells[0].isEmpty());
        boolean unlike = alike == 0 && others > 0;
        return unlike
                && ((years && (evenly || !bodyHasYears())) || counted || (evenly && besideWords && numbers.size() > 4));
    }

    private boolean bodyHasYears() {
        int count = 0;
        for (String[] row : body) {
            count += integersOf(row).stream().anyMatch(value -> value >= FIRST_YEAR && value <= LAST_YEAR) ? 1 : 0;
        }
        return 2 * count > body.size();
    }

    /** Returns a row's numbers, with NaN for each that is not an integer. */
    private List<Double> integersOf(String[] row) {
        List<Double> values = new ArrayList<>();
        for (int column : numeric) {
            Numeral numeral = Numeral.of(row[column].strip());
            if (numeral != null) {
                values.add(numeral.isInteger() ? numeral.withPoint() : Double.NaN);
            }
        }
        return values;
    }

    /** Returns the constant step between numbers, or 0 if there is none. */
    private static double stepOf(List<Double> numbers) {
        double step = numbers.size() < 2 ? 0 : numbers.get(1) - numbers.get(0);
        for (int i = 1; i < numbers.size(); i++) {
            step = numbers.get(i) - numbers.get(i - 1) == step ? step : 0;
        }
        return step;
    }

    private static boolean areYears(List<Double> numbers) {
        boolean years = !numbers.isEmpty() && new HashSet<>(numbers).size() == numbers.size();
        for (double number : numbers) {
            years &= number >= FIRST_YEAR && number <= LAST_YEAR;
        }
        return years;
    }

    boolean isAllNumbers(int row) {
        for (String cell : rows.get(row)) {
            if (!cell.isBlank() && Numeral.of(cell.strip()) == null) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether every row is filled to its end and starts with a label of its own: text, or rising integers. */
    boolean hasRowNames() {
        Set<String> labels = new HashSet<>();
        double previous = -1;
        for (String[] row : body) {
            Numeral number = Numeral.of(row[0]);
            boolean rises = number == null || (number.isInteger() && number.withPoint() > previous);
            if (row[width - 1].isEmpty() || !labels.add(row[0]) || !rises) {
                return false;
            }
            previous = number == null ? previous : number.withPoint();
        }
        return true;
    }
}
