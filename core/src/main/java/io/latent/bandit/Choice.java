package io.latent.bandit;

/**
 * One choice of a {@link Bandit}. Keep it until its reward comes.
 *
 * @param propensity the chance that this arm had of being chosen; NaN if it was not asked for and costs extra to find
 * @param context what it was chosen for: empty, unless the rule is LinUCB
 */
public record Choice(String arm, double propensity, double[] context) {
    static final double[] NO_CONTEXT = {};

    /** Returns a choice of which only the arm is known. */
    public static Choice of(String arm) {
        return new Choice(arm, Double.NaN, NO_CONTEXT);
    }
}
