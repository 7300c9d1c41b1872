package io.latent.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * A saved model and the answers that it gave, from the resources fixtures/NAME.latent and fixtures/NAME.txt. In the text,
 * a line that starts with "# " is a command that made the model, and one that starts with "$ " is a question, followed by
 * its answer. In both, @model is the model's file.
 */
record Fixture(String name, List<String> lines) {
    static final Path FOLDER = Shell.ROOT.resolve("cli/src/test/resources/fixtures");

    static List<Fixture> all() throws IOException {
        List<Fixture> all = new ArrayList<>();
        for (String file : new Shell(FOLDER).files()) {
            if (file.endsWith(".txt")) {
                all.add(new Fixture(file.replace(".txt", ""), Files.readAllLines(FOLDER.resolve(file))));
            }
        }
        return all;
    }

    /** Returns a shell in an empty folder, into which it has copied the fixtures' inputs. */
    static Shell withInputs(Path folder) throws IOException {
        Shell shell = new Shell(folder);
        shell.copyFilesOf(FOLDER.resolve("inputs"));
        return shell;
    }

    Path model() {
        return FOLDER.resolve(name + ".latent");
    }

    List<String> recipe() {
        return commands("# ");
    }

    List<String> questions() {
        return commands("$ ");
    }

    private List<String> commands(String mark) {
        return lines.stream()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }

    /** Puts the questions to the shell's model, and returns the text that this fixture would have with its answers. */
    List<String> ask(Shell shell) {
        List<String> text = new ArrayList<>();
        recipe().forEach(command -> text.add("# " + command));
        for (String question : questions()) {
            text.add("$ " + question);
            text.addAll(shell.run(question)
                    .succeeded()
                    .replace(shell.folder() + File.separator, "")
                    .lines()
                    .toList());
        }
        return text;
    }

    /** Makes the model anew, and replaces both files. */
    void rewrite(Shell shell) throws IOException {
        recipe().forEach(command -> shell.run(command).succeeded());
        Files.copy(shell.file("model"), model(), StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(FOLDER.resolve(name + ".txt"), String.join("\n", ask(shell)) + "\n");
    }

    @Override
    public String toString() {
        return name;
    }
}
