package io.latent.kmeans;

import io.latent.data.DenseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.data.internal.Words;
import io.latent.evaluate.Dispersion;
import io.latent.evaluate.Silhouette;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Draws a {@link KCurve}. Each fit starts from the one before it, with its best cluster split. */
final class KChooser {
    static final int SAMPLE_ROWS = 8192;
    private static final int ANCHORS = 1024;
    private static final int COMPONENTS = 64;
    private static final int ALWAYS_TRIED = 10;
    private static final Stopping ROUGHLY = new Stopping(30, 1e-3);

    private final int maxK;
    private final SplittableRandom random;
    private final Context context;

    KChooser(int maxK, SplittableRandom random, Context context) {
        this.maxK = maxK;
        this.random = random;
        this.context = context;
    }

    /**
     * A choice of k.
     *
     * @param start centres that the fit must start from and stay near, because the least inertia would lose a small
     *     cluster; null if any start will do
     */
    record Choice(KCurve curve, double @Nullable [][] start) {}

    Choice choose(Problem whole, List<String> notes) {
        Problem sample = whole.sample(SAMPLE_ROWS, random, context);
        if (sample.rows() < whole.rows()) {
            notes.add("k was chosen on a sample of " + Words.count(sample.rows(), "row") + ".");
        }
        Problem problem = sample;
        if (sample.points().source() instanceof DenseMatrix
                && sample.columns() > 4 * COMPONENTS
                && sample.rows() > 8 * COMPONENTS) {
            problem = Start.project(sample, COMPONENTS, random, context);
            notes.add("k was chosen on the " + COMPONENTS + " leading principal components.");
        }
        List<Clustering> path = path(problem);
        List<KCurve.Point> points = measure(problem, path);
        int usual = best(problem, path, points);
        int chosen = usual;
        for (Clustering peeled; chosen < path.size() && (peeled = peel(problem, path.get(chosen - 1))) != null; ) {
            path.set(chosen++, peeled);
        }
        if (chosen == maxK) {
            notes.add("k is the largest that was tried, and more may fit better: raise max-k.");
        }
        if (chosen == usual) {
            return new Choice(new KCurve(points, chosen, problem.rows()), null);
        }
        double[][] start = Start.means(sample, path.get(chosen - 1), context);
        return new Choice(new KCurve(measure(problem, path), chosen, problem.rows()), start);
    }

    private static int best(Problem problem, List<Clustering> path, List<KCurve.Point> points) {
        KCurve.Point best = points.get(Math.min(2, points.size()) - 1);
        for (KCurve.Point point : points) {
            best = point.k() > 1 && merit(point, problem) > merit(best, problem) ? point : best;
        }
        for (int k = path.size(); k > best.k(); k--) {
            if (points.get(k - 1).silhouette() > best.silhouette() / 2
                    && Separation.isClear(problem, path.get(k - 1))) {
                return k;
            }
        }
        return best.k();
    }

    /** Returns the clustering with one more cluster, cut from a far fringe, if all are then clearly apart. */
    private @Nullable Clustering peel(Problem problem, Clustering clustering) {
        Split[] fringes = Split.fringes(problem, clustering, context);
        for (int cluster = 0; cluster < fringes.length; cluster++) {
            if (fringes[cluster].gain() > 0) {
                Clustering peeled = Lloyd.run(
                        problem, fringes[cluster].applyTo(clustering.centres(), cluster), ROUGHLY, context.silent());
                if (Separation.isClear(problem, peeled)) {
                    return peeled;
                }
            }
        }
        return null;
    }

    /** Returns the silhouette, less what clusters of few rows gain by fitting the accidents of those rows. */
    private static double merit(KCurve.Point point, Problem problem) {
        return point.silhouette() - Math.sqrt((double) point.k() / problem.rows()) / 2;
    }

    private List<Clustering> path(Problem problem) {
        int most = Math.min(
                maxK, Math.max(Math.min(ALWAYS_TRIED, problem.rows() - 1), problem.rows() / Separation.FEWEST_ROWS));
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
            double[][] centres = splits[widest].applyTo(last.centres(), widest);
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
        double[][] silhouettes = Silhouette.ofAnchors(problem.points().source(), labellings, anchors, context);
        KCurve.Point[] points = new KCurve.Point[path.size()];
        double unit = problem.spherical() ? 0.5 : 1;
        points[0] = new KCurve.Point(1, unit * path.get(0).inertia(), 0, 0, 0);
        Blocks.of(labellings.size(), 1).forEach(context, (i, next) -> {
            Dispersion dispersion = Dispersion.of(problem.points().source(), labellings.get(i), context.threads(1));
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
}
