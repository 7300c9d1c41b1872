package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Catalogue;
import io.latent.catalogue.Models;
import io.latent.model.Model;
import io.latent.prepare.PipelineModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files of format version 1 still open, and give the answers that they gave when they were saved.
 * {@code -Dfixtures=NAME,NAME} writes those fixtures first: do that for a new one, and never for one that was released.
 */
class FixturesTest {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final String FIXTURES = "io.latent.cli.Fixture#all";

    @BeforeAll
    static void rewriteThoseAskedFor(@TempDir Path folder) throws IOException {
        List<String> asked = List.of(System.getProperty("fixtures", "").split(",", -1));
        for (Fixture fixture : Fixture.all()) {
            if (asked.contains("all") || asked.contains(fixture.name())) {
                fixture.rewrite(Fixture.withInputs(Files.createDirectory(folder.resolve(fixture.name()))));
            }
        }
    }

    @Test
    void everyAlgorithmAndTheBanditHaveOne() throws IOException {
        Set<String> held = new HashSet<>();
        for (Fixture fixture : Fixture.all()) {
            Model model = Models.load(fixture.model(), Model.class);
            held.add((model instanceof PipelineModel pipeline ? pipeline.last() : model).algorithm());
        }
        assertThat(held)
                .as("algorithms with a fixture. docs/model-file.md says how to add one")
                .containsAll(
                        Catalogue.entries().stream().map(Catalogue.Entry::name).toList())
                .contains("bandit");
    }

    @ParameterizedTest
    @MethodSource(FIXTURES)
    void aSavedModelGivesItsAnswers(Fixture fixture, @TempDir Path folder) throws IOException {
        Shell shell = Fixture.withInputs(folder);
        Files.copy(fixture.model(), shell.file("model"));
        assertThat(fixture.questions()).isNotEmpty();
        List<String> answers = fixture.ask(shell);
        assertThat(answers.stream().map(FixturesTest::words).toList())
                .isEqualTo(fixture.lines().stream().map(FixturesTest::words).toList());
        for (int line = 0; line < answers.size(); line++) {
            double[] expected = numbers(fixture.lines().get(line));
            double[] actual = numbers(answers.get(line));
            for (int i = 0; i < expected.length; i++) {
                assertThat(actual[i])
                        .as("%s.txt, line %d", fixture, line + 1)
                        .isCloseTo(expected[i], within(1e-4 * (1 + Math.abs(expected[i]))));
            }
        }
    }

    private static String words(String line) {
        return NUMBER.matcher(line).replaceAll("0").replaceAll(" +", " ");
    }

    private static double[] numbers(String line) {
        return NUMBER.matcher(line)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }

    @ParameterizedTest
    @MethodSource(FIXTURES)
    void aCutOrFlippedCopyIsRefused(Fixture fixture, @TempDir Path folder) throws IOException {
        Shell shell = Fixture.withInputs(folder);
        byte[] whole = Files.readAllBytes(fixture.model());
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 10; trial++) {
            byte[] damaged = Arrays.copyOf(whole, trial % 2 == 0 ? whole.length : random.nextInt(100, whole.length));
            // The signature is spared: without it, the file is taken for one of another kind.
            damaged[random.nextInt(8, damaged.length)] ^= (byte) (1 << random.nextInt(8));
            Files.write(shell.file("model"), damaged);
            shell.run(fixture.questions().get(0)).refused("damaged");
        }
    }

    /** German has a decimal comma, Turkish a dotless i, and Egyptian Arabic other digits. */
    @ParameterizedTest
    @MethodSource(FIXTURES)
    void noLocaleChangesWhatIsPrintedOrSaved(Fixture fixture, @TempDir Path folder) throws IOException {
        Locale usual = Locale.getDefault();
        List<String> texts = new ArrayList<>();
        try {
            for (String tag : List.of("en-GB", "de-DE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                texts.add(allText(fixture, Fixture.withInputs(Files.createDirectory(folder.resolve(tag + " files")))));
            }
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(texts).allSatisfy(text -> assertThat(text).isEqualTo(texts.get(0)));
    }

    private static String allText(Fixture fixture, Shell shell) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String command : fixture.recipe()) {
            boolean drawn = Catalogue.find(command.split(" ", -1)[0]).isPresent();
            text.append(
                    shell.run(command + (drawn ? " --report @page.html" : "")).succeeded());
            text.append(drawn ? Files.readString(shell.file("page.html")) : "");
        }
        text.append(fixture.ask(shell)).append(shell.run("inspect @model").succeeded());
        return text.toString().replace(shell.folder().toString(), "");
    }
}
