package io.latent.sequence;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of steps that one recursion owns: some whole sequences, or a part of a long one. A part also runs over a margin
 * beyond each of its cuts, in which the chain forgets that it began from a guess.
 *
 * @param first the first step that it runs over
 * @param from the first that it owns
 * @param to one past the last that it owns
 * @param end one past the last that it runs over
 */
record SequencePiece(int first, int from, int to, int end) {
    static final SequencePiece NONE = new SequencePiece(0, 0, 0, 0);

    /** Cuts the steps into pieces that own at most so many. */
    static List<SequencePiece> cut(Sequences data, int longest, int margin) {
        List<SequencePiece> pieces = new ArrayList<>();
        int sequence = 0;
        while (sequence < data.count()) {
            int start = data.start(sequence);
            int end = data.end(sequence++);
            while (sequence < data.count() && data.end(sequence) - start <= longest) {
                end = data.end(sequence++);
            }
            long length = (long) end - start;
            long parts = (length + longest - 1) / longest;
            for (int part = 0; part < parts; part++) {
                int from = start + (int) (length * part / parts);
                int to = start + (int) (length * (part + 1) / parts);
                pieces.add(
                        new SequencePiece(Math.max(start, from - margin), from, to, to + Math.min(end - to, margin)));
            }
        }
        return pieces;
    }

    int rows() {
        return end - first;
    }

    /** Returns whether it carries on a sequence from the piece before. */
    boolean continues() {
        return first < from;
    }
}
