package io.latent.bench.jvm;

import elki.clustering.em.EM;
import elki.clustering.em.models.MultivariateGaussianModelFactory;
import elki.clustering.hierarchical.HDBSCANLinearMemory;
import elki.clustering.hierarchical.LinearMemoryNNChain;
import elki.clustering.hierarchical.extraction.CutDendrogramByNumberOfClusters;
import elki.clustering.hierarchical.extraction.HDBSCANHierarchyExtraction;
import elki.clustering.hierarchical.linkage.WardLinkage;
import elki.clustering.kmeans.YinYangKMeans;
import elki.clustering.kmeans.initialization.KMeansPlusPlus;
import elki.data.Cluster;
import elki.data.Clustering;
import elki.data.NumberVector;
import elki.data.model.EMModel;
import elki.data.type.TypeUtil;
import elki.database.StaticArrayDatabase;
import elki.database.ids.DBIDRange;
import elki.database.relation.Relation;
import elki.datasource.ArrayAdapterDatabaseConnection;
import elki.distance.minkowski.EuclideanDistance;
import elki.utilities.random.RandomFactory;

/** The jobs in ELKI, each by the quickest of its variants that we know. */
final class Elki {
    private static final int YINYANG_GROUPS = 5;

    private Elki() {}

    static int[] kMeans(double[][] rows, int k, int iterations) {
        Relation<NumberVector> data = relation(rows);
        return labels(data, new YinYangKMeans<NumberVector>(k, iterations, seeding(), YINYANG_GROUPS).run(data));
    }

    static int[] mixture(double[][] rows, int k, int iterations) {
        Relation<NumberVector> data = relation(rows);
        var models = new MultivariateGaussianModelFactory(seeding());
        return labels(data, new EM<NumberVector, EMModel>(k, 1e-3, models, iterations, false).run(data));
    }

    static int[] ward(double[][] rows, int k) {
        Relation<NumberVector> data = relation(rows);
        var chain = new LinearMemoryNNChain<NumberVector>(WardLinkage.STATIC);
        return labels(data, new CutDendrogramByNumberOfClusters(chain, k, false).run(chain.run(data)));
    }

    static int[] hdbscan(double[][] rows, int size) {
        Relation<NumberVector> data = relation(rows);
        var tree = new HDBSCANLinearMemory<NumberVector>(EuclideanDistance.STATIC, size);
        return labels(data, new HDBSCANHierarchyExtraction(tree, size, false).run(tree.run(data)));
    }

    private static KMeansPlusPlus<NumberVector> seeding() {
        return new KMeansPlusPlus<>(new RandomFactory(0));
    }

    private static Relation<NumberVector> relation(double[][] rows) {
        StaticArrayDatabase database = new StaticArrayDatabase(new ArrayAdapterDatabaseConnection(rows));
        database.initialize();
        return database.getRelation(TypeUtil.NUMBER_VECTOR_FIELD);
    }

    private static int[] labels(Relation<NumberVector> data, Clustering<?> clustering) {
        int[] labels = new int[data.size()];
        int next = 0;
        for (Cluster<?> cluster : clustering.getAllClusters()) {
            int label = cluster.isNoise() ? -1 : next++;
            cluster.getIDs().forEach(id -> labels[((DBIDRange) data.getDBIDs()).getOffset(id)] = label);
        }
        return labels;
    }
}
