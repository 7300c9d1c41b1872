package io.latent.kernels;

import static io.latent.kernels.ChainKernels.LANES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChainKernelsTest {
    static Stream<ChainKernels> forms() {
        return Stream.of(new ScalarChains(), new SimdChains());
    }

    private static ChainKernels.Rows randomRows(int k, int count, SplittableRandom random) {
        ChainKernels.Rows rows = ChainKernels.Rows.of(k, count);
        for (double[] cells : List.of(rows.evidence(), rows.forward(), rows.scales(), rows.counted())) {
            Arrays.setAll(cells, cell -> random.nextDouble());
        }
        return rows;
    }

    private static double sum(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void eachLaneIsMultipliedByTheMatrix(ChainKernels kernels) {
        SplittableRandom random = new SplittableRandom(1);
        for (int k : new int[] {1, 8, 19}) {
            double[][] matrix = new double[k][];
            Arrays.setAll(matrix, row -> random.doubles(k).toArray());
            double[] row = random.doubles((long) k * LANES).toArray();
            double[] product = new double[ChainKernels.width(k) * LANES];
            kernels.multiply(ChainKernels.pack(matrix, true), row, product);
            for (int cell = 0; cell < k * LANES; cell++) {
                int j = cell / LANES;
                int lane = cell % LANES;
                assertThat(product[cell]).isCloseTo(sum(k, i -> row[i * LANES + lane] * matrix[j][i]), within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void bothDirectionsFollowTheirDefinitions(ChainKernels kernels) {
        SplittableRandom random = new SplittableRandom(2);
        int size = 3 * LANES;
        ChainKernels.Rows rows = randomRows(3, 2, random);
        double[] evidence = Arrays.copyOfRange(rows.evidence(), size, 2 * size);
        double[] given = random.doubles(size).toArray();
        double[] forward = given.clone();
        double[] backward = given.clone();
        double[] posteriors = new double[size + 5];
        kernels.weigh(rows, 1, forward);
        kernels.smooth(rows, 1, backward, posteriors, 5);
        for (int cell = 0; cell < size; cell++) {
            int lane = cell % LANES;
            double weighed =
                    given[cell] * evidence[cell] / sum(3, i -> given[i * LANES + lane] * evidence[i * LANES + lane]);
            assertThat(new double[] {forward[cell], backward[cell], posteriors[5 + cell], rows.evidence()[size + cell]})
                    .containsExactly(
                            new double[] {
                                weighed, weighed, weighed * given[cell], weighed * rows.counted()[LANES + lane]
                            },
                            within(1e-12));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void movesPairEachRowWithTheOneBefore(ChainKernels kernels) {
        for (int k : new int[] {1, 4, 7}) {
            ChainKernels.Rows rows = randomRows(k, 37, new SplittableRandom(k));
            int width = ChainKernels.width(k);
            double[] sums = new double[width * width * LANES];
            kernels.addMoves(rows, 1, 37, sums);
            for (int move = 0; move < k * k; move++) {
                int i = move / k;
                int j = move % k;
                double expected = sum(
                        36,
                        row -> sum(
                                LANES,
                                lane -> rows.forward()[(row * k + i) * LANES + lane]
                                        * rows.evidence()[((row + 1) * k + j) * LANES + lane]));
                assertThat(sum(LANES, lane -> sums[(i * width + j) * LANES + lane]))
                        .isCloseTo(expected, within(1e-10));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void rowsAreTalliedByTheirCodes(ChainKernels kernels) {
        double[] rows = new SplittableRandom(3).doubles(22).toArray();
        double[] tallies = new double[33];
        kernels.tally(rows, 11, new int[] {0, 1, 1}, 1, 3, tallies);
        for (int j = 0; j < 11; j++) {
            assertThat(tallies[22 + j]).isEqualTo(rows[j] + rows[11 + j]);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sharesHaveElevenDigits(ChainKernels kernels) {
        double[] gaps = {0, -1e-9, -0.5, -3, -20, -60, -159, Double.NEGATIVE_INFINITY};
        ChainKernels.Rows rows = ChainKernels.Rows.of(2, 1);
        for (int lane = 0; lane < LANES; lane++) {
            rows.evidence()[lane] = lane + gaps[lane];
            rows.evidence()[LANES + lane] = lane;
        }
        kernels.toShares(rows, 0, 1);
        assertThat(rows.peaks()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
        for (int lane = 0; lane < LANES; lane++) {
            assertThat(Math.log(rows.evidence()[lane]))
                    .isCloseTo(Math.max(gaps[lane], ChainKernels.LEAST_LOG), within(1e-11));
        }
    }
}
