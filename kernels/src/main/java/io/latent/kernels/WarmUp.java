package io.latent.kernels;

import static io.latent.kernels.VectorKernels.VECTORS;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Gets the commonest kernels compiled, by running them on a few zeros. Until then SIMD code is a hundred times slower than
 * scalar, so a short-lived program gains by starting this while it waits for its data.
 */
public final class WarmUp {
    private static final int CALLS = 120;
    private static final int LENGTH = 67;
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final AtomicBoolean FACTORS_STARTED = new AtomicBoolean();

    private WarmUp() {}

    /** Starts a thread that does it and ends, the first time that it is called. */
    public static void start() {
        if (!STARTED.getAndSet(true)) {
            inBackground(WarmUp::run);
        }
    }

    /** Does the same for {@link FactorKernels}, which few jobs need. */
    public static void startFactors() {
        if (!FACTORS_STARTED.getAndSet(true)) {
            inBackground(WarmUp::runFactors);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "latent-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void runFactors() {
        float[] cells = new float[FactorKernels.padded(LENGTH)];
        float[] lanes = FactorKernels.newLanes();
        int[] offsets = new int[LENGTH];
        repeat(() -> FactorKernels.FACTORS.dots(cells, cells, offsets, LENGTH, lanes, cells));
        repeat(() -> FactorKernels.FACTORS.addCombination(cells, cells, offsets, LENGTH, cells));
        repeat(() -> VECTORS.squaredDistance(cells, 0, cells, 0, LENGTH));
    }

    private static void run() {
        Tile rows = Tile.zeros(5, LENGTH);
        Tile products = Tile.zeros(5, Panels.WIDTH + 1);
        Panels panels = Panels.of(Tile.zeros(LENGTH, products.columns()));
        float[] cells = rows.data();
        repeat(() -> VECTORS.largestMagnitude(cells, 0, LENGTH));
        repeat(() -> panels.multiplyAdd(rows, products));
        repeat(() -> VECTORS.dot(cells, 0, cells, 0, LENGTH));
        repeat(() -> VECTORS.shiftAndScale(cells, 0, cells, 1, cells, 0, LENGTH));
        repeat(() -> VECTORS.addScaled(1, cells, 0, cells, 0, LENGTH));
    }

    private static void repeat(Runnable kernel) {
        for (int call = 0; call < CALLS; call++) {
            kernel.run();
        }
    }
}
