package io.latent.spark.submit;

import io.latent.model.Option;
import io.latent.spark.LatentEstimator;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** A command's arguments. An algorithm's options are its estimator's parameters. */
final class Request {
    static final String APPLY = "apply";
    static final String RECOMMEND = "recommend";

    private final String command;
    private final List<Option<?>> parameters;
    private final CommandLine line;
    private final ParseResult parsed;

    private Request(String command, List<Option<?>> parameters, CommandSpec spec, String[] arguments) {
        this.command = command;
        this.parameters = parameters;
        for (Option<?> option : parameters) {
            boolean flag = option.type().isBoolean();
            spec.addOption(text(option.name(), option.type().label(), option.help() + " (" + option.defaultText() + ")")
                    .arity(flag ? "0..1" : "1")
                    .fallbackValue("true")
                    .build());
        }
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help")
                .build());
        line = new CommandLine(spec.name(command)).setExpandAtFiles(false);
        parsed = line.parseArgs(arguments);
    }

    static Request parse(String[] all) {
        String command = all[0];
        String[] arguments = Arrays.copyOfRange(all, 1, all.length);
        boolean fits = !command.equals(APPLY) && !command.equals(RECOMMEND);
        CommandSpec spec = CommandSpec.create();
        spec.addOption(OptionSpec.builder("-o", "--out")
                .type(String.class)
                .paramLabel("PATH")
                .required(!fits)
                .description("Folder to write the results to: CSV if it ends in .csv, and otherwise Parquet")
                .build());
        if (!fits) {
            spec.addPositional(path("MODEL", "A model file"));
        }
        if (command.equals(RECOMMEND)) {
            spec.addOption(text("n", "N", "Items for each user (10)")
                    .type(Integer.class)
                    .build());
            return new Request(command, List.of(), spec, arguments);
        }
        spec.addPositional(
                path("DATA", "A file or a folder: CSV if it ends in .csv or .csv.gz, and otherwise Parquet"));
        if (!fits) {
            return new Request(command, columnOptions(), spec, arguments);
        }
        spec.addOption(text("save", "PATH", "Model file to write").build());
        spec.addOption(text("ignore", "A,B", "Carry these columns along unused").build());
        // Any bad algorithm is refused here, with the names that there are.
        return new Request(command, LatentEstimator.of(command).options().declared(), spec, arguments);
    }

    /** Returns the options, of any algorithm, that name a column which a model reads or writes. */
    private static List<Option<?>> columnOptions() {
        return LatentEstimator.algorithms().stream()
                .<Option<?>>flatMap(name -> LatentEstimator.of(name).options().declared().stream())
                .filter(option -> option.name().matches(".*-col(umn)?|columns"))
                .distinct()
                .toList();
    }

    private static OptionSpec.Builder text(String name, String label, String help) {
        return OptionSpec.builder(flag(name))
                .type(String.class)
                .paramLabel(label)
                .description(help.replace("%", "%%"));
    }

    private static String flag(String name) {
        return (name.length() == 1 ? "-" : "--") + name;
    }

    private static PositionalParamSpec path(String label, String help) {
        return PositionalParamSpec.builder()
                .type(String.class)
                .paramLabel(label)
                .arity("1")
                .required(true)
                .index("+")
                .description(help)
                .build();
    }

    String command() {
        return command;
    }

    boolean asksForHelp() {
        return parsed.isUsageHelpRequested();
    }

    void printHelp(PrintWriter out) {
        line.usage(out);
    }

    String path(int place) {
        return parsed.matchedPositional(place).getValue();
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(parsed.matchedOption(flag(name)))
                .map(option -> option.<Object>getValue().toString());
    }

    /** Returns the parameters that were given, by their options' names. */
    Map<String, String> parameters() {
        Map<String, String> given = new LinkedHashMap<>();
        parameters.forEach(option -> find(option.name()).ifPresent(value -> given.put(option.name(), value)));
        return given;
    }
}
