package io.latent.cli;

import io.latent.data.internal.Words;
import io.latent.io.internal.Json;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.prepare.PipelineModel;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a command says when it is done: a few lines for a person, or one JSON object for a script. */
final class Summary {
    private final String algorithm;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Map<String, Object> figures = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> details = new ArrayList<>();
    private long rows = -1;
    private List<String> columns = List.of();

    Summary(String algorithm) {
        this.algorithm = algorithm;
    }

    /** Starts the summary of a model, with its options. A pipeline goes by its last step's name. */
    static Summary of(Model model) {
        if (model instanceof PipelineModel pipeline) {
            return of(pipeline.last())
                    .options(pipeline.preparation().options())
                    .columns(pipeline.preparation().columns());
        }
        return new Summary(model.algorithm()).options(model.options());
    }

    /** Adds a model's figures, and how its fit went. */
    Summary fit(Model model) {
        FitReport report = model.report();
        figures(model.figures()).notes(report.notes());
        if (report.stop() != FitReport.Stop.SOLVED) {
            figure("iterations", report.iterations()).figure("stopped", OptionType.word(report.stop()));
        }
        return this;
    }

    Summary rows(long count) {
        rows = count;
        return this;
    }

    /** Sets the names of the columns that were used. */
    Summary columns(List<String> names) {
        columns = names;
        return this;
    }

    Summary options(Options more) {
        more.texts().forEach(options::putIfAbsent);
        return this;
    }

    /** Adds a number, a text, or a list or map of them. Its name is in lower case, with underscores. */
    Summary figure(String name, Object value) {
        figures.put(name, value);
        return this;
    }

    Summary figures(Map<String, ?> more) {
        figures.putAll(more);
        return this;
    }

    /** Adds sentences on what was done or found. */
    Summary notes(List<String> more) {
        notes.addAll(more);
        return this;
    }

    /** Adds lines, such as a table, that a person sees in place of the figures that are maps or lists of maps. */
    Summary details(List<String> lines) {
        details.addAll(lines);
        return this;
    }

    /** Adds rows of values, which a person sees as a table and a script as a list of objects. */
    Summary records(String name, List<String> fields, List<List<Object>> values) {
        List<Map<String, Object>> objects = new ArrayList<>();
        List<List<String>> cells = new ArrayList<>(
                List.of(fields.stream().map(field -> field.replace('_', ' ')).toList()));
        for (List<Object> row : values) {
            Map<String, Object> object = new LinkedHashMap<>();
            row.forEach(value -> object.put(fields.get(object.size()), value));
            objects.add(object);
            cells.add(row.stream().map(Words::figure).toList());
        }
        return figure(name, objects).details(table(cells));
    }

    /** Returns a table of the options that have a value. */
    List<String> optionLines() {
        return table(options.entrySet().stream()
                .filter(option -> !option.getValue().isEmpty())
                .map(option -> List.of(option.getKey(), option.getValue()))
                .toList());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        String size = (rows < 0 ? "" : ", " + Words.count(rows, "row"))
                + (columns.isEmpty() ? "" : ", " + Words.count(columns.size(), "column"));
        lines.add(algorithm + (size.isEmpty() ? "" : ":" + size.substring(1)));
        int width = 2 + figures.keySet().stream().mapToInt(String::length).max().orElse(0);
        figures.forEach((name, value) -> {
            if (Words.fitsALine(value)) {
                lines.add("  " + pad(name.replace('_', ' '), width) + Words.figure(value));
            }
        });
        lines.addAll(details);
        if (!columns.isEmpty()) {
            lines.add("Used " + Words.list(columns) + ".");
        }
        lines.addAll(notes);
        return lines;
    }

    String json(Map<String, Double> seconds) {
        Map<String, Object> typed = new LinkedHashMap<>();
        options.forEach((name, text) -> typed.put(name, typed(text)));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("algorithm", algorithm);
        json.put("rows", Math.max(0, rows));
        json.put("columns", columns);
        json.put("options", typed);
        json.put("result", figures);
        json.put("notes", notes);
        json.put("seconds", seconds);
        return Terminal.visible(Json.of(json));
    }

    private static Object typed(String text) {
        if (text.equals("true") || text.equals("false")) {
            return text.equals("true");
        }
        return text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?(E-?\\d+)?") ? new BigDecimal(text) : text;
    }

    /** Returns a table's lines, with each column as wide as its widest cell. */
    static List<String> table(List<List<String>> cells) {
        int[] widths = new int[cells.get(0).size()];
        cells.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length() + 2)));
        List<String> lines = new ArrayList<>();
        for (List<String> row : cells) {
            StringBuilder line = new StringBuilder("  ");
            for (int column = 0; column < widths.length; column++) {
                line.append(pad(row.get(column), widths[column]));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(1, width - text.length()));
    }
}
