package io.latent.kmeans;

import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.data.internal.Doubles;
import io.latent.kernels.Tile;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Leaves the local optimum that Lloyd's iteration cannot: two centres in one cluster, and one centre across two. It
 * merges the pairs of clusters that cost least to merge, splits those that gain most, and iterates again, for as long as
 * the gain exceeds the cost.
 */
final class Relocation {
    /** A least gain that takes nearly any improvement, as a share of a cluster's mean inertia. */
    static final double ANY_GAIN = 0.02;

    /** A least gain that takes only plain faults: for large data whose sample has been improved already. */
    static final double FAULTS_ONLY = 1;

    private static final int MOST_ROUNDS = 20;
    // A round that gains less than this share of the inertia is the last.
    private static final double LAST_ROUND = 2e-3;

    private final Problem problem;
    private final double leastGain;
    private final Context context;

    Relocation(Problem problem, double leastGain, Context context) {
        this.problem = problem;
        this.leastGain = leastGain;
        this.context = context;
    }

    /** Returns a clustering that is no worse. Its iterations count towards the same limit as the given one's. */
    Clustering improve(Clustering start, Stopping stopping) {
        Clustering best = start;
        for (int round = 0; round < MOST_ROUNDS && best.centres().length > 2; round++) {
            int iterationsLeft = stopping.maxIterations() - best.objective().size();
            double[][] centres = iterationsLeft > 0 ? relocated(best) : null;
            if (centres == null) {
                break;
            }
            Clustering next = Lloyd.run(problem, centres, new Stopping(iterationsLeft, stopping.tolerance()), context);
            double gain = best.inertia() - next.inertia();
            best = gain > 0 ? next.after(best) : best;
            if (gain < LAST_ROUND * best.inertia()) {
                break;
            }
        }
        return best;
    }

    /** Returns the centres after every move that pays, or null if none does. */
    private double @Nullable [][] relocated(Clustering clustering) {
        double[][] centres = clustering.centres().clone();
        int[] partners = new int[centres.length];
        double[] costs = mergeCosts(clustering, partners);
        int[] cheapest = Doubles.order(costs);
        double margin = leastGain * clustering.inertia() / centres.length;
        Split[] splits = Split.ofEach(problem, clustering, costs[cheapest[0]] + margin, context);
        double[] losses = new double[centres.length];
        Arrays.setAll(losses, cluster -> -splits[cluster].gain());

        BitSet touched = new BitSet();
        for (int wide : Doubles.order(losses)) {
            for (int i = 0; !touched.get(wide) && i < cheapest.length; i++) {
                int spare = cheapest[i];
                int partner = partners[spare];
                if (costs[spare] + margin >= splits[wide].gain()) {
                    break;
                }
                if (spare != wide && partner != wide && !touched.get(spare) && !touched.get(partner)) {
                    centres[partner] = merged(clustering, spare, partner);
                    centres[wide] = splits[wide].first();
                    centres[spare] = splits[wide].second();
                    touched.set(wide);
                    touched.set(spare);
                    touched.set(partner);
                }
            }
        }
        return touched.isEmpty() ? null : centres;
    }

    /** Returns the least that merging each cluster into another adds to the inertia, by Ward's formula. */
    private double[] mergeCosts(Clustering clustering, int[] partners) {
        Tile packed = problem.points().frame().pack(clustering.centres());
        double unit = 1 / Doubles.square(problem.points().frame().scale());
        double[] costs = new double[packed.rows()];
        Blocks.of(costs.length, 64).forEach(context, (from, to) -> {
            for (int cluster = from; cluster < to; cluster++) {
                costs[cluster] = unit * cheapestMerge(packed, clustering.sums(), cluster, partners);
            }
        });
        return costs;
    }

    private static double cheapestMerge(Tile centres, ClusterSums sums, int a, int[] partners) {
        double least = Double.POSITIVE_INFINITY;
        for (int b = 0; b < centres.rows(); b++) {
            if (b != a && !sums.isEmpty(b)) {
                double cost = sums.weight(a)
                        * sums.weight(b)
                        / (sums.weight(a) + sums.weight(b))
                        * VECTORS.squaredDistance(
                                centres.data(), centres.start(a), centres.data(), centres.start(b), centres.columns());
                if (cost < least) {
                    least = cost;
                    partners[a] = b;
                }
            }
        }
        return least;
    }

    private double[] merged(Clustering clustering, int a, int b) {
        double share = clustering.sums().weight(a)
                / (clustering.sums().weight(a) + clustering.sums().weight(b));
        double[] mean = Doubles.scaled(share, clustering.centres()[a]);
        Doubles.addScaled(1 - share, clustering.centres()[b], mean);
        return problem.centreFor(mean);
    }
}
