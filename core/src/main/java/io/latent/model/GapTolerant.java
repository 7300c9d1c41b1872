package io.latent.model;

/**
 * An estimator that learns from the observed cells alone, and a model that takes rows with missing cells. Neither needs
 * its gaps filled first.
 */
public interface GapTolerant {}
