package io.latent.density;

import static io.latent.kernels.DistanceKernels.DISTANCES;

import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Frame;
import io.latent.distance.internal.Leaves;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums a kernel over fitted rows, nearest leaves first. A leaf is skipped once it is so far that all rows together,
 * were they as far, would add under the allowed share of the sum so far. Sums are kept relative to their largest term, so
 * none underflows. Immutable.
 */
final class KernelSums {
    // Beyond this many bandwidths from the origin, float32 coordinates would cost a log-density its fourth decimal.
    private static final float REMOTE = 256;
    // Coordinates are clipped here, which keeps squares finite and brings no two points further apart.
    private static final double FURTHEST = 1e15;
    private static final float GAUSSIAN_RATE = (float) (0.5 / Math.log(2));

    private final Matrix rows;
    private final Kernel kernel;
    private final double[] bandwidths;
    private final double[] origin;
    private final double logSlack;
    private final double logNormaliser;
    private final Leaves leaves;

    KernelSums(Matrix rows, Kernel kernel, double[] bandwidths, double error, Context context) {
        this.rows = rows;
        this.kernel = kernel;
        this.bandwidths = bandwidths;
        origin = Frame.central(rows, context).origin();
        logSlack = Math.log(rows.rows() / error);
        logNormaliser = Math.log(rows.rows())
                + kernel.logVolume(rows.columns())
                + Arrays.stream(bandwidths).map(Math::log).sum();
        leaves = new Leaves(inBandwidths(rows, context), context);
    }

    private FloatMatrix inBandwidths(Matrix data, Context context) {
        FloatMatrix points = FloatMatrix.zeros(data.rows(), data.columns(), context);
        Blocks.of(data.rows(), Matrix.ALIGNMENT)
                .forEach(context, () -> new double[origin.length], (cells, from, to) -> {
                    for (int row = from; row < to; row++) {
                        data.copyRow(row, cells);
                        for (int column = 0; column < cells.length; column++) {
                            double place = (cells[column] - origin[column]) / bandwidths[column];
                            cells[column] = Math.abs(place) < FURTHEST ? place : Math.copySign(FURTHEST, place);
                        }
                        points.setRow(row, cells);
                    }
                });
        return points;
    }

    /**
     * Returns the log-density at each query.
     *
     * @param leftOut for each query a fitted row that adds nothing to its sum, or null
     */
    double[] logDensities(Matrix queries, int @Nullable [] leftOut, Context context) {
        FloatMatrix points = inBandwidths(queries, context);
        int[] order = Leaves.order(points, Leaves.BATCH);
        int[] placeOf = new int[leftOut == null ? 0 : rows.rows()];
        for (int place = 0; place < placeOf.length; place++) {
            placeOf[leaves.order()[place]] = place;
        }
        double[] logs = new double[order.length];
        Blocks.of(order.length, Leaves.BATCH)
                .forEach(context, () -> leaves.new Sweep(order.length), (sweep, from, to) -> {
                    Sum[] sums = new Sum[to - from];
                    Arrays.setAll(
                            sums,
                            i -> new Sum(
                                    queries.row(order[from + i]),
                                    points.row(order[from + i]),
                                    leftOut == null ? -1 : placeOf[leftOut[order[from + i]]]));
                    sweep.run(points, order, from, to, new Batch(sums));
                    for (int i = from; i < to; i++) {
                        logs[order[i]] = sums[i - from].log() - logNormaliser;
                    }
                });
        return logs;
    }

    private record Batch(Sum[] sums) implements Leaves.Visitor {
        @Override
        public float reach(int query, int leaf) {
            return sums[query].reach;
        }

        @Override
        public void accept(int query, int first, int width, float[] cells, int at) {
            sums[query].add(first, width, cells, at);
        }
    }

    /** One query's sum, which is {@code total * exp(-least)}. */
    private final class Sum {
        private final double[] query;
        private final int leftOut;
        // How far rounding may have moved a remote query or its neighbours. It is 0 for any other.
        private final double blur;
        private double least;
        private double total;
        private float reach;

        Sum(double[] query, double[] point, int leftOut) {
            this.query = query;
            this.leftOut = leftOut;
            double length = Math.sqrt(Doubles.dot(point, point));
            blur = length > REMOTE ? 0x1p-22 * length : 0;
            least = kernel.isBounded() ? 0 : Double.POSITIVE_INFINITY;
            reach = kernel.isBounded() ? widened(1) : Float.MAX_VALUE;
        }

        void add(int first, int width, float[] cells, int at) {
            if (leftOut >= first && leftOut < first + width) {
                cells[at + leftOut - first] = Float.POSITIVE_INFINITY;
            }
            float nearest = DISTANCES.least(cells, at, width);
            if (nearest > reach) {
                return;
            }
            if (kernel == Kernel.GAUSSIAN && blur == 0) {
                rebase(nearest / 2.0);
                total += DISTANCES.sumOfDecays(cells, at, width, (float) (2 * least), GAUSSIAN_RATE);
            } else {
                addSingly(first, width, cells, at);
            }
            if (!kernel.isBounded()) {
                // The exponent gives a logarithm that is quick and never too large.
                reach = widened(
                        kernel.squaredAt(least + Math.max(0, logSlack - Math.log(2) * Math.getExponent(total))));
            }
        }

        private void addSingly(int first, int width, float[] cells, int at) {
            for (int i = 0; i < width; i++) {
                if (cells[at + i] <= reach) {
                    // Rounding must not decide which side of the tophat's edge a row lies on.
                    boolean doubtful = blur > 0 || (kernel.isBounded() && cells[at + i] > 0.99f);
                    addTerm(doubtful ? squaredTo(leaves.order()[first + i]) : cells[at + i]);
                }
            }
        }

        private void addTerm(double squared) {
            if (kernel.isBounded()) {
                total += squared < 1 ? kernel.height(squared) : 0;
            } else if (squared < Double.POSITIVE_INFINITY) {
                double decay = kernel.decay(squared);
                rebase(decay);
                total += Math.exp(least - decay);
            }
        }

        private void rebase(double decay) {
            if (decay < least) {
                total *= Math.exp(decay - least);
                least = decay;
            }
        }

        private double squaredTo(int row) {
            double sum = 0;
            for (int column = 0; column < query.length; column++) {
                sum += Doubles.square((query[column] - rows.get(row, column)) / bandwidths[column]);
            }
            return sum;
        }

        private float widened(double squared) {
            double wider = 1.001 * (blur == 0 ? squared : Doubles.square(Math.sqrt(squared) + blur));
            return wider < Float.MAX_VALUE ? (float) wider : Float.MAX_VALUE;
        }

        double log() {
            return Math.log(total) - least;
        }
    }
}
