package io.latent.neural;

import io.latent.data.DenseMatrix;
import io.latent.data.FloatMatrix;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Memory;
import io.latent.kernels.Tile;
import io.latent.model.FitReport;
import io.latent.model.GapTolerant;
import io.latent.model.Invertible;
import io.latent.model.MatrixModel;
import io.latent.model.ModelState;
import io.latent.model.Options;
import io.latent.model.Output;
import io.latent.model.Sampler;
import io.latent.model.Scorer;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Pass;
import io.latent.neural.internal.Training;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Blocks;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * A fitted {@link Vae}. It transforms and reconstructs through the mean of a row's code. A row's score is the
 * importance-weighted bound on its log-likelihood (Burda, Grosse and Salakhutdinov, 2016): low for an anomaly. A Gaussian
 * likelihood is a density in the data's own units.
 *
 * <p>A score decodes {@link Vae#samples} codes for each row, so it costs about that many reconstructions.
 */
public final class VaeModel extends MatrixModel implements Invertible, Scorer, Sampler, GapTolerant {
    private final Codec codec;
    private final Likelihood likelihood;

    VaeModel(Options options, FitReport report, Codec codec, Likelihood likelihood) {
        super(options, report);
        this.codec = codec;
        this.likelihood = likelihood;
    }

    /** Returns the number of units in the code. */
    public int k() {
        return codec.codeWidth();
    }

    @Override
    public int columns() {
        return codec.cells().columns();
    }

    @Override
    public Matrix transform(Matrix data, Context context) {
        return codec.encode(data, context);
    }

    @Override
    public Matrix inverseTransform(Matrix codes, Context context) {
        return codec.decode(codes, context);
    }

    /** Returns ln mean(p(x, z) / q(z | x)) over the drawn codes. With one sample, its expectation is the ELBO. */
    @Override
    public double[] score(Matrix data, Context context) {
        return bounds(data, context, weights -> {
            double largest = weights[Doubles.argMax(weights)];
            double sum = Arrays.stream(weights)
                    .map(weight -> Math.exp(weight - largest))
                    .sum();
            return largest + Math.log(sum / weights.length);
        });
    }

    /** Returns each row's evidence lower bound: the mean of ln(p(x, z) / q(z | x)) over the codes that a score draws. */
    public double[] elbo(Matrix data, Context context) {
        return bounds(data, context, weights -> Doubles.sum(weights) / weights.length);
    }

    private double[] bounds(Matrix data, Context context, ToDoubleFunction<double[]> summary) {
        int samples = options().get(Vae.SAMPLES);
        Memory.require(12.0 * samples * columns() * context.threads(), "a score of " + samples + " samples");
        FloatMatrix posteriors = Inference.outputs(codec.cells(), codec.encoder(), 2 * k(), data, context);
        double[] bounds = new double[data.rows()];
        Blocks.of(data.rows(), 16).forEach(context, () -> new Draws(samples), (draws, from, to) -> {
            for (int row = from; row < to; row++) {
                bounds[row] = summary.applyAsDouble(draws.logWeights(data, row, posteriors.tile(row, row + 1)))
                        + codec.cells().logTails(data, row);
            }
        });
        return bounds;
    }

    /** Draws from the model. Bernoulli cells come as their probabilities, and Gaussian cells with their noise. */
    @Override
    public Matrix sample(int count, long seed, Context context) {
        Inference.requireCount(count);
        Cells cells = codec.cells();
        DenseMatrix rows = Inference.generate(cells, codec.decoder(), count, Inference.noise(seed), context);
        SplittableRandom random = new SplittableRandom(seed).split();
        for (int row = 0; !cells.isBounded() && row < count; row++) {
            for (int column = 0; column < columns(); column++) {
                double noise = cells.unit(column) * likelihood.deviation(column) * random.nextGaussian();
                rows.set(row, column, rows.get(row, column) + noise);
            }
        }
        return rows;
    }

    @Override
    public Output defaultOutput() {
        return Output.TRANSFORM;
    }

    @Override
    protected String resultName(Output output) {
        return output == Output.TRANSFORM ? "code" : super.resultName(output);
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("likelihood", codec.cells().isBounded() ? "bernoulli" : "gaussian");
        figures.put("training_loss", Training.lastLoss(report()));
        return figures;
    }

    @Override
    protected void write(ModelState state) {
        codec.write(state);
        likelihood.write(state);
    }

    static VaeModel read(Options options, ModelState state) {
        Codec codec = Codec.read(state, 2);
        return new VaeModel(options, state.report(), codec, Likelihood.read(state, codec.cells()));
    }

    /** One thread's room for a row's codes. Rows are seeded by their cells, so that one alone scores as in a batch. */
    private final class Draws {
        private final Pass decoding;
        private final Tile targets;
        private final Tile deltas;

        Draws(int samples) {
            decoding = new Pass(codec.decoder(), Tile.zeros(samples, k()));
            targets = Tile.zeros(samples, columns());
            deltas = Tile.zeros(samples, columns());
        }

        double[] logWeights(Matrix data, int row, Tile posterior) {
            double[] cells = data.row(row);
            double[] weights = drawCodes(posterior, new SplittableRandom(Arrays.hashCode(cells)));
            double jacobian = 0;
            for (int column = 0; column < cells.length; column++) {
                jacobian += Double.isNaN(cells[column]) ? 0 : codec.cells().logJacobian(column);
            }
            decoding.forward(0, weights.length);
            for (int draw = 0; draw < weights.length; draw++) {
                codec.cells().load(data, row, targets, draw);
                weights[draw] += jacobian - likelihood.loss(decoding.output(), targets, deltas, draw);
            }
            return weights;
        }

        /** Returns ln(p(z) / q(z | x)) of each. */
        private double[] drawCodes(Tile posterior, SplittableRandom random) {
            double[] ratios = new double[targets.rows()];
            for (int unit = 0; unit < k(); unit++) {
                double logVariance = LowerBound.logVariance(posterior, 0, unit);
                double deviation = Math.exp(0.5 * logVariance);
                for (int draw = 0; draw < ratios.length; draw++) {
                    double noise = random.nextGaussian();
                    double code = posterior.get(0, unit) + deviation * noise;
                    decoding.input().set(draw, unit, (float) code);
                    ratios[draw] += 0.5 * (logVariance + noise * noise - code * code);
                }
            }
            return ratios;
        }
    }
}
