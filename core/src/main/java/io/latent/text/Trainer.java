package io.latent.text;

import static io.latent.kernels.EmbeddingKernels.EMBEDDINGS;
import static io.latent.kernels.EmbeddingKernels.GROUP;
import static io.latent.kernels.VectorKernels.VECTORS;

import io.latent.kernels.Panels;
import io.latent.model.Options;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One thread's stochastic gradient descent. The two tables of weights are shared with the other threads, without locks. */
final class Trainer {
    // Past this, a logistic function is 0 or 1 to float32.
    private static final float SATURATED = 30;

    private final float[] inputs;
    private final float[] outputs;
    private final int stride;
    private final int window;
    private final boolean cbow;
    private final Targets targets;
    private final SplittableRandom random;

    private final int[] targetRows;
    private final float[] signs;
    private final int[] inputGroup = new int[GROUP];
    private final int[] outputGroup = new int[GROUP];
    private final float[] gains = new float[GROUP * GROUP + 4];
    private final float[] lanes = new float[GROUP * Panels.WIDTH];
    private final int[] beforeGroup = new int[GROUP];
    private final float[] before;
    private final float[] mean;
    private int targetCount;
    private float rate;
    // The loss is the logarithm of a product, taken only when the product grows large.
    private double odds = 1;
    private double loss;
    private long predictions;

    Trainer(float[] inputs, float[] outputs, int stride, Options options, Targets targets, SplittableRandom random) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.stride = stride;
        this.targets = targets;
        this.random = random;
        window = options.get(Word2Vec.WINDOW);
        cbow = options.get(Word2Vec.ARCHITECTURE) == Word2Vec.Architecture.CBOW;
        targetRows = new int[targets.most() + 1];
        signs = new float[targetRows.length];
        mean = new float[stride];
        before = new float[GROUP * stride];
        Arrays.setAll(beforeGroup, input -> input * stride);
    }

    /** Returns the summed negative log-likelihood of the predictions so far, each measured just before it was learnt. */
    double loss() {
        return loss + Math.log(odds);
    }

    long predictions() {
        return predictions;
    }

    /** Learns from one line, given as the offsets of its words' rows. */
    void learn(int[] line, int length, float learningRate) {
        rate = learningRate;
        for (int centre = 0; length > 1 && centre < length; centre++) {
            int reach = Math.min(length, 1 + random.nextInt(window));
            targetCount = targets.of(line[centre] / stride, random, targetRows, signs);
            if (cbow) {
                predictFromMean(line, Math.max(0, centre - reach), centre, Math.min(length, centre + reach + 1));
            } else {
                predictFromEach(line, Math.max(0, centre - reach), centre, Math.min(length, centre + reach + 1));
            }
        }
    }

    private void predictFromEach(int[] line, int from, int centre, int to) {
        int count = 0;
        for (int place = from; place < to; place++) {
            if (place != centre) {
                inputGroup[count++] = line[place];
            }
            if (count == GROUP || (place == to - 1 && count > 0)) {
                predict(inputs, count);
                count = 0;
            }
        }
    }

    private void predictFromMean(int[] line, int from, int centre, int to) {
        Arrays.fill(mean, 0);
        for (int place = from; place < to; place++) {
            VECTORS.addScaled(place == centre ? 0 : 1f / (float) (to - from - 1), inputs, line[place], mean, 0, stride);
        }
        inputGroup[0] = 0;
        predict(mean, 1);
        VECTORS.addScaled(-1, before, 0, mean, 0, stride);
        for (int place = from; place < to; place++) {
            if (place != centre) {
                VECTORS.addScaled(1, mean, 0, inputs, line[place], stride);
            }
        }
    }

    /** One step of logistic regression between the group of input rows and every target. */
    private void predict(float[] table, int count) {
        predictions += count;
        // Each side must step from the other's old values: from its new ones, every step would also lengthen the rows.
        for (int input = 0; input < count; input++) {
            System.arraycopy(table, inputGroup[input], before, beforeGroup[input], stride);
        }
        for (int first = 0; first < targetCount; first += GROUP) {
            int used = Math.min(GROUP, targetCount - first);
            for (int target = 0; target < GROUP; target++) {
                outputGroup[target] = targetRows[first + Math.min(target, used - 1)] * stride;
            }
            for (int input = 0; input < count; input++) {
                EMBEDDINGS.dots(before, beforeGroup[input], outputs, outputGroup, stride, lanes, gains, input * GROUP);
            }
            toGains(count, first, used);
            for (int input = 0; input < count; input++) {
                EMBEDDINGS.addCombination(
                        table, inputGroup[input], outputs, outputGroup, stride, gains, input * GROUP, 1);
            }
            for (int target = 0; target < used; target++) {
                if (count == 1) {
                    VECTORS.addScaled(gains[target], before, 0, outputs, outputGroup[target], stride);
                } else {
                    EMBEDDINGS.addCombination(
                            outputs, outputGroup[target], before, beforeGroup, stride, gains, target, GROUP);
                }
            }
        }
    }

    /** Turns each score s with sign y into its step, rate y / (1 + e^(y s)). Cells that are not in use get none. */
    private void toGains(int count, int first, int used) {
        for (int input = 0; input < count; input++) {
            for (int target = 0; target < used; target++) {
                float against = -signs[first + target] * gains[input * GROUP + target];
                gains[input * GROUP + target] = against > SATURATED ? SATURATED : against;
            }
        }
        VECTORS.exp(gains, 0, (count * GROUP + 7) & -8);
        for (int input = 0; input < count; input++) {
            for (int target = 0; target < GROUP; target++) {
                float power = target < used ? gains[input * GROUP + target] : 0;
                odds *= 1 + power;
                gains[input * GROUP + target] = target < used ? rate * signs[first + target] * power / (1 + power) : 0;
            }
            if (odds > 1e200) {
                loss = loss();
                odds = 1;
            }
        }
        Arrays.fill(gains, count * GROUP, gains.length, 0);
    }
}
