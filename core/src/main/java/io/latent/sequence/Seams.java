package io.latent.sequence;

import java.util.ArrayList;
import java.util.List;

/** What each piece made of the steps where it meets its neighbours, so that the cuts can be shown to have changed nothing. */
final class Seams {
    private static final double TOLERANCE = 1e-7;

    private final List<Ends> ends;

    /** One piece's chances at the step before its own, and at its last: given the steps so far, and then given all. */
    static final class Ends {
        final SequencePiece piece;
        final List<double[]> entering = new ArrayList<>();
        final List<double[]> leaving = new ArrayList<>();
        /** The log-likelihood of its steps, if it continues a sequence. */
        double score;

        Ends(SequencePiece piece) {
            this.piece = piece;
        }
    }

    Seams(List<SequencePiece> pieces) {
        ends = pieces.stream().map(Ends::new).toList();
    }

    List<Ends> of(int from, int to) {
        return ends.subList(from, to);
    }

    /** A step never widens the ratios between two sets of chances (Birkhoff, 1957), so agreement here holds from here on. */
    boolean agree() {
        for (int piece = 1; piece < ends.size(); piece++) {
            List<double[]> entering = ends.get(piece).entering;
            for (int kind = 0; kind < entering.size(); kind++) {
                if (!areClose(ends.get(piece - 1).leaving.get(kind), entering.get(kind))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean areClose(double[] a, double[] b) {
        for (int state = 0; state < a.length; state++) {
            if (Math.abs(a[state] - b[state]) > TOLERANCE * a[state]) {
                return false;
            }
        }
        return true;
    }

    /** Adds each later part of a sequence to the score of its first. */
    void addScores(Sequences data, double[] scores) {
        for (Ends part : ends) {
            if (part.piece.continues()) {
                scores[data.sequenceOf(part.piece.from())] += part.score;
            }
        }
    }
}
