package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.io.TableReader;
import io.latent.model.Options;
import io.latent.prepare.Preparation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** docs/commands.md is what the catalogue and the commands declare. {@code -Dreference=rewrite} makes it so. */
class ReferenceTest {
    private static final Path PAGE = Shell.ROOT.resolve("docs/commands.md");
    private static final String MARK = "<!-- ReferenceTest writes all that follows. -->\n";

    /** Options that many commands take, and that the page lists once. */
    private record Shared(String title, List<String> rows) {
        static Shared of(String title, Options options, List<String> except) {
            List<String> rows = rowsOf(specOf(syntax -> syntax.options(options)));
            rows.removeAll(except);
            return new Shared(title, rows);
        }
    }

    private final List<String> everywhere = rowsOf(specOf(syntax -> {}));
    private final List<Shared> shared = List.of(
            Shared.of("Reading", TableReader.OPTIONS, everywhere),
            Shared.of("Preparing", Preparation.ALGORITHM.defaults(), everywhere));

    @Test
    void thePageIsCurrent() throws IOException {
        String page = Files.readString(PAGE);
        String current = page.substring(0, page.indexOf(MARK)) + MARK + String.join("\n", reference()) + "\n";
        if ("rewrite".equals(System.getProperty("reference"))) {
            Files.writeString(PAGE, current);
        }
        assertThat(PAGE)
                .as("bring it up to date with: mvn test -Dtest=ReferenceTest -Dreference=rewrite")
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(current);
    }

    private List<String> reference() {
        List<String> lines = new ArrayList<>(List.of("", "| Command | Does |", "| --- | --- |"));
        Commands.all().forEach(entry -> lines.add("| " + link(entry.name()) + " | " + entry.summary() + " |"));
        lines.addAll(List.of("", "## Options of every command"));
        lines.addAll(table(everywhere));
        for (Shared options : shared) {
            lines.addAll(List.of("", "## " + options.title()));
            lines.addAll(table(options.rows()));
        }
        Commands.all().forEach(entry -> lines.addAll(section(entry)));
        return lines;
    }

    private List<String> section(Commands.Entry entry) {
        List<String> rows = rowsOf(Syntax.of(entry, entry.factory().get()).spec());
        rows.removeAll(everywhere);
        List<String> also = new ArrayList<>();
        for (Shared options : shared) {
            if (rows.containsAll(options.rows())) {
                rows.removeAll(options.rows());
                also.add(link(options.title().toLowerCase(Locale.ROOT)));
            }
        }
        List<String> lines = new ArrayList<>(List.of(
                "",
                "## " + entry.name(),
                "",
                entry.summary() + ". For example, `latent " + entry.name() + " " + entry.example() + "`."));
        lines.addAll(table(rows));
        if (!also.isEmpty()) {
            lines.addAll(List.of("", "It also takes the options for " + String.join(" and ", also) + "."));
        }
        return lines;
    }

    private static String link(String heading) {
        return "[" + heading + "](#" + heading.replace(' ', '-') + ")";
    }

    private static List<String> table(List<String> rows) {
        return Stream.concat(Stream.of("", "| Argument | Meaning |", "| --- | --- |"), rows.stream())
                .toList();
    }

    private static CommandSpec specOf(Consumer<Syntax> declaration) {
        Command command = new Command() {
            @Override
            public void declare(Syntax syntax) {
                declaration.accept(syntax);
            }

            @Override
            public void run(Call call) {}
        };
        return Syntax.of(new Commands.Entry("", "", "", () -> command), command).spec();
    }

    private static List<String> rowsOf(CommandSpec spec) {
        List<String> rows = new ArrayList<>();
        for (PositionalParamSpec argument : spec.positionalParameters()) {
            rows.add(row(argument.paramLabel() + (argument.isMultiValue() ? "..." : ""), argument));
        }
        for (OptionSpec option : spec.options()) {
            String value = option.typeInfo().isBoolean() ? "" : " " + option.paramLabel();
            rows.add(row(String.join(", ", option.names()) + value, option));
        }
        return rows;
    }

    private static String row(String usage, ArgSpec argument) {
        String meaning =
                String.join(" ", argument.description()).replace("|", "\\|").replace("<", "&lt;");
        return "| `" + usage.replace("|", "\\|") + "` | " + meaning + " |";
    }
}
