package io.latent.cli;

import io.latent.model.Option;
import io.latent.model.Options;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's arguments and options. Values are parsed as text, and the library's own options then check them. */
final class Syntax {
    static final Option<Integer> THREADS =
            Option.integer("threads", 1, "Threads to use; auto is one for each processor");

    private final CommandSpec spec = CommandSpec.create();
    private final Set<String> declared = new HashSet<>();

    private Syntax(Commands.Entry entry) {
        spec.name("latent " + entry.name());
        spec.usageMessage()
                .description(entry.summary() + ".", "")
                .footer(
                        "",
                        "Example: latent " + entry.name() + " "
                                + entry.example().replace("%", "%%"))
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(28);
        spec.parser().expandAtFiles(false).overwrittenOptionsAllowed(false);
    }

    /** Returns what a command declares, followed by the options that every command has. */
    static Syntax of(Commands.Entry entry, Command command) {
        Syntax syntax = new Syntax(entry);
        command.declare(syntax);
        return syntax.option(Options.SEED)
                .option(THREADS)
                .flag("--json", "Print one JSON object in place of the summary")
                .flag("--quiet", "Print no summary and no progress")
                .flag("--debug", "Show where an error arose")
                .add(OptionSpec.builder("-h", "--help").usageHelp(true), "--help", "Show this help");
    }

    /** Declares the next argument. */
    Syntax argument(String label, String help) {
        return positional(label, String.valueOf(spec.positionalParameters().size()), "1", help);
    }

    /** Declares a last argument that may be given any number of times. */
    Syntax arguments(String label, String help) {
        return positional(label, spec.positionalParameters().size() + "..*", "0..*", help);
    }

    private Syntax positional(String label, String index, String arity, String help) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel(label)
                .index(index)
                .arity(arity)
                .required(arity.equals("1"))
                .type(arity.equals("1") ? String.class : String[].class)
                .description(help)
                .build());
        return this;
    }

    /** Declares an option that takes a text, such as a file's name. */
    Syntax text(String flag, String label, String help) {
        return add(OptionSpec.builder(flag).paramLabel(label).type(String.class), flag, help);
    }

    Syntax flag(String flag, String help) {
        return add(OptionSpec.builder(flag).type(boolean.class), flag, help);
    }

    /** Declares -o. */
    Syntax output(String help) {
        return add(OptionSpec.builder("-o", "--output").paramLabel("FILE").type(String.class), "-o", help);
    }

    /** Declares options of the library. One of the same name that is declared already serves for both. */
    Syntax options(Options options) {
        options.declared().forEach(this::option);
        return this;
    }

    Syntax option(Option<?> option) {
        String flag = flagOf(option);
        if (option.type().isBoolean() && option.defaultText().equals("false")) {
            return flag(flag, option.help());
        }
        boolean choice = option.type().label().contains("|");
        String help = option.help()
                + (choice ? ": " + option.type().label().replace("|", ", ") : "")
                + (option.defaultText().isEmpty() ? "" : " (default: " + option.defaultText() + ")");
        OptionSpec.Builder builder = OptionSpec.builder(flag).type(String.class);
        if (choice) {
            builder.completionCandidates(List.of(option.type().label().split("\\|", -1)));
        }
        return add(builder.paramLabel(choice ? "WORD" : option.type().label()), flag, help);
    }

    static String flagOf(Option<?> option) {
        return (option.name().length() == 1 ? "-" : "--") + option.name();
    }

    private Syntax add(OptionSpec.Builder option, String flag, String help) {
        if (declared.add(flag)) {
            spec.addOption(option.description(help.replace("%", "%%")).build());
        }
        return this;
    }

    CommandSpec spec() {
        return spec;
    }

    Arguments parse(List<String> words) {
        return new Arguments(new CommandLine(spec).setSeparator("=").parseArgs(words.toArray(new String[0])));
    }

    List<String> help() {
        return spec.commandLine()
                .setSeparator(" ")
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .lines()
                .toList();
    }
}
