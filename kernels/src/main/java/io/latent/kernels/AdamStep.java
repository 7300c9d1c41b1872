package io.latent.kernels;

/**
 * The constants of one step of Adam (Kingma and Ba, 2015), whose gradient is {@code scale * given + decay * weight}.
 *
 * @param rate the learning rate, with the corrections for the moments' bias in it
 */
public record AdamStep(float rate, float beta1, float beta2, float scale, float decay) {
    static final float EPSILON = 1e-8f;
    // Added to every gradient: the moments of a unit that never fires would otherwise decay into slow subnormals.
    static final float FLOOR = 1e-15f;
}
