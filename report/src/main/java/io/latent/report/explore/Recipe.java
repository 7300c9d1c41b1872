package io.latent.report.explore;

import io.latent.io.TableReader;
import io.latent.io.internal.Json;
import io.latent.model.Options;
import io.latent.report.page.Block;
import io.latent.report.page.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The commands and the Java code that repeat an exploration. Users' names are quoted, so that pasting them is safe. */
final class Recipe {
    private final String file;
    private final Options reading;
    private final Options options;

    Recipe(String path, Options reading, Options options) {
        file = Page.subjectOf(path);
        this.reading = reading;
        this.options = options;
    }

    String file() {
        return file;
    }

    private static Map<String, String> changed(Options options) {
        Map<String, String> changed = new LinkedHashMap<>(options.texts());
        options.declared().forEach(option -> changed.remove(option.name(), option.defaultText()));
        return changed;
    }

    private static String flags(Options options) {
        return changed(options).entrySet().stream()
                .map(option -> (option.getKey().length() == 1 ? " -k " : " --" + option.getKey() + "=")
                        + shell(option.getValue()))
                .collect(Collectors.joining());
    }

    /** Returns the call that made the page, without its outputs. */
    String exploreCall() {
        return "latent explore " + shell(file.startsWith("-") && file.length() > 1 ? "./" + file : file)
                + flags(reading) + flags(options);
    }

    /** Returns the Java expression for the table's reader. */
    private String reader() {
        String settings = changed(reading).entrySet().stream()
                .filter(option -> TableReader.OPTIONS.texts().containsKey(option.getKey()))
                .map(option -> ".with(" + java(option.getKey()) + ", " + java(option.getValue()) + ")")
                .collect(Collectors.joining());
        return settings.isEmpty() ? "TableReader.defaults()" : "TableReader.of(TableReader.OPTIONS" + settings + ")";
    }

    String explorer() {
        return "Explorer.defaults()" + setters();
    }

    List<Block> blocks() {
        return List.of(
                new Block.Text(
                        "The same file and options give the same result. This writes each row's cluster, confidence, anomaly score and place on the map, saves the pipeline, and labels new rows with it:"),
                new Block.Code(
                        exploreCall()
                                + " --labels labels.csv --save groups.latent\nlatent apply groups.latent new-rows.csv -o labelled.csv"),
                new Block.Text("In Java, with latent-report. Opening the saved pipeline needs only latent-core:"),
                new Block.Code("Table table = " + reader() + ".read(Path.of(" + java(file) + "));\n"
                        + "Exploration found = " + explorer() + ".explore(table);\n"
                        + "Table labels = found.labels();\n"
                        + "found.model().save(Path.of(\"groups.latent\"));"));
    }

    private String setters() {

        long seed = options.get(Options.SEED);
        return options.find(Explorer.K).map(k -> ".k(" + k + ")").orElse("")
                + setter("columns", options.get(Explorer.COLUMNS))
                + setter("ignore", options.get(Explorer.IGNORE))
                + (seed == 0 ? "" : ".seed(" + seed + "L)");
    }

    private static String setter(String method, List<String> names) {
        return names.isEmpty()
                ? ""
                : names.stream().map(Recipe::java).collect(Collectors.joining(", ", "." + method + "(", ")"));
    }

    private static String shell(String word) {
        return word.matches("[\\w.,/+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** A JSON string is a Java string too, since line ends and quotes get short escapes in both. */
    private static String java(String text) {
        return Json.of(text);
    }
}
