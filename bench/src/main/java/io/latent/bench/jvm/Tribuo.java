package io.latent.bench.jvm;

import java.util.Arrays;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tribuo.MutableDataset;
import org.tribuo.clustering.ClusterID;
import org.tribuo.clustering.ClusteringFactory;
import org.tribuo.clustering.hdbscan.HdbscanTrainer;
import org.tribuo.clustering.kmeans.KMeansTrainer;
import org.tribuo.impl.ArrayExample;
import org.tribuo.math.distance.DistanceType;
import org.tribuo.math.neighbour.NeighboursQueryFactoryType;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** The jobs in Tribuo, on every core. */
final class Tribuo {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    // Held, since a logger that nothing refers to forgets its level.
    private static final Logger LOG = Logger.getLogger("org.tribuo");

    static {
        LOG.setLevel(Level.WARNING);
    }

    private Tribuo() {}

    static int[] kMeans(double[][] rows, int k, int iterations) {
        MutableDataset<ClusterID> data = dataset(rows);
        return new KMeansTrainer(
                        k, iterations, DistanceType.L2.getDistance(), KMeansTrainer.Initialisation.PLUSPLUS, THREADS, 0)
                .train(data).predict(data).stream()
                        .mapToInt(prediction -> prediction.getOutput().getID())
                        .toArray();
    }

    static int[] hdbscan(double[][] rows, int size) {
        return new HdbscanTrainer(
                        size, DistanceType.L2.getDistance(), size, THREADS, NeighboursQueryFactoryType.KD_TREE)
                .train(dataset(rows)).getClusterLabels().stream()
                        .mapToInt(label -> label)
                        .toArray();
    }

    private static MutableDataset<ClusterID> dataset(double[][] rows) {
        ClusteringFactory factory = new ClusteringFactory();
        MutableDataset<ClusterID> data = new MutableDataset<>(new SimpleDataSourceProvenance("rows", factory), factory);
        String[] names = new String[rows[0].length];
        Arrays.setAll(names, column -> "c" + (1000 + column));
        for (double[] row : rows) {
            data.add(new ArrayExample<>(ClusteringFactory.UNASSIGNED_CLUSTER_ID, names, row));
        }
        return data;
    }
}
