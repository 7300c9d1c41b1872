package io.latent.kmeans;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.model.FitReport;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Mini-batch k-means (Sculley, 2010): each centre is the running mean of the rows that it has won, a random batch at a
 * time. An iteration is as many batches as make up the rows, and its objective is estimated from them.
 */
final class MiniBatch {
    private final Problem problem;
    private final int batchSize;
    private final SplittableRandom random;
    private final Context context;

    MiniBatch(Problem problem, int batchSize, SplittableRandom random, Context context) {
        this.problem = problem;
        this.batchSize = Math.min(batchSize, problem.rows());
        this.random = random;
        this.context = context;
    }

    Clustering run(double[][] start, Stopping stopping) {
        double[][] centres = start.clone();
        double[] won = new double[centres.length];
        int[] rows = Sampling.all(problem.rows());
        List<Double> objective = new ArrayList<>();
        FitReport.Stop stop = FitReport.Stop.ITERATION_LIMIT;
        while (objective.size() < stopping.maxIterations()) {
            Sampling.shuffle(rows, random);
            double inertia = 0;
            for (int from = 0; from < rows.length; from += batchSize) {
                int[] batch = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + batchSize));
                inertia += step(problem.select(batch, context), centres, won);
            }
            objective.add(inertia);
            context.progress("mini-batch k-means", objective.size(), stopping.maxIterations());
            if (objective.size() > 1 && stopping.isMet(objective.get(objective.size() - 2), inertia)) {
                stop = FitReport.Stop.CONVERGED;
                break;
            }
        }
        return assignAll(centres, objective, stop);
    }

    private double step(Problem batch, double[][] centres, double[] won) {
        ClusterSums sums = ClusterSums.ofNearest(batch, centres.clone(), context);
        for (int cluster = 0; cluster < centres.length; cluster++) {
            if (!sums.isEmpty(cluster)) {
                won[cluster] += sums.weight(cluster);
                double[] toMean = sums.mean(cluster);
                Doubles.addScaled(-1, centres[cluster], toMean);
                double[] moved = centres[cluster].clone();
                Doubles.addScaled(sums.weight(cluster) / won[cluster], toMean, moved);
                centres[cluster] = problem.centreFor(moved);
            }
        }
        return sums.inertia();
    }

    private Clustering assignAll(double[][] centres, List<Double> objective, FitReport.Stop stop) {
        Clustering all = Lloyd.run(problem, centres, new Stopping(0, 0), context);
        // Full iterations follow only to fill clusters that no batch reached.
        for (int tries = 0; tries < centres.length && EmptyClusters.exist(all.sums(), centres.length); tries++) {
            all = Lloyd.run(problem, all.centres(), new Stopping(1, 0), context);
            if (all.stop() == FitReport.Stop.FIXED_POINT) {
                break;
            }
        }
        return new Clustering(all.centres(), all.labels(), all.sums(), objective, stop);
    }
}
