package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands and the Java of each page in order, in a folder with the examples and the {@link StandIns}. A "console"
 * block also gives what its commands print.
 */
class ManualTest {
    private static final Pattern LATENT = Pattern.compile("(?:\\./)?latent (.*?)(?: +#.*)?");
    private static final Pattern FILE = Pattern.compile("[\\w/-]+(\\.[a-z]\\w*)+");
    /** These build, install or time Latent, so they cannot run inside its build. .ci/run covers the first three. */
    private static final Pattern OUTSIDE = Pattern.compile("(mvn|tar|export|bench/run) .*");

    /** The Spark module runs its own page. */
    static Stream<ManualPage> pages() throws IOException {
        return ManualPage.all().stream().filter(page -> !page.path().endsWith("spark.md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyCommandAndSnippetRuns(ManualPage page, @TempDir Path folder) throws Exception {
        assertThat(page.prose()).as("code belongs in a fenced block").doesNotContainPattern("\n\n {4}\\S");
        Shell shell = new Shell(folder);
        new Shell(Files.createDirectory(shell.file("examples"))).copyFilesOf(Shell.ROOT.resolve("examples"));
        StandIns.write(page.text(), shell);
        for (ManualPage.Block block : page.blocks()) {
            switch (block.language()) {
                case "java" -> Snippets.run(block.code(), folder);
                case "console" -> replay(block.code(), shell);
                case "sh" ->
                    block.code()
                            .replaceAll("\\\\\n", "")
                            .lines()
                            .filter(line -> !OUTSIDE.matcher(line).matches())
                            .forEach(line -> run(line, shell));
                default -> assertThat(block.language()).isIn("xml", "python", "text");
            }
        }
    }

    @Test
    void everyTranslationFromPythonRuns(@TempDir Path folder) throws Exception {
        String text = Files.readString(Shell.ROOT.resolve("docs/java.md"));
        ManualPage section = new ManualPage(folder, text.substring(text.indexOf("## Coming from scikit-learn")));
        List<String> calls = Pattern.compile("(?m)\\| `([^`]+)` \\|$")
                .matcher(section.prose())
                .results()
                .map(cell -> cell.group(1) + ";\n")
                .toList();
        assertThat(calls).hasSizeGreaterThan(20);
        Snippets.run(section.blocks().get(0).code() + String.join("", calls), folder);
    }

    private static String run(String line, Shell shell) {
        Matcher command = LATENT.matcher(line);
        assertThat(command.matches()).as("'%s' is a call of latent", line).isTrue();
        // With no -o, explore writes in the working directory, which a JVM cannot change.
        String words = command.group(1) + (line.contains(" explore ") && !line.contains(" -o ") ? " -o page.html" : "");
        Shell.Outcome outcome = shell.run(Arrays.stream(words.split(" +", -1))
                .map(word -> FILE.matcher(word).matches() ? "@" + word : word)
                .collect(Collectors.joining(" ")));
        assertThat(outcome.err()).as(line).isEmpty();
        return outcome.succeeded();
    }

    private static void replay(String transcript, Shell shell) throws IOException {
        for (String step : transcript.substring("$ ".length()).split("(?m)^\\$ ", -1)) {
            String[] commandAndOutput = step.split("\n", 2);
            if (step.startsWith("cat ")) {
                shell.write(commandAndOutput[0].substring("cat ".length()), commandAndOutput[1]);
            } else {
                assertThat(run(commandAndOutput[0], shell)).isEqualTo(commandAndOutput[1]);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("io.latent.cli.ManualPage#all")
    void everyLinkLeadsToAFile(ManualPage page) {
        Pattern.compile("]\\((?!https?:)([^)#]+)")
                .matcher(page.prose())
                .results()
                .forEach(link ->
                        assertThat(page.path().resolveSibling(link.group(1))).exists());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyOptionThatIsNamedExists(ManualPage page) throws IOException {
        // The last is Java's own.
        Set<String> options = new HashSet<>(List.of("--version", "--completion", "--add-modules"));
        for (Commands.Entry entry : Commands.all()) {
            options.addAll(
                    Syntax.of(entry, entry.factory().get()).spec().optionsMap().keySet());
        }
        Pattern.compile("add_argument\\(\"(--[a-z-]+)")
                .matcher(Files.readString(Shell.ROOT.resolve("bench/latent_bench/__main__.py")))
                .results()
                .forEach(option -> options.add(option.group(1)));
        assertThat(Pattern.compile("[` ](--[a-z][a-z-]*)").matcher(page.prose()).results())
                .extracting(option -> option.group(1))
                .filteredOn(option -> !options.contains(option))
                .isEmpty();
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        List<ManualPage> pages = ManualPage.all();
        pages.stream().skip(1).forEach(page -> assertThat(pages.get(0).text()).contains("(docs/" + page + ")"));
    }
}
