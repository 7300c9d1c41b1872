package io.latent.energy;

import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;

/**
 * Denoises a binary image with an Ising field (Besag, 1986): neighbours in the clean image tend to agree, and each pixel
 * was flipped with one probability, e. A pixel's field is then h = ln((1 - e) / e) / 2, towards the colour that it shows.
 *
 * <p>Both parameters are estimated from the image. Flips scale the correlation r(d) of pixels d apart by (1 - 2e)^2,
 * and a clean image's falls about linearly from 1, so 2 r(1) - r(2) is that factor. The coupling is half of what a
 * chain with the clean r(1) would have, since a pixel lies on two chains. A sweep of the {@link PairwiseField} is
 * linear in the pixels.
 */
public final class Mrf extends Estimator<BinaryImage, MrfModel, Mrf> {
    /** How the clean image is found. See {@link PairwiseField}. */
    public enum Inference {
        /** Each pixel's likelier colour, by belief propagation. */
        PROPAGATION,
        /** Each pixel's likelier colour, by Gibbs sampling. */
        GIBBS,
        /** Iterated conditional modes: the quickest, and the roughest. */
        ICM
    }

    static final Option<Inference> INFERENCE =
            Option.choice("inference", Inference.PROPAGATION, "How the clean image is found");
    static final Option<Double> FLIP_RATE = Option.of(
                    "flip-rate", OptionType.REAL, "Share of the pixels that noise flipped")
            .where(rate -> rate >= 1e-9 && rate < 0.5, "at least 1e-9 and below 0.5");
    static final Option<Double> COUPLING = Option.of(
                    "coupling", OptionType.REAL, "How strongly neighbours tend to agree")
            .where(coupling -> coupling >= 0 && coupling <= 30, "from 0 to 30");
    static final Option<Integer> MAX_ITERATIONS =
            Option.integer("max-iterations", 1, "Most sweeps over the pixels").byDefault(100);
    static final Option<Double> TOLERANCE = Option.nonNegative(
                    "tolerance", "Stop propagating when a sweep changes the mean belief by less")
            .byDefault(1e-5);

    public static final Algorithm<BinaryImage, MrfModel> ALGORITHM = new Algorithm<>(
            "mrf",
            BinaryImage.class,
            List.of(INFERENCE, FLIP_RATE, COUPLING, MAX_ITERATIONS, TOLERANCE),
            Mrf::new,
            MrfModel::read);

    private static final double LEAST_FLIP_RATE = 1e-6;
    private static final double MOST_FLIP_RATE = 0.45;
    // Past this, thin strokes are smoothed away.
    private static final double STRONGEST_COUPLING = 1;

    private Mrf(Options options) {
        super(options);
    }

    public static Mrf defaults() {
        return new Mrf(ALGORITHM.defaults());
    }

    public Mrf inference(Inference inference) {
        return with(INFERENCE, inference);
    }

    public Mrf flipRate(double rate) {
        return with(FLIP_RATE, rate);
    }

    public Mrf coupling(double coupling) {
        return with(COUPLING, coupling);
    }

    public Mrf maxIterations(int sweeps) {
        return with(MAX_ITERATIONS, sweeps);
    }

    public Mrf tolerance(double tolerance) {
        return with(TOLERANCE, tolerance);
    }

    /** Fits, with the clean image as the result: a row for each row of pixels, and 1 for white. */
    @Override
    public Fitted<MrfModel> fitted(BinaryImage image, Context context) {
        double near = correlation(image, 1);
        double fading = Math.max(0, 2 * near - correlation(image, 2));
        double flipRate = options()
                .find(FLIP_RATE)
                .orElse(Math.max(LEAST_FLIP_RATE, Math.min(MOST_FLIP_RATE, (1 - Math.sqrt(fading)) / 2)));
        double clean = Math.max(0, Math.min(1, near / Doubles.square(1 - 2 * flipRate)));
        double coupling =
                options().find(COUPLING).orElse(Math.min(STRONGEST_COUPLING, Math.log((1 + clean) / (1 - clean)) / 4));
        PairwiseField.Beliefs beliefs = MrfModel.infer(image, flipRate, coupling, options(), context);
        FitReport.Stop stop = beliefs.converged() ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT;
        FitReport report = new FitReport("mean change", beliefs.changes(), stop, List.of());
        return new Fitted<>(
                new MrfModel(options(), report, flipRate, coupling),
                () -> Table.of(MrfModel.likeliest(image, beliefs).toMatrix()));
    }

    /** Returns the mean product of the spins of pixels that lie a distance apart, across or down: 1 if there are none. */
    private static double correlation(BinaryImage image, int distance) {
        long pairs = 0;
        long differing = 0;
        for (int pixel = 0; pixel < image.pixels(); pixel++) {
            if (pixel % image.width() >= distance) {
                pairs++;
                differing += image.isWhite(pixel) == image.isWhite(pixel - distance) ? 0 : 1;
            }
            if (pixel / image.width() >= distance) {
                pairs++;
                differing += image.isWhite(pixel) == image.isWhite(pixel - distance * image.width()) ? 0 : 1;
            }
        }
        return 1 - 2.0 * differing / Math.max(1, pairs);
    }

    @Override
    protected Mrf copy(Options options) {
        return new Mrf(options);
    }
}
