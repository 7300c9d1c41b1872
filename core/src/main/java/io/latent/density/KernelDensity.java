package io.latent.density;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.Algorithm;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.MatrixEstimator;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Kernel density estimation (Rosenblatt, 1956; Parzen, 1962): the density is the mean of one small bump on each row.
 *
 * <p>A bandwidth that is given as a number serves for every column. A rule gives each column its own, in proportion to its
 * spread, and widens it for other kernels so that they smooth as much as the Gaussian. The model keeps the rows, and a
 * query costs at most rows x columns, and much less in a few dimensions.
 */
public final class KernelDensity extends MatrixEstimator<KernelDensityModel, KernelDensity> {
    /** How the bandwidth is chosen from the data. */
    public enum Rule {
        /** Best for normal data, and too smooth for most other. */
        SCOTT,
        /** Somewhat narrower, and not widened by outliers. */
        SILVERMAN,
        /** Leave-one-out cross-validation of the likelihood, which suits data with several peaks. */
        CV
    }

    private static final OptionType<Rule> RULES = OptionType.choice(Rule.class);

    static final Option<String> BANDWIDTH = Option.of(
                    "bandwidth",
                    new OptionType<String>(
                            "X",
                            "a number above 0, or " + RULES.expectation(),
                            KernelDensity::checked,
                            text -> text,
                            text -> true),
                    "Width of the kernel: a number, scott, silverman, or cv to cross-validate")
            .byDefault(OptionType.word(Rule.SILVERMAN));
    static final Option<Kernel> KERNEL = Option.choice("kernel", Kernel.GAUSSIAN, "Shape of the bump on each row");
    static final Option<Double> ERROR = Option.nonNegative(
                    "error", "Share of a density that may be lost by skipping far rows")
            .byDefault(1e-4);

    public static final Algorithm<Matrix, KernelDensityModel> ALGORITHM = new Algorithm<>(
            "kde", Matrix.class, List.of(BANDWIDTH, KERNEL, ERROR), KernelDensity::new, KernelDensityModel::read);

    private KernelDensity(Options options) {
        super(options);
    }

    /** Returns an estimator with one bandwidth for every column, in the data's own units. */
    public static KernelDensity of(double bandwidth) {
        return defaults().bandwidth(bandwidth);
    }

    public static KernelDensity of(Rule rule) {
        return defaults().bandwidth(rule);
    }

    /** Returns an estimator that takes its bandwidths from Silverman's rule. */
    public static KernelDensity defaults() {
        return new KernelDensity(ALGORITHM.defaults());
    }

    /** Sets one bandwidth for every column, in the data's own units. */
    public KernelDensity bandwidth(double width) {
        return copy(options().with(BANDWIDTH.name(), Double.toString(width)));
    }

    /** Gives each column its own bandwidth, by a rule. */
    public KernelDensity bandwidth(Rule rule) {
        return with(BANDWIDTH, OptionType.word(rule));
    }

    public KernelDensity kernel(Kernel kernel) {
        return with(KERNEL, kernel);
    }

    /** Sets the share of a density that may be lost by skipping far rows. With 0, none is skipped. */
    public KernelDensity error(double share) {
        return with(ERROR, share);
    }

    private static Optional<Rule> ruleNamed(String text) {
        return Arrays.stream(Rule.values())
                .filter(rule -> rule.name().equalsIgnoreCase(text))
                .findFirst();
    }

    private static String checked(String text) {
        if (ruleNamed(text).isEmpty() && !(Double.parseDouble(text) > 0 && Double.isFinite(Double.parseDouble(text)))) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }

    @Override
    protected Fitted<KernelDensityModel> train(Matrix data, Context context) {
        List<String> notes = new ArrayList<>();
        double[] bandwidths = bandwidths(data, notes, context);
        return Fitted.applying(
                new KernelDensityModel(options(), FitReport.solved(notes), data, bandwidths, context), data, context);
    }

    private double[] bandwidths(Matrix data, List<String> notes, Context context) {
        String text = options().get(BANDWIDTH);
        Optional<Rule> rule = ruleNamed(text);
        if (rule.isEmpty()) {
            return DoubleStream.generate(() -> Double.parseDouble(text))
                    .limit(data.columns())
                    .toArray();
        }
        Bandwidths rules = new Bandwidths(data, notes, context);
        double[] gaussian = switch (rule.get()) {
            case SCOTT -> rules.scott();
            case SILVERMAN -> rules.silverman();
            case CV -> rules.crossValidated(options().random(), context);
        };
        return Doubles.scaled(1 / options().get(KERNEL).deviation(data.columns()), gaussian);
    }

    @Override
    protected KernelDensity copy(Options options) {
        return new KernelDensity(options);
    }
}
