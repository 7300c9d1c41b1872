package io.latent.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.latent.data.Matrix;
import io.latent.data.SparseMatrix;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import io.latent.kernels.Tile;
import io.latent.model.Options;
import io.latent.neural.internal.Batch;
import io.latent.neural.internal.Cells;
import io.latent.neural.internal.Codec;
import io.latent.neural.internal.ColumnSurvey;
import io.latent.neural.internal.Descent;
import io.latent.neural.internal.Inference;
import io.latent.neural.internal.Learner;
import io.latent.neural.internal.Network;
import io.latent.neural.internal.Pass;
import io.latent.neural.internal.Reconstruction;
import io.latent.neural.internal.Stacking;
import io.latent.neural.internal.Weights;
import io.latent.parallel.Context;
import io.latent.parallel.internal.Team;
import io.latent.testing.Datasets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The step that a learner takes, against central differences of its loss along a random direction of each matrix. */
class GradientTest {
    private static final int ROWS = 11;
    private static final Options PLAIN =
            Autoencoder.defaults().optimiser(Optimiser.MOMENTUM).options();

    private final SplittableRandom random = new SplittableRandom(3);
    private final Matrix data = Matrix.of(Datasets.map(Datasets.uniform(ROWS, 19, 1), x -> x < 0.1 ? Double.NaN : x));

    private Cells cells(Loss loss) {
        return Cells.of(ColumnSurvey.of(data, Context.defaults()), loss, Units.AUTO, new ArrayList<>());
    }

    private static Batch batch() {
        return new Batch(ROWS, true, Team.of(1), new SplittableRandom(9)).fill(Sampling.all(ROWS), 0);
    }

    private void check(Learner learner) {
        check(learner, learner.weights(), () -> learner.learn(batch(), 0));
    }

    /** A first step of momentum at rate 1 is minus the mean gradient. */
    private void check(Learner learner, List<Weights> checked, DoubleSupplier loss) {
        Map<Weights, float[]> before = new HashMap<>();
        Map<Weights, float[]> after = new HashMap<>();
        learner.weights().forEach(weights -> before.put(weights, weights.cells().clone()));
        learner.learn(batch(), 1);
        learner.weights().forEach(weights -> after.put(weights, weights.cells().clone()));
        before.forEach((weights, cells) -> move(weights, cells, new double[cells.length], 0));
        for (Weights weights : checked) {
            float[] start = before.get(weights);
            double[] gradient = new double[start.length];
            Arrays.setAll(gradient, i -> ROWS * (start[i] - after.get(weights)[i]));
            double[] direction =
                    Doubles.normalised(random.doubles(start.length, -1, 1).toArray());
            Doubles.addScaled(2, Doubles.normalised(gradient), direction);
            move(weights, start, direction, 1e-3);
            double above = loss.getAsDouble();
            move(weights, start, direction, -1e-3);
            double below = loss.getAsDouble();
            move(weights, start, direction, 0);
            assertThat((above - below) / 2e-3)
                    .isPositive()
                    .isCloseTo(Doubles.dot(gradient, direction), withinPercentage(2));
        }
    }

    private static void move(Weights weights, float[] start, double[] direction, double distance) {
        for (int i = 0; i < start.length; i++) {
            weights.cells()[i] = (float) (start[i] + distance * direction[i]);
        }
        weights.repack();
    }

    @ParameterizedTest
    @EnumSource(Activation.class)
    void autoencoderWithEachActivationAndLoss(Activation activation) {
        for (Loss loss : List.of(Loss.SQUARED, Loss.CROSS_ENTROPY)) {
            Network encoder = Network.random(38, List.of(21, 5), activation, Activation.LINEAR, random);
            Codec codec = Stacking.around(cells(loss), encoder, loss == Loss.SQUARED, random);
            check(new Descent(new Reconstruction(codec, Reconstruction.Penalties.masking(0.2), data, ROWS), PLAIN));
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 0", "0, 30", "2, 10"})
    void penalties(double sparsity, double contraction) {
        Network encoder = Network.random(38, List.of(21, 5), Activation.TANH, Activation.SIGMOID, random);
        Codec codec = Stacking.around(cells(Loss.SQUARED), encoder, true, random);
        var penalties = new Reconstruction.Penalties(0.1, 0.1, sparsity, 0.1, contraction);
        check(new Descent(new Reconstruction(codec, penalties, data, ROWS), PLAIN));
    }

    @ParameterizedTest
    @EnumSource(names = {"SQUARED", "CROSS_ENTROPY"})
    void lowerBound(Loss loss) {
        Codec codec = Vae.of(21, 3).activation(Activation.TANH).start(cells(loss), 38, random);
        check(new Descent(new LowerBound(codec, Likelihood.of(codec.cells()), 2, data, ROWS), PLAIN));
    }

    @Test
    void observedEntries() {
        SparseMatrix rows =
                SparseMatrix.copyOf(Matrix.of(Datasets.map(Datasets.normal(ROWS, 30, 2), x -> x > 0 ? x : 0)));
        Learner learner = new ObservedReconstruction(rows, 9, 0.2, ROWS, random).learner(PLAIN);
        learner.weights()
                .forEach(weights -> move(
                        weights,
                        weights.cells(),
                        random.doubles(weights.cells().length, -1, 1).toArray(),
                        0.5));
        check(learner);
    }

    @Test
    void bothSidesOfAGan() {
        Matrix whole = Matrix.of(Datasets.normal(ROWS, 5, 1));
        Adversaries.Players players = new Adversaries.Players(
                Cells.uniform(5, 0, 1),
                Network.random(3, List.of(9, 5), Activation.TANH, Activation.LINEAR, random),
                Network.random(5, List.of(9, 1), Activation.TANH, Activation.LINEAR, random));
        Supplier<Learner> game =
                () -> new Descent(new Adversaries(players, whole, Sampling.all(ROWS), ROWS, 0, 1), PLAIN);
        players.critic().last().bias().cells()[0] = 1;
        Learner critic = game.get();
        check(critic, players.critic().weights(), () -> critic.learn(batch(), 0));
        check(game.get(), players.generator().weights(), () -> generatorLoss(players));
    }

    private static double generatorLoss(Adversaries.Players players) {
        Pass pass = new Pass(players.generator().then(players.critic()), Tile.zeros(ROWS, 3));
        Batch batch = batch();
        for (int slot = 0; slot < ROWS; slot++) {
            // The noise on the real row is drawn first.
            for (int column = 0; column < 5; column++) {
                batch.random(slot).nextLong();
            }
            Inference.fillNormal(pass.input(), slot, batch.random(slot));
        }
        pass.forward(0, ROWS);
        return IntStream.range(0, ROWS)
                .mapToDouble(slot -> Math.log1p(Math.exp(-pass.output().get(slot, 0))))
                .sum();
    }
}
