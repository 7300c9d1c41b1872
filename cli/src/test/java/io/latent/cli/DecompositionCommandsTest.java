package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.io.Wav;
import io.latent.model.internal.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecompositionCommandsTest {
    private final Shell shell;

    DecompositionCommandsTest(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    /** A tone, a sawtooth and a warble, with no frequency in common. */
    private static double[] voices(int moment) {
        return new double[] {
            Math.sin(0.31 * moment), moment % 57 / 28.0 - 1, Math.sin(0.173 * moment) * Math.sin(0.003 * moment)
        };
    }

    private void recordParty() throws IOException {
        double[][] room = {{0.3, 0.2, 0.3}, {0.1, 0.4, 0.3}, {0.3, 0.3, 0.1}, {0.2, 0.1, 0.5}};
        double[][] heard = new double[8000][room.length];
        IntStream.range(0, heard.length)
                .forEach(moment -> Arrays.setAll(heard[moment], channel -> Doubles.dot(room[channel], voices(moment))));
        AtomicFiles.write(shell.file("party.wav"), new Wav(Matrix.of(heard), 8000)::write);
    }

    @Test
    void icaWritesARecordingOfEachVoice() throws IOException {
        recordParty();
        assertThat(shell.run("ica @party.wav -k 3 -o @voice.wav --save @model").succeeded())
                .contains("4 columns", "voice-3.wav");
        List<Integer> heard = new ArrayList<>();
        for (int file = 1; file <= 3; file++) {
            Wav found = Wav.read(shell.file("voice-" + file + ".wav"));
            double[] signal = Doubles.normalised(
                    Table.of(found.samples()).numbers("column1").toArray());
            assertThat(found.rate()).isEqualTo(8000);
            IntStream.range(0, 3)
                    .filter(voice -> Math.abs(Doubles.dot(signal, truth(voice))) > 0.999)
                    .forEach(heard::add);
        }
        assertThat(heard).containsExactlyInAnyOrder(0, 1, 2);
        shell.run("apply @model @party.wav -o @again.wav").succeeded();
        assertThat(shell.file("again-2.wav")).hasSameBinaryContentAs(shell.file("voice-2.wav"));
    }

    private static double[] truth(int voice) {
        return Doubles.normalised(IntStream.range(0, 8000)
                .mapToDouble(moment -> voices(moment)[voice])
                .toArray());
    }

    @Test
    void soundIsRefusedWhereItCannotBeReadOrWritten() throws IOException {
        shell.write("text.wav", "a,b\n1,2\n");
        shell.run("ica @text.wav").refused("text.wav", "not a WAV file");
        shell.run("ica examples/penguins.csv -o @voice.wav").refused("sample rate");
        recordParty();
        Files.write(shell.file("text.wav"), Arrays.copyOf(Files.readAllBytes(shell.file("party.wav")), 9000));
        shell.run("ica @text.wav").refused("cut short");
        Files.move(shell.file("party.wav"), shell.file("voice-2.wav"));
        shell.run("ica @voice-2.wav -k 3 -o @voice.wav").refused("never overwritten");
        assertThat(shell.files()).containsExactly("text.wav", "voice-2.wav");
    }

    @Test
    void aChainIsFittedSavedAndAppliedAsOne() throws IOException {
        String fit = "naive-bayes examples/penguins.csv --target species --scale standard --reduce pca:k=3:whiten";
        assertThat(shell.run(fit + " -o @fit.csv --save @model").succeeded()).contains("Reduced to 3 columns by pca.");
        assertThat(shell.run(fit + " --json").figure("training_accuracy")).isGreaterThan(0.95);
        shell.run("apply @model examples/penguins.csv -o @applied.csv").succeeded();
        assertThat(shell.lines("applied.csv")).isEqualTo(shell.lines("fit.csv"));
        assertThat(shell.table("fit.csv").column("predicted").text(0)).isEqualTo("Adelie");
        assertThat(shell.run("gmm examples/digits.csv -k 2 --reduce svd:k=20,ica:k=4")
                        .succeeded())
                .contains("20 columns by svd", "4 columns by ica");
    }

    @Test
    void streamedPcaGivesTheSameScores() throws IOException {
        String fit = "pca examples/digits.csv -k 3 --ignore digit --scale standard -o ";
        shell.run(fit + "@whole.npy").succeeded();
        shell.run(fit + "@streamed.npy --stream --save @model").succeeded();
        shell.run("apply @model examples/digits.csv -o @applied.npy").succeeded();
        for (String name : List.of("streamed.npy", "applied.npy")) {
            assertThat(shell.table(name).toMatrix().row(1796))
                    .containsExactly(shell.table("whole.npy").toMatrix().row(1796), within(1e-3));
        }
        assertThat(shell.pipe("a,b\n1,2\n2,4\n4,8\n", "pca - --stream --json").figure("k"))
                .isEqualTo(1);
        shell.run("pca - --stream -o @scores.csv").refused("second pass");
        shell.run("pca examples/digits.csv --stream --scale robust").refused("one pass");
    }

    @Test
    void aBadChainIsRefusedByName() {
        shell.run("kmeans examples/penguins.csv --reduce pcb").refused("--reduce", "pcb");
        shell.run("kmeans examples/penguins.csv --reduce pca:k=0").refused("k must be");
        shell.run("naive-bayes examples/penguins.csv").refused("--target");
    }

    @Test
    void aMapIsJudgedFromTheFilesOfItsFit() {
        shell.run("tsne examples/penguins.csv --scale standard -o @tsne.csv").succeeded();
        shell.run("project examples/penguins.csv --scale standard -k 2 -o @random.npy")
                .succeeded();
        String judge = "evaluate map examples/penguins.csv --scale standard --json ";
        assertThat(shell.run(judge + "@tsne.csv").figure("trustworthiness"))
                .isGreaterThan(0.98)
                .isGreaterThan(shell.run(judge + "@random.npy").figure("trustworthiness"));
        shell.run(judge + "examples/digits.csv").refused("1,797 rows");
    }
}
