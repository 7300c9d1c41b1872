package io.latent.neural;

/** Whether the columns are in one unit, as pixels are. */
public enum Units {
    /** Shared if most columns cover the same range from 0, and otherwise separate. */
    AUTO,
    /** All columns are scaled by one factor, which keeps their relative sizes. */
    SHARED,
    /** Each column is scaled by itself, so that each counts alike. */
    SEPARATE
}
