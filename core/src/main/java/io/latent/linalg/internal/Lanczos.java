package io.latent.linalg.internal;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Block Lanczos (Golub and Underwood, 1977) with full reorthogonalisation and thick restarts (Wu and Simon, 2000). Each
 * iteration applies the operator to one block of vectors. When the basis is full, it shrinks to its best Ritz vectors.
 */
public final class Lanczos {
    /** An eigenvalue under this share of the largest is left to a later run, on the deflated operator. */
    public static final double FAINT = 3e-5;

    // The recurrence's residuals fall below the rounding of any one product, and are worth following this far.
    private static final double SHARE_OF_NOISE = 0.05;
    // Solving the small eigenproblem costs about as much as this many multiply-adds, times its size cubed.
    private static final double CHECK_COST = 200;

    private final SymmetricOperator operator;
    private final Target target;
    private final int block;
    private final SplittableRandom random;
    private final Context context;
    private final Tile basis;
    private final Tile remainder;
    // The operator in the basis. Its first rows and columns, as many as are done, are known.
    private final double[][] projected;
    private int done;
    // The first vector to which the recurrence ties the newest block.
    private int tied;

    public Lanczos(SymmetricOperator operator, Target target, int block, SplittableRandom random, Context context) {
        this.operator = operator;
        this.target = target;
        this.block = block;
        this.random = random;
        this.context = context;
        int capacity = vectorsFor(target.count(), block);
        basis = Tile.zeros(capacity, operator.size());
        remainder = Tile.zeros(block, operator.size());
        projected = new double[capacity][capacity];
    }

    /** Returns how many vectors it holds. The operator must be larger than that. */
    public static int vectorsFor(int count, int block) {
        return (2 * count + block - 1) / block * block + 7 * block;
    }

    public Spectrum run() {
        Basis.extend(basis.rowRange(0, block), 0, random, context);
        List<Double> history = new ArrayList<>();
        double worst = 1;
        for (int unchecked = 1; ; unchecked++) {
            step();
            boolean full = done + 2 * block > basis.rows();
            boolean last = history.size() + 1 >= target.maxIterations();
            if (done < target.count() || !(full || last || isWorthChecking(unchecked))) {
                history.add(worst);
                continue;
            }
            unchecked = 0;
            Eigenpairs ritz = ritzPairs();
            double[] residuals = residuals(ritz);
            worst = target.worst(ritz.values(), residuals);
            history.add(worst);
            boolean converged = meetsTarget(ritz.values(), residuals);
            if (converged || last) {
                rotate(ritz, target.count());
                double noise = SHARE_OF_NOISE * target.noise(ritz.values());
                Arrays.setAll(residuals, i -> Math.hypot(residuals[i], noise));
                return new Spectrum(ritz.values(), basis, residuals, history, converged).first(target.count());
            }
            if (full) {
                restart(ritz);
            }
        }
    }

    /** Applies the operator to the newest block. What is new in the images becomes the next block. */
    private void step() {
        int end = done + block;
        Tile next = basis.rowRange(end, end + block);
        operator.apply(basis.rowRange(done, end), next);
        double[][] overlaps = new double[end][block];
        // The recurrence takes out the bulk, so that one pass over the whole basis is enough for the rounding.
        Basis.project(basis.rowRange(tied, end), next, Arrays.copyOfRange(overlaps, tied, end), context);
        boolean clear = Basis.projectFully(basis.rowRange(0, end), next, overlaps, context);
        for (int i = 0; i < end; i++) {
            for (int j = 0; j < block; j++) {
                projected[i][done + j] = overlaps[i][j];
                projected[done + j][i] = overlaps[i][j];
            }
        }
        next.copyTo(remainder);
        Basis.finish(basis.rowRange(0, end + block), clear ? end : 0, end, random);
        tied = done;
        done = end;
    }

    private boolean isWorthChecking(int steps) {
        double spent = (double) steps * block * (operator.cost() + 2.0 * done * operator.size());
        return done >= target.count() + 2 * block && spent >= 4 * CHECK_COST * done * done * done;
    }

    private Eigenpairs ritzPairs() {
        double[][] known = new double[done][];
        Arrays.setAll(known, row -> Arrays.copyOf(projected[row], done));
        return target.ranked(known);
    }

    /** Only the last block's images leave the basis, so a Ritz vector's residual is its share of their remainder. */
    private double[] residuals(Eigenpairs ritz) {
        double[][] coupling = Basis.overlaps(basis.rowRange(done, done + block), remainder, context);
        double[] residuals = new double[target.count()];
        for (int i = 0; i < residuals.length; i++) {
            double[] tail = Arrays.copyOfRange(ritz.vectors()[i], done - block, done);
            for (double[] row : coupling) {
                residuals[i] += Doubles.square(Doubles.dot(row, tail));
            }
            residuals[i] = Math.sqrt(residuals[i]);
        }
        return residuals;
    }

    private boolean meetsTarget(double[] values, double[] residuals) {
        int strong = target.strongCount(values, FAINT);
        // Pairs that are about to be deflated must be as exact as they can be: their error would swamp the faint ones.
        double tolerance = strong < target.count() ? 0 : target.tolerance();
        double noise = target.tolerance() == 0 ? 0 : SHARE_OF_NOISE * target.noise(values);
        for (int i = 0; i < strong; i++) {
            if (residuals[i] > Math.max(tolerance * Math.abs(values[i]), noise)) {
                return false;
            }
        }
        return true;
    }

    private void rotate(Eigenpairs ritz, int count) {
        Basis.combine(Tiles.of(ritz.first(count).vectors()), basis.rowRange(0, done), context);
    }

    private void restart(Eigenpairs ritz) {
        int kept = target.count() + (done - target.count()) / 3;
        rotate(ritz, kept);
        basis.rowRange(done, done + block).copyTo(basis.rowRange(kept, kept + block));
        for (int i = 0; i < kept; i++) {
            Arrays.fill(projected[i], 0);
            projected[i][i] = ritz.values()[i];
        }
        done = kept;
        tied = 0;
    }
}
