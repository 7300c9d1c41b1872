package io.latent.neural.internal;

import java.util.List;

/** Follows a held-out loss: it keeps the best weights, and counts the times that progress has stalled. */
final class Plateau {
    // A loss that heads for 0 is measured against this share of where it began.
    private static final double SHARE_OF_START = 0.1;

    private final List<Weights> weights;
    private final List<Weights> kept;
    private final int patience;
    private final double tolerance;
    private double start = Double.NaN;
    private double best = Double.POSITIVE_INFINITY;
    private double mark = Double.POSITIVE_INFINITY;
    private int bestEpoch;
    private int idle;
    private int stalls;

    Plateau(List<Weights> weights, int patience, double tolerance) {
        this.weights = weights;
        this.patience = patience;
        this.tolerance = tolerance;
        kept = weights.stream().map(Weights::copy).toList();
    }

    void observe(double loss, int epoch) {
        if (!Double.isFinite(loss)) {
            throw Training.diverged();
        }
        start = Double.isNaN(start) ? loss : start;
        if (loss < best) {
            best = loss;
            bestEpoch = epoch;
            copy(weights, kept);
        }
        if (mark - loss > patience * tolerance * (Math.abs(loss) + SHARE_OF_START * Math.abs(start))) {
            mark = loss;
            idle = 0;
        } else if (++idle == patience) {
            stalls++;
            idle = 0;
        }
    }

    void restoreBest() {
        copy(kept, weights);
        weights.forEach(Weights::repack);
    }

    private static void copy(List<Weights> sources, List<Weights> targets) {
        for (int i = 0; i < sources.size(); i++) {
            sources.get(i).values().copyTo(targets.get(i).values());
        }
    }

    int stalls() {
        return stalls;
    }

    double best() {
        return best;
    }

    int bestEpoch() {
        return bestEpoch;
    }
}
