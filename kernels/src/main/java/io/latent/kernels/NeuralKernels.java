package io.latent.kernels;

/** The loops of a network that are not products. Each run is an array and an offset; the common length comes last. */
public interface NeuralKernels {
    /** The form that {@link Backend} chose. */
    @SuppressWarnings("ClassInitializationDeadlock") // the forms do not initialise this type: it has no default method
    NeuralKernels NEURAL = Backend.SIMD ? new SimdNeural() : new ScalarNeural();

    /** Logits are clipped to this size, so that no probability or gradient is a slow subnormal. */
    float LARGEST_LOGIT = 30;

    /** Multiplies each value by the leak, unless its key is above 0. With the values as keys, this is a rectifier. */
    void gate(float[] keys, int from, float leak, float[] values, int at, int length);

    /** Sets the target, which may be the source, to 1 / (1 + e^-x). */
    void sigmoid(float[] logits, int from, float[] target, int at, int length);

    /** Returns the sum of ln(1 + e^x), given the logits and their sigmoids. */
    double softplusSum(float[] logits, int from, float[] sigmoids, int at, int length);

    /** Takes a step of Adam, by a gradient that starts at its array's first cell. The two moments share one offset. */
    void adam(
            AdamStep step,
            float[] gradient,
            float[] weights,
            int at,
            float[] first,
            float[] second,
            int place,
            int length);
}
