package io.latent.kernels;

import static io.latent.kernels.ChainKernels.CHAINS;
import static io.latent.kernels.DistanceKernels.DISTANCES;
import static io.latent.kernels.FactorKernels.FACTORS;
import static io.latent.kernels.NeuralKernels.NEURAL;
import static io.latent.kernels.VectorKernels.VECTORS;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Gets a family's kernels compiled, by running them on a few zeros. Until then SIMD code is a hundred times slower than
 * scalar, so a short-lived program gains by starting this while it waits for its data.
 */
public enum WarmUp {
    PRODUCTS,
    CENTRES,
    NETWORKS,
    RECURSIONS,
    FACTORISATION;

    // The launcher has a kernel optimised after 800 calls and turns of its loop, so each call takes 16 turns or more.
    private static final int CALLS = 50;
    // Time for the compilers to catch up, in which more calls would only take a core from the program.
    private static final long PAUSE_NANOS = 300_000;
    private static final int LENGTH = 67;

    /** Starts a thread that warms the families in turn, and ends. */
    public static void start(List<WarmUp> families) {
        Thread thread = new Thread(() -> families.forEach(WarmUp::run), "latent-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    void run() {
        switch (this) {
            case PRODUCTS -> products();
            case CENTRES -> centres();
            case NETWORKS -> networks();
            case RECURSIONS -> recursions();
            case FACTORISATION -> factorisation();
        }
    }

    private static void products() {
        Tile rows = Tile.zeros(7, LENGTH);
        Tile products = Tile.zeros(rows.rows(), Panels.WIDTH + 1);
        Tile right = Tile.zeros(LENGTH, products.columns());
        Panels panels = Panels.of(right);
        float[] cells = rows.data();
        int[] picks = new int[rows.rows()];
        repeat(() -> VECTORS.largestMagnitude(cells, 0, cells.length));
        repeat(() -> {
            panels.multiplyAdd(rows, products);
            panels.multiplyAdd(rows, picks, 0, products.rowRange(0, 1));
        });
        repeat(() -> panels.packRows(0, right));
        repeat(() -> VECTORS.addScaled(1, cells, 0, cells, 0, cells.length));
        repeat(() -> VECTORS.dot(cells, 0, cells, 0, cells.length));
        repeat(() -> VECTORS.shiftAndScale(cells, 0, cells, 1, cells, 0, cells.length));
    }

    private static void centres() {
        Tile products = Tile.zeros(8, 2 * Panels.WIDTH);
        float[] cells = products.data();
        repeat(() -> DISTANCES.addCappedSums(products, cells, cells, cells, 0, cells, cells));
        repeat(() -> DISTANCES.twoSmallest(products, cells, cells, 0, new int[2 * products.rows()]));
    }

    private static void networks() {
        float[] cells = new float[4 * LENGTH];
        repeat(() -> NEURAL.gate(cells, 0, 0, cells, 0, cells.length));
        repeat(() -> NEURAL.sigmoid(cells, 0, cells, 0, cells.length));
        repeat(() -> NEURAL.softplusSum(cells, 0, cells, 0, cells.length));
        Panels weights = Panels.of(Tile.zeros(Panels.WIDTH, Panels.WIDTH));
        List<Panels.Product> gradient = List.of(new Panels.Product(weights, weights));
        repeat(() -> weights.revise(0, Panels.WIDTH, gradient, (sums, own, at, place, length) -> {}, null));
        repeat(() -> NEURAL.adam(new AdamStep(0, 0, 0, 0, 0), cells, cells, 0, cells, cells, 0, cells.length));
    }

    private static void recursions() {
        int k = 4 * ChainKernels.STRIP;
        ChainKernels.Rows rows = ChainKernels.Rows.of(k, k);
        double[][] moves = ChainKernels.pack(new double[k][k], false);
        double[] cells = new double[k * k * ChainKernels.LANES];
        repeat(() -> CHAINS.weigh(rows, 0, cells));
        repeat(() -> CHAINS.multiply(moves, cells, cells));
        repeat(() -> CHAINS.smooth(rows, 0, cells, cells, 0));
        repeat(() -> CHAINS.addMoves(rows, 1, 3, cells));
    }

    private static void factorisation() {
        float[] cells = new float[FactorKernels.padded(LENGTH)];
        float[] lanes = FactorKernels.newLanes();
        int[] offsets = new int[LENGTH];
        repeat(() -> FACTORS.dots(cells, cells, offsets, LENGTH, lanes, cells));
        repeat(() -> FACTORS.addCombination(cells, cells, offsets, LENGTH, cells));
        float[] row = new float[4 * LENGTH];
        repeat(() -> VECTORS.squaredDistance(row, 0, row, 0, row.length));
    }

    private static void repeat(Runnable kernel) {
        for (int call = 0; call < CALLS; call++) {
            kernel.run();
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
