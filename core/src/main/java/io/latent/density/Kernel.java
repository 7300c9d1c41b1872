package io.latent.density;

import io.latent.data.internal.Doubles;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** The bump that a {@link KernelDensity} puts on each row, as a function of the distance r in bandwidths. */
public enum Kernel {
    /** exp(-r^2 / 2). */
    GAUSSIAN,
    /** exp(-r). */
    EXPONENTIAL,
    /** 1 - r^2, up to r = 1. */
    EPANECHNIKOV,
    /** 1, up to r = 1. */
    TOPHAT,
    /** 1 - r, up to r = 1. */
    LINEAR,
    /** cos(r pi / 2), up to r = 1. */
    COSINE;

    boolean isBounded() {
        return this != GAUSSIAN && this != EXPONENTIAL;
    }

    /** Returns a bounded kernel's height at a squared distance under 1. */
    double height(double squared) {
        return switch (this) {
            case EPANECHNIKOV -> 1 - squared;
            case LINEAR -> 1 - Math.sqrt(squared);
            case COSINE -> Math.cos(Math.PI / 2 * Math.sqrt(squared));
            default -> 1;
        };
    }

    /** Returns minus the log of an unbounded kernel's height. */
    double decay(double squared) {
        return this == GAUSSIAN ? squared / 2 : Math.sqrt(squared);
    }

    /** Returns the squared distance at which an unbounded kernel has that decay. */
    double squaredAt(double decay) {
        return this == GAUSSIAN ? 2 * decay : decay * decay;
    }

    /** Returns the log of the kernel's integral over all space. */
    double logVolume(int columns) {
        double logSphere = Math.log(2) + columns / 2.0 * Math.log(Math.PI) - logGamma(columns / 2.0);
        return logSphere + logMoment(columns - 1);
    }

    /** Returns the standard deviation along one axis, in bandwidths. */
    double deviation(int columns) {
        return Math.sqrt(Math.exp(logMoment(columns + 1) - logMoment(columns - 1)) / columns);
    }

    /** Returns the log of the integral of the kernel times r^p, over r from 0. */
    private double logMoment(int p) {
        return switch (this) {
            case GAUSSIAN -> (p - 1) / 2.0 * Math.log(2) + logGamma((p + 1) / 2.0);
            case EXPONENTIAL -> logGamma(p + 1.0);
            case EPANECHNIKOV -> Math.log(2 / ((p + 1.0) * (p + 3)));
            case TOPHAT -> -Math.log(p + 1.0);
            case LINEAR -> -Math.log((p + 1.0) * (p + 2));
            case COSINE -> Math.log(cosineMoment(p));
        };
    }

    /** Integrates the series of sin((1 - r) pi / 2) term by term. */
    private static double cosineMoment(int p) {
        double sum = 0;
        double term = Math.PI / 2 / ((p + 1.0) * (p + 2));
        for (int j = 1; j <= 12; j++) {
            sum += term;
            term *= -Doubles.square(Math.PI / 2) / ((p + 2.0 * j + 1) * (p + 2 * j + 2));
        }
        return sum;
    }

    /** Takes a positive multiple of a half. */
    private static double logGamma(double x) {
        double log = x % 1 == 0 ? 0 : 0.5 * Math.log(Math.PI);
        for (double factor = x - 1; factor > 0; factor--) {
            log += Math.log(factor);
        }
        return log;
    }

    /** Draws a point from the kernel of bandwidth 1. */
    double[] draw(int columns, SplittableRandom random) {
        double[] normal = new double[columns];
        Arrays.setAll(normal, column -> random.nextGaussian());
        return this == GAUSSIAN ? normal : Doubles.scaled(drawRadius(columns, random), Doubles.normalised(normal));
    }

    private double drawRadius(int columns, SplittableRandom random) {
        if (this == EXPONENTIAL) {
            return DoubleStream.generate(random::nextExponential).limit(columns).sum();
        }
        while (true) {
            double radius = Math.pow(random.nextDouble(), 1.0 / columns);
            if (random.nextDouble() < height(radius * radius)) {
                return radius;
            }
        }
    }
}
