package io.latent.prepare;

import io.latent.data.Column;
import io.latent.data.DoubleMatrix;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Words;
import io.latent.model.ModelState;
import io.latent.model.OptionType;
import io.latent.model.Options;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Which of a table's columns are used, and how to find them in another table.
 *
 * @param positions where the numeric columns and then the categorical ones stood
 * @param width how many columns the table had
 * @param named whether their names came with the data
 */
record ColumnChoice(List<String> numeric, List<String> categorical, int[] positions, int width, boolean named) {
    static ColumnChoice of(Table table, Options options, List<String> notes) {
        List<String> only = options.get(Preparation.COLUMNS);
        List<String> ignored = options.get(Preparation.IGNORE);
        List<String> categorical = List.copyOf(new LinkedHashSet<>(options.get(Preparation.CATEGORICAL)));
        Set<String> skipped = new HashSet<>(ignored);
        skipped.addAll(categorical);
        skipped.forEach(table::column);
        for (String name : ignored) {
            if (only.contains(name) || categorical.contains(name)) {
                throw InvalidInputException.of("column '%s' is both asked for and ignored", name);
            }
        }
        List<String> numeric = only.isEmpty() ? usable(table, skipped, notes) : asked(table, only, skipped);
        if (numeric.isEmpty() && categorical.isEmpty()) {
            throw InvalidInputException.of(
                    "no column holds numbers to use. %s Name columns with --columns or --categorical",
                    String.join(" ", notes));
        }
        int[] positions = new int[numeric.size() + categorical.size()];
        Arrays.setAll(
                positions,
                i -> table.indexOf(i < numeric.size() ? numeric.get(i) : categorical.get(i - numeric.size())));
        return new ColumnChoice(
                List.copyOf(numeric), categorical, positions, table.columns().size(), table.hasNames());
    }

    private static List<String> asked(Table table, List<String> only, Set<String> categorical) {
        List<String> numeric = only.stream()
                .distinct()
                .filter(name -> !categorical.contains(name))
                .toList();
        for (String name : numeric) {
            if (ColumnRole.isEmpty(asNumbers(table.column(name), table))) {
                throw InvalidInputException.of("column '%s' is empty", name);
            }
        }
        return numeric;
    }

    private static List<String> usable(Table table, Set<String> skipped, List<String> notes) {
        Map<ColumnRole, List<String>> byRole = new TreeMap<>();
        for (Column column : table.columns()) {
            if (!skipped.contains(column.name())) {
                if (column instanceof TextColumn text
                        && text.fault() != null
                        && !ColumnRole.namesIdentifiers(text.name())) {
                    throw new InvalidInputException(text.fault());
                }
                byRole.computeIfAbsent(ColumnRole.of(column, table), role -> new ArrayList<>())
                        .add(column.name());
            }
        }
        byRole.forEach((role, names) -> {
            if (role != ColumnRole.NUMBER) {
                notes.add("Not used (" + OptionType.word(role) + "): " + Words.list(names) + ".");
            }
        });
        return byRole.getOrDefault(ColumnRole.NUMBER, List.of());
    }

    List<String> names() {
        List<String> names = new ArrayList<>(numeric);
        names.addAll(categorical);
        return names;
    }

    Matrix numbers(Table table) {
        List<Column> columns = find(table).subList(0, numeric.size());
        columns.replaceAll(column -> asNumbers(column, table));
        return columns.isEmpty()
                ? DoubleMatrix.zeros(table.rows(), 0)
                : Table.of(columns).toMatrix();
    }

    /** Takes digits that were kept as text, such as the months 01 to 12, as the numbers that they are asked to be. */
    private static Column asNumbers(Column column, Table table) {
        if (!(column instanceof TextColumn text)) {
            return column;
        }
        if (text.fault() != null) {
            throw new InvalidInputException(text.fault());
        }
        double[] values = new double[text.rows()];
        for (int row = 0; row < values.length; row++) {
            try {
                values[row] = text.isMissing(row) ? Double.NaN : new BigDecimal(text.text(row)).doubleValue();
            } catch (NumberFormatException word) {
                throw new InvalidInputException(
                        table.place(row) + ", column '" + text.name()
                                + "' holds text where numbers are needed. Categories go in --categorical",
                        word);
            }
        }
        return NumberColumn.of(text.name(), values);
    }

    List<Column> categories(Table table) {
        return categorical.isEmpty() ? List.of() : find(table).subList(numeric.size(), positions.length);
    }

    private List<Column> find(Table table) {
        if (named && table.hasNames()) {
            return findByName(table);
        }
        int actual = table.columns().size();
        if (actual != width && actual != positions.length) {
            throw InvalidInputException.of(
                    "the model was fitted on %s, and the data has %d. Without names, they are matched by position",
                    Words.count(width, "column"), actual);
        }
        List<Column> found = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            found.add(table.columns().get(actual == width ? positions[i] : i));
        }
        return found;
    }

    private List<Column> findByName(Table table) {
        List<String> names = names();
        List<Column> found = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        Map<String, List<Column>> respelt =
                names.stream().allMatch(name -> table.indexOf(name) >= 0) ? Map.of() : respelt(table);
        Matrix zeros = table.origin().omitsZeros() ? SparseMatrix.builder().build(table.rows(), 1) : null;
        for (String name : names) {
            List<Column> matches = table.indexOf(name) >= 0
                    ? List.of(table.column(name))
                    : respelt.getOrDefault(folded(name), List.of());
            if (matches.size() == 1) {
                found.add(matches.get(0).named(name));
            } else if (zeros != null && name.matches("feature\\d+")) {
                found.add(new NumberColumn(name, zeros, 0, false));
            } else {
                absent.add(name);
            }
        }
        if (!absent.isEmpty()) {
            throw InvalidInputException.of(
                    "the model needs %s, and the data has only %s", Words.list(absent), Words.list(table.names()));
        }
        return found;
    }

    /** Returns the columns that the model does not know by their exact names, by their folded ones. */
    private Map<String, List<Column>> respelt(Table table) {
        Set<String> known = new HashSet<>(names());
        return table.columns().stream()
                .filter(column -> !known.contains(column.name()))
                .collect(Collectors.groupingBy(column -> folded(column.name())));
    }

    /** Returns a name without what another export may change: letter case, padding, and how accents are encoded. */
    private static String folded(String name) {
        return Normalizer.normalize(name.strip(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    void write(ModelState state) {
        state.put("numeric", numeric)
                .put("categorical", categorical)
                .put("positions", positions)
                .put("layout", new int[] {width, named ? 1 : 0});
    }

    static ColumnChoice read(ModelState state) {
        List<String> numeric = state.strings("numeric", ModelState.ANY);
        List<String> categorical = state.strings("categorical", ModelState.ANY);
        int[] layout = state.ints("layout", 2);
        int[] positions = state.indices("positions", numeric.size() + categorical.size(), layout[0]);
        return new ColumnChoice(numeric, categorical, positions, layout[0], layout[1] == 1);
    }
}
