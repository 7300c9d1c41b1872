package io.latent.report.explore;

import io.latent.io.Json;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.report.page.Block;
import java.util.List;
import java.util.stream.Collectors;

/** The commands and the Java code that repeat an exploration. Users' names are quoted, so that pasting them is safe. */
final class Recipe {
    private final Exploration found;
    private final String file;

    Recipe(Exploration found, String file) {
        this.found = found;
        this.file = file;
    }

    List<Block> blocks() {
        StringBuilder options = new StringBuilder();
        for (Option<?> option : found.options.declared()) {
            if (!found.options.text(option).equals(option.defaultText())) {
                options.append(option.name().length() == 1 ? " -k " : " --" + option.name() + "=")
                        .append(shell(found.options.text(option)));
            }
        }
        String source = file.startsWith("-") && file.length() > 1 ? "./" + file : file;
        return List.of(
                new Block.Text(
                        "The same file and options give the same result. This writes each row's cluster, confidence, anomaly score and place on the map, saves the pipeline, and labels new rows with it:"),
                new Block.Code(
                        "latent explore " + shell(source) + options
                                + " --labels labels.csv --save groups.latent\nlatent apply groups.latent new-rows.csv -o labelled.csv"),
                new Block.Text("In Java, with latent-report. Opening the saved pipeline needs only latent-core:"),
                new Block.Code("Table table = TableReader.defaults().read(Path.of(" + java(file) + "));\n"
                        + "Exploration found = Explorer.defaults()" + setters() + ".explore(table);\n"
                        + "Table labels = found.labels();\n"
                        + "found.model().save(Path.of(\"groups.latent\"));"));
    }

    private String setters() {
        Options options = found.options;
        long seed = options.get(Options.SEED);
        return options.find(Explorer.K).map(k -> ".segments(" + k + ")").orElse("")
                + call("columns", options.get(Explorer.COLUMNS))
                + call("ignore", options.get(Explorer.IGNORE))
                + (seed == 0 ? "" : ".seed(" + seed + "L)");
    }

    private static String call(String method, List<String> names) {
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
