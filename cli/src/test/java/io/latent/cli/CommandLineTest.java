package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private Shell shell;

    @BeforeEach
    void start(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void aResultKeepsTheInputAndASavedModelGivesItAgain() throws IOException {
        String summary = shell.run("kmeans examples/penguins.csv -k 3 --scale standard -o @fit.csv --save @model")
                .succeeded();
        assertThat(summary).contains("344 rows", "bill_length_mm", "species", "2 rows");
        List<String> lines = shell.lines("fit.csv");
        assertThat(lines).hasSize(345);
        assertThat(lines.get(0)).endsWith("body_mass_g,sex,cluster");
        assertThat(lines.get(1)).matches("Adelie,Torgersen,39.1,18.7,181,3750,male,[012]");
        assertThat(lines.get(4)).isEqualTo("Adelie,Torgersen,,,,,,");
        shell.run("apply @model examples/penguins.csv -o @applied.csv").succeeded();
        assertThat(shell.lines("applied.csv")).isEqualTo(lines);
        assertThat(shell.run("evaluate clusters @fit.csv --truth species --scale standard --json")
                        .figure("adjusted_rand_index"))
                .isGreaterThan(0.75);
    }

    @Test
    void applyMatchesColumnsByNameAndRebuildsInTheirUnits() throws IOException {
        shell.write("train.csv", "x,y\n1,100\n2,300\n4,200\n");
        shell.run("pca @train.csv -k 2 --scale standard --whiten --save @model").succeeded();
        shell.write("new.csv", "y,note,x\n250,a,3\n");
        shell.run("apply @model @new.csv --what reconstruct -o @rebuilt.npy").succeeded();
        assertThat(shell.table("rebuilt.npy").toMatrix().row(0)).containsExactly(new double[] {3, 250}, within(1e-3));
        shell.write("short.csv", "x\n3\n");
        shell.run("apply @model @short.csv -o @no.csv").refused("short.csv", "needs y");
        shell.run("apply @model @new.csv --what predict -o @no.csv").refused("pca", "transform");
    }

    @Test
    void anIgnoredColumnStaysOutOfThePage() {
        shell.run("kmeans examples/penguins.csv -k 3 --ignore island --report @page.html")
                .succeeded();
        assertThat(shell.file("page.html")).content().contains("Gentoo").doesNotContain("Torgersen");
    }

    @Test
    void jsonHasTheFixedShape() {
        String json = shell.run("kmeans examples/digits.csv -k 10 --json").succeeded();
        assertThat(json)
                .hasLineCount(1)
                .startsWith("{\"algorithm\":\"kmeans\",\"rows\":1797,\"columns\":[\"pixel_0_0\",");
        assertThat(json).contains("\"options\":{\"k\":10,", "\"result\":{\"k\":10,\"inertia\":");
        assertThat(json).containsPattern("\"seconds\":\\{\"read\":[^,]+,\"compute\":[^,]+,\"write\":[^,]+}}");
    }

    @Test
    void standardStreamsCarryCsvAndNothingElse() {
        assertThat(shell.pipe("x,w\n0,1\n3,2\n", "kmeans - -k 1 --weights w -o -")
                        .succeeded())
                .isEqualTo("x,w,cluster\n0,1,0\n3,2,0\n");
        assertThat(shell.pipe("x,w\n0,1\n3,2\n", "kmeans - -k 1 --weights w --json")
                        .figure("inertia"))
                .isEqualTo(6);
        assertThat(shell.pipe("x\n0\n3\n", "kmeans - --quiet").succeeded()).isEmpty();
    }

    @Test
    void inspectListsAndExportsArrays() {
        shell.pipe("x,y\n0,1\n2,5\n", "kmeans - -k 1 --save @model").succeeded();
        assertThat(shell.run("inspect @model").succeeded())
                .containsPattern("centres +1 x 2")
                .contains("max-iterations");
        assertThat(shell.run("inspect @model --array centres").succeeded()).isEqualTo("x,y\n1,3\n");
        shell.run("inspect @model --array centers -o @c.csv").refused("no array 'centers'", "centres");
    }

    @Test
    void badInputGetsOneClearLineAndLeavesNothingBehind() throws IOException {
        shell.write("empty.csv", "");
        shell.write("ragged.csv", "x,y\n1,2\n3,4,5\n6,7\n");
        shell.write("good.csv", "x,y\n1,2\n3,4\n");
        shell.run("kmeans @good.csv -k 2 --save @damaged").succeeded();
        byte[] model = Files.readAllBytes(shell.file("damaged"));
        model[model.length / 2] ^= 1;
        Files.write(shell.file("damaged"), model);
        List<String> before = shell.files();

        String outputs = " -o @out.csv --save @model";
        shell.run("kmeans @empty.csv" + outputs).refused("empty.csv", "empty");
        shell.run("kmeans @ragged.csv" + outputs).refused("ragged.csv", "line 3", "3 cells");
        shell.run("kmeans @good.csv -k 3" + outputs).refused("good.csv", "k is 3", "2 rows");
        shell.run("kmeans @absent.csv" + outputs).refused("absent.csv", "no such file");
        shell.run("kmeans @good.csv -k many" + outputs).refused("k must be", "many");
        shell.run("kmeans @good.csv --clusters 3" + outputs).refused("--clusters", "--help");
        shell.run("kmeans @good.csv --threads 0" + outputs).refused("threads must be");
        shell.run("apply @damaged @good.csv -o @out.csv").refused("damaged");
        shell.run("apply @good.csv @empty.csv -o @out.csv").refused("good.csv", "not a Latent model");
        shell.run("kmean @good.csv").refused("no command 'kmean'");
        assertThat(shell.files()).isEqualTo(before);
    }

    @Test
    void aBadOutputIsRefusedBeforeTheFit() throws IOException {
        shell.write("data.csv", "x\n1\n2\n");
        Files.createSymbolicLink(shell.file("link.csv"), shell.file("data.csv"));
        shell.run("kmeans @data.csv -k 9 -o @link.csv").refused("never overwritten");
        shell.run("kmeans @data.csv -k 9 --save @nowhere/model").refused("no folder");
        shell.run("kmeans @data.csv -k 9 -o @out.docx").refused("out.docx", ".csv");
        shell.run("kmeans @data.csv -k 9 -o @out.csv --save @out.csv").refused("two outputs");
        assertThat(shell.lines("data.csv")).containsExactly("x", "1", "2");
    }

    @ParameterizedTest
    @CsvSource({"kme,kmeans", "bandit rew,reward", "hclust --link,--linkage", "gmm --covariance sph,spherical"})
    @EnabledOnOs(OS.LINUX)
    void bashCompletesCommandsOptionsAndValues(String typed, String completed) throws IOException {
        shell.write("latent.bash", shell.run("--completion").succeeded());
        String tab = """
                source "$0"; COMP_LINE="latent $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _latent; echo "${COMPREPLY[@]}"
                """;
        Process bash =
                new ProcessBuilder("bash", "-c", tab, shell.file("latent.bash").toString(), typed).start();
        assertThat(bash.getInputStream()).asString(StandardCharsets.UTF_8).isEqualToIgnoringWhitespace(completed);
    }

    @Test
    void everyCommandHasHelpWithAnExample() {
        String overview = shell.run("--help").succeeded();
        for (Commands.Entry command : Commands.all()) {
            assertThat(overview).contains("  " + command.name() + " ");
            assertThat(shell.run(command.name() + " --help").succeeded())
                    .contains("Example: latent " + command.name(), "--seed");
        }
    }
}
