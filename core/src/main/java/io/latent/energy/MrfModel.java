package io.latent.energy;

import io.latent.data.internal.Memory;
import io.latent.model.FitReport;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The flip rate and coupling that an {@link Mrf} settled on, which clean any image with such noise. */
public final class MrfModel extends Model {
    private static final int BYTES_PER_PIXEL = 220;

    private final double flipRate;
    private final double coupling;

    MrfModel(Options options, FitReport report, double flipRate, double coupling) {
        super(options, report);
        this.flipRate = flipRate;
        this.coupling = coupling;
    }

    /** Throws unless the heap can hold the field of an image of this size. */
    public static void requireRoom(int width, int height) {
        Memory.require((double) width * height * BYTES_PER_PIXEL, "the field of " + width + " x " + height + " pixels");
    }

    public double flipRate() {
        return flipRate;
    }

    public double coupling() {
        return coupling;
    }

    public BinaryImage denoise(BinaryImage image) {
        return denoise(image, Context.defaults());
    }

    public BinaryImage denoise(BinaryImage image, Context context) {
        return likeliest(image, infer(image, flipRate, coupling, options(), context));
    }

    /** Returns each pixel's probability of being white, row after row. ICM gives only 0 and 1. */
    public double[] probabilities(BinaryImage image, Context context) {
        return infer(image, flipRate, coupling, options(), context).probabilities();
    }

    static PairwiseField.Beliefs infer(
            BinaryImage image, double flipRate, double coupling, Options options, Context context) {
        requireRoom(image.width(), image.height());
        double trust = Math.log((1 - flipRate) / flipRate) / 2;
        double[] fields = new double[image.pixels()];
        Arrays.setAll(fields, pixel -> image.isWhite(pixel) ? trust : -trust);
        PairwiseField field = PairwiseField.grid(fields, image.width(), coupling);
        int sweeps = options.get(Mrf.MAX_ITERATIONS);
        return switch (options.get(Mrf.INFERENCE)) {
            case PROPAGATION -> field.propagate(sweeps, options.get(Mrf.TOLERANCE), context);
            case GIBBS -> field.gibbs(sweeps, options.get(Options.SEED), context);
            case ICM -> field.conditionalModes(sweeps, context);
        };
    }

    static BinaryImage likeliest(BinaryImage shape, PairwiseField.Beliefs beliefs) {
        return BinaryImage.of(shape.width(), shape.height(), pixel -> beliefs.probabilities()[pixel] > 0.5);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("flip_rate", flipRate);
        figures.put("coupling", coupling);
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        state.put("flip-rate", flipRate).put("coupling", coupling);
    }

    static MrfModel read(Options options, ModelState state) {
        return new MrfModel(options, state.report(), state.number("flip-rate"), state.number("coupling"));
    }
}
