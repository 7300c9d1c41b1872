package io.latent.bench;

import static io.latent.kernels.DistanceKernels.DISTANCES;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Panels;
import io.latent.kernels.SparseTile;
import io.latent.kernels.Tile;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The kernels on one thread. A score is billions a second: of operations for the products, and of cells for the rest. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class KernelBenchmark {
    private static final int SIZE = 1000;
    private static final int RUN = 4096;
    private static final int ENTRIES_PER_ROW = 50;
    private static final int SPARSE_WIDTH = 64;

    private final Tile a = random(SIZE, SIZE);
    private final Tile b = random(SIZE, SIZE);
    private final Tile c = Tile.zeros(SIZE, SIZE);
    private final Panels panels = Panels.create();
    private final Panels narrow = Panels.of(random(SIZE, SPARSE_WIDTH));
    private final SparseTile sparse = new SparseTile(
            IntStream.rangeClosed(0, SIZE).map(row -> row * ENTRIES_PER_ROW).toArray(),
            new SplittableRandom(1).ints((long) SIZE * ENTRIES_PER_ROW, 0, SIZE).toArray(),
            a.data(),
            0,
            SIZE,
            SIZE);
    private final int[] keys = new int[RUN];

    private static Tile random(int rows, int columns) {
        SplittableRandom random = new SplittableRandom(rows);
        Tile tile = Tile.zeros(rows, columns);
        for (int cell = 0; cell < tile.data().length; cell++) {
            tile.data()[cell] = random.nextFloat() + 0.5f;
        }
        return tile;
    }

    /** Packing included, as in a BLAS call. */
    @Benchmark
    @OperationsPerInvocation(2 * SIZE * SIZE * SIZE)
    public Tile product() {
        panels.pack(b).multiply(a, c);
        return c;
    }

    @Benchmark
    @OperationsPerInvocation(2 * SIZE * ENTRIES_PER_ROW * SPARSE_WIDTH)
    public Tile sparseProduct() {
        narrow.multiply(sparse, Tile.of(c.data(), SIZE, SPARSE_WIDTH));
        return c;
    }

    @Benchmark
    @OperationsPerInvocation(RUN)
    public int[] twoSmallest() {
        DISTANCES.twoSmallest(Tile.of(a.data(), RUN / 128, 128), b.data(), b.data(), 0, keys);
        return keys;
    }

    @Benchmark
    @OperationsPerInvocation(RUN)
    public float dot() {
        return VECTORS.dot(a.data(), 0, b.data(), 0, RUN);
    }

    @Benchmark
    @OperationsPerInvocation(RUN)
    public Tile exp() {
        System.arraycopy(a.data(), 0, c.data(), 0, RUN);
        VECTORS.exp(c.data(), 0, RUN);
        return c;
    }

    @Benchmark
    @OperationsPerInvocation(RUN)
    public Tile log() {
        System.arraycopy(a.data(), 0, c.data(), 0, RUN);
        VECTORS.log(c.data(), 0, RUN);
        return c;
    }
}
