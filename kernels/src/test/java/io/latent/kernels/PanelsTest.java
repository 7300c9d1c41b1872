package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form of the product, by name, against the definition in double. */
class PanelsTest {
    private final Noise noise = new Noise(1);

    static Stream<Panels> forms() {
        return Backend.isSimd() ? Stream.of(SimdPanels.empty(), new ScalarPanels()) : Stream.of(new ScalarPanels());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void denseProductsMatchTheDefinitionAndTouchNothingElse(Panels panels) {
        int[][] shapes = {
            {1, 1, 1}, {3, 5, 2}, {4, 16, 16}, {7, 401, 17}, {13, 2099, 33}, {5, 1031, 307}, {5, 0, 3}, {2, 3, 1}
        };
        for (int[] shape : shapes) {
            Tile a = noise.tile(shape[0], shape[1]);
            Tile b = noise.tile(shape[1], shape[2]);
            checkAdds(panels.pack(b), a, a, null, b, 0, shape[2]);
            Tile transpose = noise.tile(shape[2], shape[1]);
            b.transposeTo(transpose);
            checkAdds(panels.packTransposed(transpose), a, a, null, b, 0, shape[2]);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void pickedRowsAndRangesOfColumnsMatch(Panels panels) {
        Tile a = noise.tile(11, 67);
        Tile b = noise.tile(67, 3 * Panels.WIDTH + 5);
        checkAdds(panels.pack(b), a, a, noise.picks(7, 11), b, Panels.WIDTH, Panels.WIDTH + 3);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void sparseProductsMatch(Panels panels) {
        SparseTile sparse =
                new SparseTile(new int[] {0, 1, 4, 4, 6}, new int[] {1, 0, 5, 12, 3, 12}, noise.floats(6), 1, 3, 13);
        Tile dense = Tile.zeros(3, 13);
        for (int row = 0; row < 3; row++) {
            for (int entry = sparse.start(row); entry < sparse.end(row); entry++) {
                dense.set(row, sparse.indices()[entry], sparse.values()[entry]);
            }
        }
        Tile b = noise.tile(13, 2 * Panels.WIDTH + 5);
        checkAdds(panels.pack(b), sparse, dense, null, b, 0, b.columns());
        checkAdds(panels, sparse, dense, new int[] {2, 0}, b, Panels.WIDTH, Panels.WIDTH + 1);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void oneRowGivesTheBitsThatItGivesInABatch(Panels panels) {
        Tile a = noise.tile(9, 523);
        panels.pack(noise.tile(523, 165));
        Tile batch = Tile.zeros(9, 165);
        panels.multiply(a, batch);
        for (int row = 0; row < 9; row++) {
            Tile alone = Tile.zeros(1, 165);
            panels.multiply(a.rowRange(row, row + 1), alone);
            assertThat(alone.data()).isEqualTo(Arrays.copyOfRange(batch.data(), 165 * row, 165 * (row + 1)));
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aRuleRevisesEachCellOnceAndInTheTransposeToo(Panels panels) {
        Supplier<Panels> more = panels instanceof ScalarPanels ? ScalarPanels::new : SimdPanels::empty;
        Tile a = noise.tile(71, 6 * Panels.WIDTH + 7);
        Tile d = noise.tile(71, Panels.WIDTH + 3);
        Tile b = noise.tile(a.columns(), d.columns());
        Panels transpose = more.get().packTransposed(b);
        Panels.Product term = new Panels.Product(more.get().pack(a), more.get().pack(d));
        int[] visits = new int[b.rows() * Panels.roundUp(b.columns())];
        Panels.Rule add = (sums, cells, at, place, length) -> {
            for (int i = 0; i < length; i++) {
                cells[at + i] += sums[i];
                visits[place + i]++;
            }
        };
        panels.pack(b).revise(Panels.WIDTH, b.rows(), List.of(term, term), add, transpose);
        Tile revised = Tile.zeros(b.rows(), b.columns());
        Tile mirrored = Tile.zeros(b.columns(), b.rows());
        panels.unpack(revised);
        transpose.unpack(mirrored);
        assertThat(Arrays.stream(visits).max()).hasValue(1);
        for (int i = 0; i < b.rows(); i++) {
            for (int j = 0; j < b.columns(); j++) {
                double sum = b.get(i, j);
                for (int p = 0; i >= Panels.WIDTH && p < a.rows(); p++) {
                    sum += 2.0 * a.get(p, i) * d.get(p, j);
                }
                assertThat(revised.get(i, j))
                        .isCloseTo((float) sum, within(1e-4f))
                        .isEqualTo(mirrored.get(j, i));
            }
        }
    }

    @Test
    void shapesThatDoNotFitAreRefused() {
        assertThatThrownBy(() -> Panels.of(Tile.zeros(3, 2)).multiply(Tile.zeros(2, 4), Tile.zeros(2, 2)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private void checkAdds(Panels panels, Rows a, Tile dense, int[] picks, Tile b, int firstColumn, int columns) {
        Tile c = noise.tile(picks == null ? a.rows() : picks.length, columns);
        float[] expected = c.data().clone();
        for (int row = 0; row < c.rows(); row++) {
            for (int column = 0; column < columns; column++) {
                double sum = c.get(row, column);
                for (int p = 0; p < b.rows(); p++) {
                    sum += (double) dense.get(picks == null ? row : picks[row], p) * b.get(p, firstColumn + column);
                }
                expected[c.start(row) + column] = (float) sum;
            }
        }
        panels.multiplyAdd(a, picks, firstColumn, c);
        assertThat(c.data()).containsExactly(expected, within(2e-4f));
    }
}
