package io.latent.energy;

import io.latent.data.Labelled;
import io.latent.neural.internal.Backpropagation;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Feed;
import io.latent.neural.internal.Losses;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Objective;
import io.latent.neural.internal.Term;
import java.util.List;
import java.util.stream.IntStream;

/** A classifier's objective: the cross-entropy of each labelled row's class, with some of the row's cells hidden. */
final class Classification implements Objective {
    private final Labelled data;
    private final int[] known;
    private final double mask;
    private final Feed feed;
    private final Backpropagation pass;

    Classification(Cells cells, Network network, Labelled data, double mask, int capacity) {
        this.data = data;
        this.mask = mask;
        known = known(data);
        feed = new Feed(cells, network.inputs(), capacity);
        pass = new Backpropagation(network, feed.inputs(), null);
    }

    /** Returns the rows that have a label. */
    static int[] known(Labelled data) {
        int[] labels = data.classes().codes();
        return IntStream.range(0, labels.length).filter(row -> labels[row] >= 0).toArray();
    }

    @Override
    public List<Term> gradient() {
        return pass.gradient();
    }

    @Override
    public void evaluate(Batch batch, int from, int to) {
        for (int slot = from; slot < to; slot++) {
            feed.load(data.rows(), known[batch.row(slot)], slot);
            feed.mask(slot, mask, batch.random(slot));
        }
        pass.forward(from, to);
        for (int slot = from; slot < to; slot++) {
            int label = data.classes().codes()[known[batch.row(slot)]];
            batch.setLoss(slot, Losses.softmax(pass.output(), label, pass.outputDeltas(), slot));
        }
        pass.backward(from, to);
    }
}
