package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BackendTest {
    /** The build runs the other tests with the vector module, so they prove nothing unless this holds. */
    @Test
    void theChosenKernelsAreTheOnesThatRun() {
        boolean simd = !"scalar".equals(System.getProperty("latent.kernels"));
        assertThat(Backend.isSimd()).as(Backend.describe()).isEqualTo(simd);
        assertThat(VectorKernels.VECTORS).isInstanceOf(simd ? SimdVectors.class : ScalarVectors.class);
        assertThat(DistanceKernels.DISTANCES).isInstanceOf(simd ? SimdDistances.class : ScalarDistances.class);
        assertThat(Panels.create()).isInstanceOf(simd ? SimdPanels.class : ScalarPanels.class);
    }

    @Test
    void withoutTheModuleItGoesScalarAndNamesTheFlag() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Probe.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).contains("--add-modules jdk.incubator.vector", "false 6.0 6.0");
    }

    static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) {
            Tile product = Tile.zeros(1, 1);
            Panels.of(Tile.of(new float[] {2}, 1, 1)).multiply(Tile.of(new float[] {3}, 1, 1), product);
            System.out.println(
                    Backend.isSimd() + " " + product.get(0, 0) + " " + VectorKernels.VECTORS.sum(product.data(), 0, 1));
        }
    }
}
