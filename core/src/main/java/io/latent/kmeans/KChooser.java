package io.latent.kmeans;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.DenseMatrix;
import io.latent.data.Doubles;
import io.latent.data.Sampling;
import io.latent.data.Words;
import io.latent.evaluate.Dispersion;
import io.latent.evaluate.Silhouette;
import io.latent.kernels.Tile;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Draws a {@link KCurve}. Each fit starts from the one before it, with its best cluster split. */
final class KChooser {
    private static final int SAMPLE_ROWS = 8192;
    private static final int ANCHORS = 1024;
    private static final int WIDEST = 128;
    private static final int ROWS_PER_CLUSTER = 5;
    private static final int ALWAYS_TRIED = 10;
    private static final Stopping ROUGHLY = new Stopping(30, 1e-3);
    // In units of two clusters' summed spreads. Halving a Gaussian gives 1.32, and halving a box 1.73.
    private static final double CLEARLY_APART = 2.1;

    private final int maxK;
    private final SplittableRandom random;
    private final Context context;

    KChooser(int maxK, SplittableRandom random, Context context) {
        this.maxK = maxK;
        this.random = random;
        this.context = context;
    }

    KCurve choose(Problem whole, List<String> notes) {
        Problem problem = whole.sample(SAMPLE_ROWS, random, context);
        if (problem.rows() < whole.rows()) {
            notes.add("k was chosen on a sample of " + Words.count(problem.rows(), "row") + ".");
        }
        boolean dense = problem.points().source() instanceof DenseMatrix;
        if (dense && problem.columns() > 2 * WIDEST && problem.rows() > 4 * WIDEST) {
            problem = Start.project(problem, WIDEST / 2, random, context);
            notes.add("k was chosen on the " + WIDEST / 2 + " leading principal components.");
        }
        List<Clustering> path = path(problem);
        List<KCurve.Point> points = measure(problem, path);
        int chosen = Math.min(2, path.size());
        for (KCurve.Point point : points) {
            chosen = point.k() > 1 && merit(point, problem) > merit(points.get(chosen - 1), problem)
                    ? point.k()
                    : chosen;
        }
        double bestSilhouette = points.get(chosen - 1).silhouette();
        for (int k = path.size(); k > chosen; k--) {
            if (points.get(k - 1).silhouette() > bestSilhouette / 2 && isClear(problem, path.get(k - 1))) {
                chosen = k;
            }
        }
        if (chosen == maxK) {
            notes.add("k is the largest that was tried, and more may fit better: raise max-k.");
        }
        return new KCurve(points, chosen, problem.rows());
    }

    /** Returns the silhouette, less what clusters of few rows gain by fitting the accidents of those rows. */
    private static double merit(KCurve.Point point, Problem problem) {
        return point.silhouette() - Math.sqrt((double) point.k() / problem.rows()) / 2;
    }

    private List<Clustering> path(Problem problem) {
        int most =
                Math.min(maxK, Math.max(Math.min(ALWAYS_TRIED, problem.rows() - 1), problem.rows() / ROWS_PER_CLUSTER));
        Context silent = context.silent();
        Relocation relocation = new Relocation(problem, Relocation.ANY_GAIN * 10, silent);
        Clustering last = Lloyd.run(problem, Seeds.random(problem, 1, random), ROUGHLY, silent);
        List<Clustering> path = new ArrayList<>(List.of(last));
        for (int k = 2; k <= most; k++) {
            Split[] splits = Split.ofEach(problem, last, 0, silent);
            int widest = Doubles.argMax(
                    Arrays.stream(splits).mapToDouble(Split::gain).toArray());
            if (splits[widest].gain() == 0) {
                break;
            }
            double[][] centres = Arrays.copyOf(last.centres(), k);
            centres[widest] = splits[widest].first();
            centres[k - 1] = splits[widest].second();
            last = relocation.improve(Lloyd.run(problem, centres, ROUGHLY, silent), ROUGHLY);
            if (EmptyClusters.exist(last.sums(), k)) {
                break;
            }
            path.add(last);
            context.progress("choosing k", k, most);
        }
        return path;
    }

    private List<KCurve.Point> measure(Problem problem, List<Clustering> path) {
        List<int[]> labellings = path.stream().skip(1).map(Clustering::labels).toList();
        int[] anchors = Sampling.uniformly(problem.rows(), ANCHORS, random);
        double[] weights = Arrays.stream(anchors)
                .mapToDouble(row -> problem.weights()[row])
                .toArray();
        double[][] silhouettes = Silhouette.ofAnchors(problem.points(), labellings, anchors, context);
        KCurve.Point[] points = new KCurve.Point[path.size()];
        double unit = problem.spherical() ? 0.5 : 1;
        points[0] = new KCurve.Point(1, unit * path.get(0).inertia(), 0, 0, 0);
        Blocks.of(labellings.size(), 1).forEach(context, (i, next) -> {
            Dispersion dispersion = Dispersion.of(problem.points(), labellings.get(i));
            double silhouette =
                    Doubles.dot(weights, silhouettes[i]) / Math.max(Doubles.sum(weights), Double.MIN_NORMAL);
            points[next] = new KCurve.Point(
                    next + 1,
                    unit * path.get(next).inertia(),
                    silhouette,
                    dispersion.daviesBouldin(),
                    dispersion.calinskiHarabasz());
        });
        return List.of(points);
    }

    /** Returns whether each cluster has several rows, and lies well apart from its nearest along the line between them. */
    private static boolean isClear(Problem problem, Clustering clustering) {
        int[][] members = clustering.members();
        double[][] centres = clustering.centres();
        for (int a = 0; a < centres.length; a++) {
            double[] closeness = new double[centres.length];
            for (int b = 0; b < centres.length; b++) {
                closeness[b] = b == a ? Double.NEGATIVE_INFINITY : -Doubles.squaredDistance(centres[a], centres[b]);
            }
            int b = Doubles.argMax(closeness);
            double spreads =
                    spread(problem, clustering, a, members[a], b) + spread(problem, clustering, b, members[b], a);
            if (members[a].length < ROWS_PER_CLUSTER || Math.sqrt(-closeness[b]) < CLEARLY_APART * spreads) {
                return false;
            }
        }
        return true;
    }

    /** Returns a cluster's standard deviation towards another, and at least that along a typical direction. */
    private static double spread(Problem problem, Clustering clustering, int cluster, int[] rows, int other) {
        Tile ends = problem.points()
                .frame()
                .pack(new double[][] {clustering.centres()[other], clustering.centres()[cluster]});
        float[] direction = Arrays.copyOf(ends.data(), ends.columns());
        VECTORS.addScaled(-1, ends.data(), ends.start(1), direction, 0, direction.length);
        float own = VECTORS.dot(ends.data(), ends.start(1), direction, 0, direction.length);
        double squares = 0;
        for (int row : rows) {
            squares += problem.weights()[row] * Doubles.square(problem.points().dot(row, direction) - own);
        }
        double length = VECTORS.dot(direction, 0, direction, 0, direction.length)
                * Doubles.square(problem.points().frame().scale());
        // The floor keeps a cut along a column of few values, where the spread is zero, from looking like a gap.
        double typical = clustering.sums().inertia(cluster) / Math.min(problem.columns(), 8);
        return Math.sqrt(Math.max(squares / length, typical) / clustering.sums().weight(cluster));
    }
}
