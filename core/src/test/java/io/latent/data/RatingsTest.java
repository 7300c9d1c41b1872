package io.latent.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatingsTest {
    private static final Context THREE = Context.defaults().threads(3);

    /** Returns distinct pairs in a random order, each with a value that tells its place. Some users have none. */
    private static Ratings shuffled(int users, int items, int count) {
        long[] pairs = new SplittableRandom(count)
                .longs(0, (long) users * items)
                .filter(pair -> pair / items % 7 != 3)
                .distinct()
                .limit(count)
                .toArray();
        return new Ratings(
                ids(users),
                ids(items),
                Arrays.stream(pairs).mapToInt(pair -> (int) (pair / items)).toArray(),
                Arrays.stream(pairs).mapToInt(pair -> (int) (pair % items)).toArray(),
                IntStream.range(0, count).asDoubleStream().toArray(),
                new double[0]);
    }

    private static Ids ids(int count) {
        return new Ids(IntStream.range(0, count).mapToObj(Integer::toString).toList());
    }

    @ParameterizedTest
    @CsvSource({"3000, 500, 300000", "4000, 90000, 60000", "1, 1, 1"})
    void rowsInAnyOrderLandInTheirCellsAndInThoseOfTheTranspose(int users, int items, int count) {
        Ratings ratings = shuffled(users, items, count);
        SparseMatrix cells = ratings.toMatrix(value -> value + 1, THREE).orElseThrow();
        SparseMatrix transposed = cells.transpose(THREE);
        assertThat(List.of(cells.entries(), transposed.entries())).containsOnly(count);
        assertThat(IntStream.range(0, count)
                        .filter(row -> cells.get(ratings.user(row), ratings.item(row)) != row + 1
                                || transposed.get(ratings.item(row), ratings.user(row)) != row + 1))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"10", "90000"})
    void aRepeatedPairGivesNoMatrix(int items) {
        int[] itemOf = {5, 2, 5};
        Ratings ratings = new Ratings(ids(1), ids(items), new int[3], itemOf, new double[0], new double[0]);
        assertThat(ratings.toMatrix(value -> value, THREE)).isEmpty();
    }
}
