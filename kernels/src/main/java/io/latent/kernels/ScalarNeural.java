package io.latent.kernels;

/** Plain loops. */
final class ScalarNeural implements NeuralKernels {
    // A product of this many factors, each a half or more, stays within float32.
    static final int FACTORS = 100;

    @Override
    public void gate(float[] keys, int from, float leak, float[] values, int at, int length) {
        for (int i = 0; i < length; i++) {
            values[at + i] *= keys[from + i] > 0 ? 1 : leak;
        }
    }

    @Override
    public void sigmoid(float[] logits, int from, float[] target, int at, int length) {
        for (int i = 0; i < length; i++) {
            float logit = logits[from + i];
            float clipped = Math.abs(logit) > LARGEST_LOGIT ? Math.copySign(LARGEST_LOGIT, logit) : logit;
            target[at + i] = 1 / (1 + (float) Math.exp(-clipped));
        }
    }

    /** Writes each term as max(x, 0) - ln max(p, 1 - p), so that one logarithm serves a run of terms. */
    @Override
    public double softplusSum(float[] logits, int from, float[] sigmoids, int at, int length) {
        double sum = 0;
        for (int start = 0; start < length; start += FACTORS) {
            double product = 1;
            for (int i = start; i < Math.min(length, start + FACTORS); i++) {
                sum += 0.5f * (logits[from + i] + Math.abs(logits[from + i]));
                product *= 0.5f + Math.abs(sigmoids[at + i] - 0.5f);
            }
            sum -= Math.log(product);
        }
        return sum;
    }

    @Override
    public void adam(
            AdamStep step,
            float[] gradient,
            float[] weights,
            int at,
            float[] first,
            float[] second,
            int place,
            int length) {
        for (int i = 0; i < length; i++) {
            weights[at + i] = adam(step, gradient[i], weights[at + i], first, second, place + i);
        }
    }

    static float adam(AdamStep step, float gradient, float weight, float[] first, float[] second, int place) {
        float g = gradient * step.scale() + (weight * step.decay() + AdamStep.FLOOR);
        first[place] = step.beta1() * (first[place] - g) + g;
        second[place] = step.beta2() * second[place] + (1 - step.beta2()) * g * g;
        return weight - step.rate() * first[place] / ((float) Math.sqrt(second[place]) + AdamStep.EPSILON);
    }
}
