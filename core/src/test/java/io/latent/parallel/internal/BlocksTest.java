package io.latent.parallel.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.data.Matrix;
import io.latent.kmeans.KMeans;
import io.latent.parallel.Context;
import io.latent.testing.Datasets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
    @ParameterizedTest
    @CsvSource({"0,8", "1,8", "1000,7", "100003,16"})
    void blocksCoverTheRangeAndMergeInOrder(int size, int blockSize) {
        List<Integer> order = Blocks.of(size, blockSize)
                .reduce(
                        Context.defaults().threads(4),
                        ArrayList<Integer>::new,
                        (seen, from, to) -> IntStream.range(from, to).forEach(seen::add),
                        List::addAll);
        assertThat(order).isEqualTo(IntStream.range(0, size).boxed().toList());
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        assertThatThrownBy(() -> Blocks.of(100, 1)
                        .forEach(Context.defaults().threads(4), (from, to) -> Objects.checkIndex(from, 57)))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aFitReportsProgressAndStopsWhenCancelled() {
        AtomicInteger iterations = new AtomicInteger();
        Context context = Context.defaults()
                .onProgress((stage, done, total) -> iterations.addAndGet(stage.equals("k-means") ? 1 : 0))
                .cancelWhen(() -> iterations.get() == 3);
        assertThatThrownBy(() -> KMeans.of(20).fit(Matrix.of(Datasets.uniform(3000, 4, 1)), context))
                .isInstanceOf(CancellationException.class);
        assertThat(iterations).hasValue(3);
    }
}
