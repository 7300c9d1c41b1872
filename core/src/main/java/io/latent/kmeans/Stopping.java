package io.latent.kmeans;

/** When an iteration ends: after so many steps, or when one gains less than a share of the inertia. */
record Stopping(int maxIterations, double tolerance) {
    boolean isMet(double before, double after) {
        return tolerance > 0 && before - after <= tolerance * after;
    }
}
