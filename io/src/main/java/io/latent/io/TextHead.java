package io.latent.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The first rows of delimited text, under the separator that gives most of them one width.
 *
 * @param starts where each row starts, and last, where the last one ends
 */
record TextHead(Separator separator, List<String[]> rows, List<Integer> starts) {
    private static final int MOST_CELLS = 100_000;
    private static final int FEWEST_ROWS = 8;
    // Without numbers between them, spaces are more likely those of a phrase.
    private static final double NUMBERS_AMONG_SPACES = 0.3;

    /** Reads whole lines from a start on. */
    static TextHead of(byte[] bytes, int start, int length, Optional<Separator> asked) {
        if (asked.isPresent()) {
            return split(bytes, start, length, asked.get());
        }
        TextHead lines = split(bytes, start, length, Separator.NONE);
        TextHead best = lines;
        double bestScore = 0;
        for (Separator separator : Separator.values()) {
            if (separator != Separator.NONE && lines.mostlyHave((char) separator.symbol())) {
                TextHead head = split(bytes, start, length, separator);
                double score = head.score();
                best = score > bestScore ? head : best;
                bestScore = Math.max(score, bestScore);
            }
        }
        return best.separator == Separator.COMMA && lines.areNumbersUnderOneName() ? lines : best;
    }

    private static TextHead split(byte[] bytes, int start, int length, Separator separator) {
        CellScanner scanner = new CellScanner(separator).over(bytes, start, length);
        TextHead head = new TextHead(separator, new ArrayList<>(), new ArrayList<>(List.of(start)));
        int cells = 0;
        while (scanner.at < length
                && head.rows.size() < Layout.SAMPLE_ROWS
                && (cells < MOST_CELLS || head.rows.size() < FEWEST_ROWS)) {
            String[] row = scanner.row();
            cells += row.length;
            head.rows.add(row);
            head.starts.add(scanner.at);
        }
        return head;
    }

    /** Spares a trial of the separators that are plainly not in use. */
    private boolean mostlyHave(char symbol) {
        int count = 0;
        for (String[] line : rows) {
            count += line[0].indexOf(symbol) >= 0 ? 1 : 0;
        }
        return count > rows.size() / 20;
    }

    /** Returns the share of rows that have the commonest width, and a little for cells that are numbers. */
    private double score() {
        int width = HeaderSearch.commonestWidth(rows);
        int filled = 0;
        int divided = 0;
        int regular = 0;
        String[] last = {};
        for (String[] row : rows) {
            if (Layout.filled(row) > 0 && (row.length == width || !row[0].startsWith("#"))) {
                filled++;
                divided += row.length > 1 ? 1 : 0;
                regular += row.length == width && width > 1 ? 1 : 0;
                last = row.length == width ? row : last;
            }
        }
        double numbers = shareOfNumbers(last);
        boolean phrases = separator == Separator.SPACES && (numbers < NUMBERS_AMONG_SPACES || 2 * regular < filled);
        if (2 * divided < filled || divided == 0 || phrases) {
            return 0;
        }
        // A header's missing separator must outweigh the numbers, and spaces must be clearly better to win.
        return (regular + 0.1 + 0.8 * numbers - (separator == Separator.SPACES ? 0.05 : 0)) / filled;
    }

    private static double shareOfNumbers(String[] row) {
        int count = Math.min(row.length, 50);
        int numbers = 0;
        for (int column = 0; column < count; column++) {
            numbers += row[column].isEmpty() || Numeral.of(row[column]) != null ? 1 : 0;
        }
        return (double) numbers / Math.max(1, count);
    }

    /** Returns whether the lines are one name and then the likes of 1,5. */
    private boolean areNumbersUnderOneName() {
        String name = rows.get(0)[0];
        if (name.contains(",") || name.startsWith("#") || rows.size() < 2 || Numeral.of(name) != null) {
            return false;
        }
        MissingWords missing = new MissingWords(List.of());
        for (String[] line : rows.subList(1, rows.size())) {
            if (Numeral.of(line[0]) == null && !missing.contains(line[0])) {
                return false;
            }
        }
        return !rows.get(1)[0].isEmpty();
    }
}
