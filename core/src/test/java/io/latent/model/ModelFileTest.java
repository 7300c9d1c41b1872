package io.latent.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.catalogue.Models;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.Table;
import io.latent.kmeans.KMeans;
import io.latent.kmeans.KMeansModel;
import io.latent.model.internal.AtomicFiles;
import io.latent.prepare.Pipeline;
import io.latent.prepare.Preparation;
import io.latent.testing.Datasets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
    @TempDir
    Path folder;

    private static ModelState everyKind() {
        return new ModelState(
                        "test",
                        Map.of("k", "3"),
                        new FitReport("loss", List.of(2.0, 1.0), FitReport.Stop.CONVERGED, List.of("née")))
                .put("doubles", 0.1, -0.0)
                .put("floats", new float[] {0.1f})
                .put("ints", new int[] {-1})
                .put("longs", new long[] {Long.MAX_VALUE})
                .put("bytes", new byte[] {1, 2, 3})
                .put("strings", List.of("10", "10.0", "010", ""))
                .put("dense", Matrix.of(new float[] {1, 2}))
                .put("sparse", SparseMatrix.copyOf(Matrix.column(0, 4)));
    }

    private static byte[] bytes(ModelState state) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ModelFile.write(state, out);
        return out.toByteArray();
    }

    @Test
    void everyKindOfEntrySurvives() throws IOException {
        double[][] large = Datasets.normal(1500, 1500, 1);
        Files.write(folder.resolve("model"), bytes(everyKind().put("large", Matrix.of(large))));
        ModelState read = ModelFile.read(folder.resolve("model"));
        assertThat(read.report()).isEqualTo(everyKind().report());
        assertThat(read.doubles("doubles", 2)).containsExactly(0.1, -0.0);
        assertThat(read.longs("longs", 1)).containsExactly(Long.MAX_VALUE);
        assertThat(read.strings("strings", 4)).containsExactly("10", "10.0", "010", "");
        assertThat(read.matrix("sparse", SparseMatrix.class, 2, 1).get(1, 0)).isEqualTo(4);
        assertThat(Arrays.deepEquals(read.rows("large", 1500, 1500), large)).isTrue();
        assertThatThrownBy(() -> read.floats("floats", 2)).hasMessageContaining("'floats' has length 1, not 2");
    }

    @Test
    void everyFlippedBitAndEveryCutIsCaught() throws IOException {
        byte[] whole = bytes(everyKind());
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            byte[] cut = Arrays.copyOf(whole, bit / 8);
            assertThatThrownBy(() -> ModelFile.read(new ByteArrayInputStream(flipped)))
                    .isInstanceOf(InvalidInputException.class);
            assertThatThrownBy(() -> ModelFile.read(new ByteArrayInputStream(cut)))
                    .isInstanceOf(InvalidInputException.class);
        }
    }

    @Test
    void aNewerVersionSaysSo() throws IOException {
        byte[] newer = bytes(everyKind());
        newer[ModelFile.SIGNATURE.length]++;
        assertThatThrownBy(() -> ModelFile.read(new ByteArrayInputStream(newer)))
                .hasMessageContaining("newer Latent");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("model"), "old");
        assertThatThrownBy(() -> AtomicFiles.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("model");
    }

    @Test
    void aPipelineOpensAsItsLastStepOnlyIfThatTakesRawRows() throws IOException {
        Table table = Table.of(Datasets.penguins().matrix());
        Pipeline.of(Preparation.defaults(), KMeans.of(3)).fit(table).save(folder.resolve("bare"));
        Pipeline.of(Preparation.defaults().scale(Preparation.Scale.STANDARD), KMeans.of(3))
                .fit(table)
                .save(folder.resolve("scaled"));
        assertThat(Models.load(folder.resolve("bare"), KMeansModel.class).k()).isEqualTo(3);
        assertThatThrownBy(() -> Models.load(folder.resolve("scaled"), KMeansModel.class))
                .hasMessageContaining("PipelineModel");
    }
}
