package io.latent.report.explore;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Ranks;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * How far the rows thin out between two groups.
 *
 * <p>Rows are counted along a tube that joins the groups' means, whatever group they were given. In one blob with a
 * log-concave density, such as a Gaussian or a uniform box, the counts have no dip along any tube: so cutting one blob in
 * two cannot make a valley, however neat the halves look.
 *
 * @param depth 1 less the ratio of the thinnest count to the lower peak: 1 for an empty gap, and 0 for none
 * @param evidence how many standard errors the thinnest count lies under the least that one blob would allow
 */
record Valley(double depth, double evidence) {
    static final Valley NONE = new Valley(0, 0);

    // In distances between the two means. The narrow window finds the valley beside a tight group.
    private static final double[] WINDOWS = {0.36, 0.18};
    private static final double TUBE_HOLDS = 0.85;
    private static final double LEAST_DEPTH = 0.2;

    static Valley between(double[][] rows, int[] first, int[] second) {
        // Each half of the rows is measured along the other half's direction, which cannot have fitted its accidents.
        Axis[] axes = {Axis.of(rows, first, second, 1), Axis.of(rows, first, second, 0)};
        double[] places = new double[rows.length];
        double[] offsets = new double[rows.length];
        for (int row = 0; row < rows.length; row++) {
            places[row] = axes[row % 2].place(rows[row]);
            offsets[row] = axes[row % 2].squaredOffset(rows[row], places[row]);
        }
        double radius = Math.max(quantile(offsets, first), quantile(offsets, second))
                + 1e-9 * Doubles.dot(axes[0].span, axes[0].span);
        double[] inTube = IntStream.range(0, rows.length)
                .filter(row -> offsets[row] <= radius)
                .mapToDouble(row -> places[row])
                .sorted()
                .toArray();
        Valley best = NONE;
        for (double window : WINDOWS) {
            Valley valley = along(inTube, window);
            best = valley.depth >= LEAST_DEPTH && valley.evidence > best.evidence ? valley : best;
        }
        return best;
    }

    private static double quantile(double[] values, int[] rows) {
        return Doubles.quantile(
                Arrays.stream(rows).mapToDouble(row -> values[row]).sorted().toArray(), TUBE_HOLDS);
    }

    private static Valley along(double[] sorted, double window) {
        // Windows are centred from -0.15 to 1.15, a twentieth apart.
        double[] counts = new double[27];
        Arrays.setAll(
                counts,
                i -> Ranks.below(sorted, (i - 3) / 20.0 + window / 2)
                        - Ranks.below(sorted, (i - 3) / 20.0 - window / 2));
        int left = Doubles.argMax(Arrays.copyOfRange(counts, 0, 9));
        int right = 18 + Doubles.argMax(Arrays.copyOfRange(counts, 18, 27));
        int floor = left + Doubles.argMax(Doubles.scaled(-1, Arrays.copyOfRange(counts, left, right + 1)));
        double lowerPeak = Math.min(counts[left], counts[right]);
        if (lowerPeak == 0) {
            return NONE;
        }
        // One blob allows no less than the geometric interpolation of the peaks. Square roots even out Poisson noise.
        double along = (double) (floor - left) / (right - left);
        double allowed = Math.pow(counts[left], 1 - along) * Math.pow(counts[right], along);
        double variance =
                1 + allowed * (Doubles.square(1 - along) / counts[left] + Doubles.square(along) / counts[right]);
        return new Valley(
                1 - counts[floor] / lowerPeak,
                2 * (Math.sqrt(allowed) - Math.sqrt(counts[floor])) / Math.sqrt(variance));
    }

    /** Fisher's discriminant, scaled to be 0 at the first group's mean and 1 at the second's. */
    private record Axis(double[] start, double[] span, double[] direction) {
        static Axis of(double[][] rows, int[] first, int[] second, int parity) {
            int size = rows[0].length;
            DMatrixRMaj scatter = new DMatrixRMaj(size, size);
            double[] start = addScatter(rows, half(first, parity), scatter);
            double[] span = addScatter(rows, half(second, parity), scatter);
            Doubles.addScaled(-1, start, span);
            double shrinkage =
                    (0.01 + 2.0 * size / (first.length + second.length)) * CommonOps_DDRM.trace(scatter) / size;
            for (int i = 0; i < size; i++) {
                scatter.add(i, i, shrinkage + 1e-9 * Doubles.dot(span, span));
            }
            DMatrixRMaj direction = new DMatrixRMaj(size, 1);
            boolean solved =
                    Doubles.dot(span, span) > 0 && CommonOps_DDRM.solve(scatter, new DMatrixRMaj(span), direction);
            return new Axis(
                    start, span, Doubles.scaled(solved ? 1 / Doubles.dot(direction.data, span) : 0, direction.data));
        }

        private static int[] half(int[] members, int parity) {
            int[] half = Arrays.stream(members).filter(row -> row % 2 == parity).toArray();
            return half.length < 2 ? members : half;
        }

        private static double[] addScatter(double[][] rows, int[] members, DMatrixRMaj scatter) {
            double[] mean = new double[scatter.numCols];
            for (int row : members) {
                Doubles.addScaled(1.0 / members.length, rows[row], mean);
            }
            for (int row : members) {
                for (int i = 0; i < mean.length; i++) {
                    for (int j = 0; j < mean.length; j++) {
                        scatter.data[i * mean.length + j] += (rows[row][i] - mean[i]) * (rows[row][j] - mean[j]);
                    }
                }
            }
            return mean;
        }

        double place(double[] row) {
            return Doubles.dot(row, direction) - Doubles.dot(start, direction);
        }

        double squaredOffset(double[] row, double place) {
            double sum = 0;
            for (int i = 0; i < row.length; i++) {
                sum += Doubles.square(row[i] - start[i] - place * span[i]);
            }
            return sum;
        }
    }
}
