package io.latent.io;

import io.latent.data.InvalidInputException;
import io.latent.data.Table;
import io.latent.data.internal.Memory;
import io.latent.io.internal.Json;
import io.latent.parallel.Context;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Reads JSON Lines, or one JSON array of objects. A nested object's fields become columns such as address.city, and a
 * list of numbers becomes columns such as embedding_1. Any other list is kept as its JSON text.
 */
final class JsonLinesReader {
    private final JsonParser json;
    private final Map<String, CellColumn> columns = new LinkedHashMap<>();
    private final Map<String, Integer> listLengths = new HashMap<>();
    private final Set<String> expanded = new HashSet<>();
    private final Set<String> uneven = new HashSet<>();
    private final Set<String> anyValue = new HashSet<>();
    private final List<Integer> lines = new ArrayList<>();
    private boolean named;

    /** A number as the file spells it. */
    private static final class Digits extends Number {
        private final String text;

        Digits(String text) {
            this.text = text;
        }

        @Override
        public double doubleValue() {
            return Double.parseDouble(text);
        }

        @Override
        public float floatValue() {
            return (float) doubleValue();
        }

        @Override
        public long longValue() {
            return (long) doubleValue();
        }

        @Override
        public int intValue() {
            return (int) doubleValue();
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private JsonLinesReader(JsonParser json) {
        this.json = json;
    }

    static Table read(Reader text, ReadSettings settings, Context context) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.NESTING)
                        .maxStringLength(Limits.CELL_BYTES)
                        .build())
                .build();
        JsonParser json = factory.createParser(ObjectReadContext.empty(), text);
        try (json) {
            JsonLinesReader reader = new JsonLinesReader(json);
            while (json.nextToken() != null) {
                context.checkCancelled();
                reader.readRows();
            }
            return reader.table(settings);
        } catch (StreamConstraintsException past) {
            throw InvalidInputException.of(
                    "line %d is past a limit: %d levels of nesting, or %d MB in a cell",
                    json.currentLocation().getLineNr(), Limits.NESTING, Limits.CELL_BYTES >> 20);
        } catch (JacksonException broken) {
            int line = (broken.getLocation() == null ? json.currentLocation() : broken.getLocation()).getLineNr();
            throw new InvalidInputException("line " + line + " is not JSON: " + broken.getOriginalMessage(), broken);
        }
    }

    /** Reads one value at the top: a row, or an array of rows. */
    private void readRows() {
        int line = json.currentTokenLocation().getLineNr();
        if (json.currentToken() != JsonToken.START_ARRAY) {
            addRow(value(), line);
        } else if (json.nextToken().isStructStart()) {
            do {
                int itemLine = json.currentTokenLocation().getLineNr();
                addRow(value(), itemLine);
            } while (json.nextToken() != JsonToken.END_ARRAY);
        } else {
            addRow(items(), line);
        }
    }

    private void addRow(@Nullable Object row, int line) {
        lines.add(line);
        if (row instanceof Map<?, ?> fields) {
            named = true;
            fields.forEach((name, value) -> add(name.toString(), value));
        } else if (row instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                add("column" + (i + 1), items.get(i));
            }
        } else {
            throw InvalidInputException.of("line %d holds neither an object nor an array", line);
        }
    }

    private @Nullable Object value() {
        return switch (json.currentToken()) {
            case START_OBJECT -> fields();
            case START_ARRAY -> {
                json.nextToken();
                yield items();
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Digits(json.getString());
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NULL -> null;
            default -> json.getString();
        };
    }

    private Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            if (fields.containsKey(name)) {
                throw twice(name, json.currentLocation().getLineNr());
            }
            json.nextToken();
            fields.put(name, value());
        }
        return fields;
    }

    private List<@Nullable Object> items() {
        List<@Nullable Object> items = new ArrayList<>();
        for (; json.currentToken() != JsonToken.END_ARRAY; json.nextToken()) {
            items.add(value());
            Limits.require(items.size(), Limits.COLUMNS, "items or more in a list");
        }
        return items;
    }

    private void add(String name, @Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            expanded.add(name);
            fields.forEach((field, item) -> add(name + "." + field, item));
        } else if (value instanceof List<?> items) {
            addList(name, items);
        } else {
            set(name, value == null ? "" : value.toString(), value instanceof Digits);
        }
    }

    /** Adds a list both whole and item by item, since only the last row shows whether all are vectors of one length. */
    private void addList(String name, List<?> items) {
        set(name, Json.of(items), false);
        boolean vector = !items.isEmpty() && items.stream().allMatch(item -> item == null || item instanceof Digits);
        if (!vector || listLengths.computeIfAbsent(name, first -> items.size()) != items.size()) {
            uneven.add(name);
        }
        for (int i = 0; i < items.size() && !uneven.contains(name); i++) {
            add(name + "_" + (i + 1), items.get(i));
        }
    }

    private void set(String name, String cell, boolean isNumber) {
        int row = lines.size() - 1;
        CellColumn column = columns.computeIfAbsent(name, added -> new CellColumn());
        if (column.size() > row) {
            throw twice(name, lines.get(row));
        }
        if (column.size() == 0) {
            Limits.require(columns.size(), Limits.COLUMNS, "columns or more");
            Memory.require(64.0 * row * columns.size(), "a table whose rows keep bringing new fields");
        }
        if (!cell.isEmpty() && !(listLengths.containsKey(name) || cell.startsWith("["))) {
            anyValue.add(name);
        }
        column.set(row, cell, isNumber);
    }

    private static InvalidInputException twice(String name, int line) {
        return InvalidInputException.of("line %d has two fields named '%s'", line, Limits.excerpt(name));
    }

    private Table table(ReadSettings settings) {
        listLengths.forEach((name, length) -> {
            if (uneven.contains(name)) {
                Table.numbered(name + "_", 1, length).forEach(columns::remove);
            } else {
                expanded.add(name);
            }
        });
        expanded.stream()
                .filter(name -> !anyValue.contains(name) && !uneven.contains(name))
                .forEach(columns::remove);
        if (columns.isEmpty()) {
            throw new InvalidInputException("the file has no fields");
        }
        List<Integer> rowLines = lines;
        IntFunction<String> places = row -> "line " + rowLines.get(row);
        Table table = Table.of(CellColumn.typed(
                        List.copyOf(columns.keySet()), List.copyOf(columns.values()), lines.size(), settings, places))
                .from(new Table.Origin(places, List.of(), false));
        return named ? table : table.withoutNames();
    }
}
