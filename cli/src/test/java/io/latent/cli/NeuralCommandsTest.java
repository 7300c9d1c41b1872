package io.latent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.energy.BinaryImage;
import io.latent.io.Png;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeuralCommandsTest {
    private final Shell shell;

    NeuralCommandsTest(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void imputeFillsGapsAndKeepsEveryOtherCellAsItWasSpelt() throws IOException {
        List<String> lines = new ArrayList<>(List.of("id,x,y,kind,note"));
        for (int row = 1; row <= 60; row++) {
            String kind = row == 50 ? "" : row > 30 ? "high" : "low";
            lines.add(row + "," + row + ".50," + (row == 20 ? "" : 2 * row + "e0") + "," + kind + ","
                    + (row == 9 ? "" : "n"));
        }
        shell.write("in.csv", String.join("\n", lines) + "\n");
        assertThat(shell.run("impute @in.csv --categorical kind -o @out.csv").succeeded())
                .contains("Left the gaps in note", "low-rank", "mean");
        assertThat(shell.table("out.csv").numbers("y").get(19)).isCloseTo(40, within(3.0));
        List<String> filled = shell.lines("out.csv");
        lines.set(20, filled.get(20));
        lines.set(50, "50,50.50,100e0,high,n");
        assertThat(filled).isEqualTo(lines);
    }

    @Test
    void mrfCleansAPngAndItsModelCleansAnother() throws IOException {
        BufferedImage image = new BufferedImage(40, 30, BufferedImage.TYPE_BYTE_BINARY);
        SplittableRandom random = new SplittableRandom(1);
        for (int pixel = 0; pixel < 1200; pixel++) {
            image.setRGB(pixel % 40, pixel / 40, (pixel % 40 < 20) ^ (random.nextDouble() < 0.08) ? -1 : 0xff000000);
        }
        ImageIO.write(image, "png", shell.file("noisy.png").toFile());
        assertThat(shell.run("mrf @noisy.png -o @clean.png --save @m.latent --json")
                        .figure("pixels_changed"))
                .isBetween(70.0, 120.0);
        Matrix clean = Png.read(shell.file("clean.png"));
        assertThat(BinaryImage.of(clean).distance(BinaryImage.of(40, 30, pixel -> pixel % 40 < 20)))
                .isLessThan(8);
        shell.run("apply @m.latent @noisy.png -o @again.png").succeeded();
        assertThat(shell.file("again.png")).hasSameBinaryContentAs(shell.file("clean.png"));
        shell.write("text.png", "not an image");
        shell.run("mrf @text.png").refused("text.png", "PNG");
        shell.run("mrf @noisy.png -o @clean.csv").refused(".png");
    }

    @Test
    void greyPixelsSurviveAPng() throws IOException {
        try (OutputStream out = Files.newOutputStream(shell.file("grey.png"))) {
            Png.write(Matrix.of(new double[] {0, 0.2, 0.4, 7}), out);
        }
        assertThat(Png.read(shell.file("grey.png")).row(0))
                .containsExactly(new double[] {0, 0.2, 0.4, 1}, within(1e-6));
    }

    @Test
    void aVaeOfRawColumnsDrawsRowsInTheirUnitsAndAClassifierNamesItsClasses() throws IOException {
        shell.run("vae examples/penguins.csv --epochs 30 --save @v.latent").succeeded();
        shell.run("sample @v.latent -n 300 -o @drawn.csv").succeeded();
        assertThat(Doubles.sum(shell.table("drawn.csv").numbers("body_mass_g").toArray()) / 300)
                .isCloseTo(4200, within(250.0));
        shell.run("classifier examples/penguins.csv --target species --pretrain 5 -o @classes.csv")
                .succeeded();
        assertThat(shell.table("classes.csv").column("class").text(0)).isEqualTo("Adelie");
    }

    @Test
    void aClassThatRWritesAsNaIsUnknownUnlessItIsACode() throws IOException {
        String rows =
                "x,phone,kind\n1,5551,%1$s\n1.2,5559,%1$s\n1.1,5555,NA\n1.1,5552,NA\n1.1,5557,NA\n9,5554,%2$s\n9.2,5556,%2$s\n";
        shell.write("words.csv", rows.formatted("low", "high"));
        shell.write("codes.csv", rows.formatted("EU", "AS"));
        assertThat(shell.run("naive-bayes @words.csv --target kind -o @o.csv").out())
                .contains("Not used (identifier): phone");
        assertThat(shell.lines("o.csv").get(3)).startsWith("1.1,5555,NA,low");
        shell.run("naive-bayes @codes.csv --target kind -o @c.csv --save @m");
        assertThat(shell.lines("c.csv").get(3)).startsWith("1.1,5555,NA,NA");
        assertThat(shell.run("impute @words.csv --categorical kind -o @f.csv").out())
                .containsPattern("cells filled +3");
        assertThat(shell.lines("f.csv")).noneMatch(line -> line.endsWith("NA"));
        assertThat(shell.run("kmeans @m").err()).contains("this is a saved model");
    }
}
