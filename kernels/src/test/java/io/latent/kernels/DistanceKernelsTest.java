package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form, by name, against sorting and summing. */
class DistanceKernelsTest {
    private final Noise noise = new Noise(3);

    static Stream<DistanceKernels> forms() {
        return Backend.isSimd()
                ? Stream.of(new SimdDistances(), new ScalarDistances())
                : Stream.of(new ScalarDistances());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void findsTheTwoSmallestOfEachRow(DistanceKernels kernels) {
        for (int width : new int[] {Panels.WIDTH, 3 * Panels.WIDTH, DistanceKernels.SPAN}) {
            Tile products = noise.tile(53, width);
            float[] rowNorms = new float[53];
            Arrays.fill(rowNorms, 9);
            float[] columnNorms = noise.floats(width + 4);
            columnNorms[width + 3] = Float.POSITIVE_INFINITY;
            int[] keys = new int[2 * 53];
            kernels.twoSmallest(products, rowNorms, columnNorms, 4, keys);
            for (int row = 0; row < 53; row++) {
                int from = products.start(row);
                IntToDoubleFunction distance = column -> products.data()[from + column] + columnNorms[4 + column] + 9;
                List<Integer> order = IntStream.range(0, width)
                        .boxed()
                        .sorted(Comparator.comparingDouble(distance::applyAsDouble))
                        .toList();
                for (int rank = 0; rank < 2; rank++) {
                    double exact = distance.applyAsDouble(order.get(rank));
                    assertThat(DistanceKernels.column(keys[2 * row + rank])).isEqualTo(order.get(rank));
                    assertThat((double) DistanceKernels.distance(keys[2 * row + rank]))
                            .isBetween(exact * (1 - DistanceKernels.KEY_ERROR), exact);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sumsCappedDistances(DistanceKernels kernels) {
        Tile products = noise.tile(37, 2 * Panels.WIDTH);
        float[] rowNorms = noise.floats(40);
        float[] caps = noise.floats(40);
        float[] weights = noise.floats(40);
        float[] columnNorms = noise.floats(products.columns());
        float[] totals = noise.floats(products.columns());
        float[] expected = totals.clone();
        for (int column = 0; column < expected.length; column++) {
            for (int row = 3; row < 40; row++) {
                expected[column] += weights[row]
                        * Math.min(caps[row], products.get(row - 3, column) + rowNorms[row] + columnNorms[column]);
            }
        }
        kernels.addCappedSums(products, rowNorms, caps, weights, 3, columnNorms, totals);
        assertThat(totals).containsExactly(expected, within(1e-4f));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void measuresFourRowsAgainstPanels(DistanceKernels kernels) {
        for (int depth : new int[] {1, 7, 67}) {
            Tile rows = noise.tile(9, depth);
            float[] panels = noise.floats(5 + 3 * Panels.WIDTH * depth);
            int[] picks = {8, 0, 3, 3};
            float[] cells = noise.floats(4 * DistanceKernels.SPAN);
            int[] starts = Arrays.stream(picks).map(rows::start).toArray();
            kernels.squaredDistances(rows.data(), starts, depth, panels, 5, 3 * Panels.WIDTH, cells);
            for (int row = 0; row < 4; row++) {
                for (int point = 0; point < 3 * Panels.WIDTH; point++) {
                    int first = 5 + point / Panels.WIDTH * Panels.WIDTH * depth + point % Panels.WIDTH;
                    double exact = 0;
                    for (int p = 0; p < depth; p++) {
                        exact += Math.pow(rows.get(picks[row], p) - panels[first + p * Panels.WIDTH], 2);
                    }
                    assertThat((double) cells[row * DistanceKernels.SPAN + point])
                            .isCloseTo(exact, within(1e-6 * exact));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void reducesARunOfCells(DistanceKernels kernels) {
        int width = 5 * Panels.WIDTH;
        float[] cells = noise.floats(3 + width);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = i == 9 ? Float.POSITIVE_INFINITY : 3 + 9 * cells[i] * cells[i];
        }
        float bound = cells[20];
        int[] places = new int[width];
        int count = kernels.placesWithin(cells, 3, width, bound, places);
        assertThat(Arrays.copyOf(places, count))
                .isEqualTo(IntStream.range(0, width)
                        .filter(i -> cells[3 + i] <= bound)
                        .toArray());
        double[] run = IntStream.range(0, width).mapToDouble(i -> cells[3 + i]).toArray();
        assertThat((double) kernels.least(cells, 3, width))
                .isEqualTo(Arrays.stream(run).min().orElseThrow());
        float[] divided = cells.clone();
        float[] terms = noise.floats(width + 1);
        kernels.divideBySums(divided, 3, width, 7, terms, 1);
        IntStream.range(0, width).forEach(i -> assertThat(divided[3 + i]).isEqualTo(cells[3 + i] / (7 + terms[1 + i])));
        double sum =
                Arrays.stream(run).map(cell -> Math.pow(2, (3 - cell) * 1.5)).sum();
        assertThat((double) kernels.sumOfDecays(cells, 3, width, 3, 1.5f)).isCloseTo(sum, within(4e-6 * sum));
    }
}
