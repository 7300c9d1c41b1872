package io.latent.cli;

import io.latent.data.InvalidInputException;
import io.latent.model.Option;
import io.latent.model.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** What a command was called with. */
final class Arguments {
    private final ParseResult parsed;

    Arguments(ParseResult parsed) {
        this.parsed = parsed;
    }

    /** Returns the arguments that are not options, in order. */
    List<String> positional() {
        List<String> values = new ArrayList<>();
        for (PositionalParamSpec argument : parsed.commandSpec().positionalParameters()) {
            values.addAll(argument.originalStringValues());
        }
        return values;
    }

    String get(int index) {
        return positional().get(index);
    }

    boolean has(String flag) {
        return parsed.hasMatchedOption(flag);
    }

    Optional<String> text(String flag) {
        OptionSpec option = parsed.matchedOption(flag);
        return option == null ? Optional.empty() : Optional.of(String.valueOf(option.<Object>getValue()));
    }

    /** Returns the text of an option that the command cannot do without. */
    String required(String flag) {
        return text(flag)
                .orElseThrow(() -> InvalidInputException.of(
                        "%s is needed. See %s --help",
                        flag, parsed.commandSpec().name()));
    }

    /** Returns the options with the values that the call gives them, each checked. */
    Options fill(Options defaults) {
        Options options = defaults;
        for (Option<?> option : defaults.declared()) {
            Optional<String> text = text(Syntax.flagOf(option));
            options = text.isEmpty() ? options : options.with(option.name(), text.get());
        }
        return options;
    }

    /** Returns one option's value, or nothing if it has no default and is not given. */
    <T> Optional<T> find(Option<T> option) {
        return fill(Options.of(parsed.commandSpec().name(), List.of(option))).find(option);
    }
}
