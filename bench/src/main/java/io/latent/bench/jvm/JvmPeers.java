package io.latent.bench.jvm;

import io.latent.bench.Timing;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.decompose.Pca;
import io.latent.density.GaussianMixture;
import io.latent.distance.Metric;
import io.latent.evaluate.Dispersion;
import io.latent.hierarchy.Agglomerative;
import io.latent.hierarchy.Hdbscan;
import io.latent.io.TableReader;
import io.latent.kmeans.KMeans;
import io.latent.manifold.Isomap;
import io.latent.manifold.MapQuality;
import io.latent.manifold.Tsne;
import io.latent.model.Estimator;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Times each job in every library that has it, from arrays of doubles to a result for each row, and prints a table. */
public final class JvmPeers {
    private static final int K = 50;
    private static final int COMPONENTS = 10;
    private static final int ITERATIONS = 30;
    private static final int MIN_CLUSTER_SIZE = 25;
    private static final int NEIGHBORS = 12;

    private record Entrant<R>(String library, Function<double[][], R> run) {}

    private JvmPeers() {}

    /** Takes a table of 60,000 rows whose columns are principal components, and the images that they came from. */
    public static void main(String[] files) throws IOException {
        Matrix scores = TableReader.defaults().read(Path.of(files[0])).toMatrix();
        Matrix images = TableReader.defaults().read(Path.of(files[1])).toMatrix();
        System.out.println("| Job | Input | Library | Time | Over ours | Quality |\n" + "| --- ".repeat(6) + "|");
        clusterings(scores);
        contest(
                "PCA, k 50: variance kept",
                corner(images, 20_000, 784),
                (rows, result) -> variance(result),
                List.of(
                        new Entrant<>("Latent", rows -> transformed(Pca.of(K), rows)),
                        new Entrant<double[][]>("Smile", rows -> Smile.pca(rows, K))));
        contest(
                "t-SNE: 10 neighbours kept",
                corner(scores, 2_500, 50),
                JvmPeers::neighborsKept,
                List.of(
                        new Entrant<>("Latent", rows -> transformed(Tsne.defaults(), rows)),
                        new Entrant<double[][]>("Smile", Smile::tsne)));
        contest(
                "Isomap: 10 neighbours kept",
                corner(scores, 2_500, 50),
                JvmPeers::neighborsKept,
                List.of(
                        new Entrant<>(
                                "Latent", rows -> transformed(Isomap.defaults().neighbors(NEIGHBORS), rows)),
                        new Entrant<double[][]>("Smile", rows -> Smile.isomap(rows, NEIGHBORS))));
    }

    private static void clusterings(Matrix scores) {
        contest(
                "k-means, k 50: variance explained",
                corner(scores, 60_000, 50),
                JvmPeers::explained,
                List.of(
                        new Entrant<>("Latent", rows -> labelled(KMeans.of(K), rows)),
                        new Entrant<>("Smile", rows -> Smile.kMeans(rows, K, ITERATIONS)),
                        new Entrant<>("Tribuo", rows -> Tribuo.kMeans(rows, K, ITERATIONS)),
                        new Entrant<int[]>("ELKI", rows -> Elki.kMeans(rows, K, ITERATIONS))));
        contest(
                "Gaussian mixture, k 10: variance explained",
                corner(scores, 10_000, 20),
                JvmPeers::explained,
                List.of(
                        new Entrant<>("Latent", rows -> labelled(GaussianMixture.of(COMPONENTS), rows)),
                        new Entrant<>("Smile", rows -> Smile.mixture(rows, COMPONENTS)),
                        new Entrant<int[]>("ELKI", rows -> Elki.mixture(rows, COMPONENTS, ITERATIONS))));
        contest(
                "Ward linkage, k 50: variance explained",
                corner(scores, 10_000, 50),
                JvmPeers::explained,
                List.of(
                        new Entrant<>(
                                "Latent",
                                rows -> labelled(
                                        Agglomerative.of(Agglomerative.Linkage.WARD)
                                                .k(K),
                                        rows)),
                        new Entrant<>("Smile", rows -> Smile.ward(rows, K)),
                        new Entrant<int[]>("ELKI", rows -> Elki.ward(rows, K))));
        contest(
                "HDBSCAN: variance explained",
                corner(scores, 10_000, 8),
                JvmPeers::explained,
                List.of(
                        new Entrant<>("Latent", rows -> labelled(Hdbscan.of(MIN_CLUSTER_SIZE), rows)),
                        new Entrant<>("Tribuo", rows -> Tribuo.hdbscan(rows, MIN_CLUSTER_SIZE)),
                        new Entrant<int[]>("ELKI", rows -> Elki.hdbscan(rows, MIN_CLUSTER_SIZE))));
    }

    /** The first entrant is Latent. */
    private static <R> void contest(
            String job, double[][] rows, BiFunction<double[][], R, Double> quality, List<Entrant<R>> entrants) {
        double ours = 0;
        for (Entrant<R> entrant : entrants) {
            AtomicReference<R> result = new AtomicReference<>();
            double seconds = Timing.seconds(() -> result.updateAndGet(last -> entrant.run.apply(rows)));
            ours = ours == 0 ? seconds : ours;
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d x %d | %s | %.3g s | %.1fx | %.4g |%n",
                    job,
                    rows.length,
                    rows[0].length,
                    entrant.library,
                    seconds,
                    seconds / ours,
                    quality.apply(rows, Objects.requireNonNull(result.get())));
        }
    }

    private static double[][] corner(Matrix data, int rows, int columns) {
        double[][] corner = new double[rows][];
        Arrays.setAll(corner, row -> Arrays.copyOf(data.row(row), columns));
        return corner;
    }

    private static double[][] transformed(Estimator<Matrix, ?, ?> estimator, double[][] rows) {
        return estimator
                .fitted(Matrix.of(rows), Context.defaults())
                .result()
                .toMatrix()
                .toArray();
    }

    private static int[] labelled(Estimator<Matrix, ?, ?> estimator, double[][] rows) {
        return Arrays.stream(transformed(estimator, rows))
                .mapToInt(row -> (int) row[0])
                .toArray();
    }

    /** Noise counts as one more cluster. */
    private static double explained(double[][] rows, int[] labels) {
        int[] shifted = Arrays.stream(labels).map(label -> label + 1).toArray();
        return 1 - Dispersion.of(Matrix.of(rows), shifted, Context.defaults()).inertia() / rows.length / variance(rows);
    }

    private static double variance(double[][] rows) {
        double[] mean = new double[rows[0].length];
        Arrays.stream(rows).forEach(row -> Doubles.addScaled(1.0 / rows.length, row, mean));
        return Arrays.stream(rows)
                        .mapToDouble(row -> Doubles.squaredDistance(row, mean))
                        .sum()
                / rows.length;
    }

    private static double neighborsKept(double[][] rows, double[][] map) {
        return MapQuality.of(Matrix.of(rows), Matrix.of(map), 10, Metric.EUCLIDEAN, 0, Context.defaults())
                .neighborRecall();
    }
}
