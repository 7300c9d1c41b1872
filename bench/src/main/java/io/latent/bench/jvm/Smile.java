package io.latent.bench.jvm;

import java.util.Arrays;
import smile.clustering.HierarchicalClustering;
import smile.clustering.KMeans;
import smile.clustering.linkage.WardLinkage;
import smile.feature.extraction.PCA;
import smile.manifold.IsoMap;
import smile.manifold.TSNE;
import smile.stat.distribution.MultivariateGaussianMixture;

/** The jobs in Smile, on its native BLAS. */
final class Smile {
    private Smile() {}

    static int[] kMeans(double[][] rows, int k, int iterations) {
        return KMeans.lloyd(rows, k, iterations, 1e-4).y;
    }

    static int[] mixture(double[][] rows, int k) {
        return Arrays.stream(rows)
                .mapToInt(MultivariateGaussianMixture.fit(k, rows)::map)
                .toArray();
    }

    static int[] ward(double[][] rows, int k) {
        return HierarchicalClustering.fit(WardLinkage.of(rows)).partition(k);
    }

    static double[][] pca(double[][] rows, int k) {
        return PCA.fit(rows).getProjection(k).apply(rows);
    }

    static double[][] tsne(double[][] rows) {
        return new TSNE(rows, 2, 30, 200, 750).coordinates;
    }

    static double[][] isomap(double[][] rows, int neighbors) {
        return IsoMap.of(rows, neighbors, 2, false).coordinates;
    }
}
