package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Table;
import io.latent.io.TableReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the command line in this JVM, on files in one folder. */
record Shell(Path folder) {
    static final Path ROOT = Path.of(System.getProperty("latent.root"));

    record Outcome(int status, String out, String err) {
        /** Checks that the command succeeded in silence, and returns its standard output. */
        String succeeded() {
            assertThat(err).isEmpty();
            assertThat(status).isZero();
            return out;
        }

        /** Checks that the command was refused in one line that has all these parts. */
        void refused(String... parts) {
            assertThat(err).startsWith("latent: ").contains(parts).hasLineCount(1);
            assertThat(status).as(err).isEqualTo(Cli.BAD_INPUT);
        }

        /** Returns the first number under a name in the JSON on standard output. */
        double figure(String name) {
            Matcher number = Pattern.compile("\"result\":.*?\"" + name + "\":([-+.\\dE]+)")
                    .matcher(succeeded());
            assertThat(number.find()).as(out).isTrue();
            return Double.parseDouble(number.group(1));
        }
    }

    /** Runs words that lie apart by spaces. One that starts with @ is a file in the folder; with examples/, an example. */
    Outcome run(String line) {
        return pipe("", line);
    }

    Outcome pipe(String input, String line) {
        List<String> words = Arrays.stream(line.split(" ", -1))
                .map(word -> word.startsWith("@") ? file(word.substring(1)).toString() : word)
                .map(word -> word.startsWith("examples/") ? ROOT.resolve(word).toString() : word)
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Cli.run(
                words, new Terminal(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err, false));
        return new Outcome(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) throws IOException {
        Files.writeString(file(name), text);
    }

    void copyFilesOf(Path source) throws IOException {
        for (String name : new Shell(source).files()) {
            Files.copy(source.resolve(name), file(name));
        }
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(file(name));
    }

    Table table(String name) throws IOException {
        return TableReader.defaults().read(file(name));
    }

    /** Returns the names of all files in the folder, hidden ones too. */
    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
