package io.latent.bench;

import io.latent.catalogue.Catalogue;
import io.latent.data.Matrix;
import io.latent.data.internal.Sampling;
import io.latent.io.TableReader;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.MatrixModel;
import io.latent.model.Predictor;
import io.latent.model.Probabilistic;
import io.latent.model.Reconstructor;
import io.latent.model.Scorer;
import io.latent.model.Transformer;
import io.latent.parallel.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Times any algorithm that fits on a matrix: the fit with its result, a batch, and one row. */
public final class MatrixTiming {
    private static final int SINGLE_ROWS = 200;

    private MatrixTiming() {}

    /** Takes the words of a command: the algorithm, the file, and options with their values. */
    public static void main(String[] words) throws IOException {
        Algorithm<Matrix, ?> algorithm =
                Catalogue.find(words[0]).orElseThrow().algorithm().on(Matrix.class);
        Estimator<Matrix, ?, ?> estimator =
                algorithm.estimator(Timing.options(algorithm, List.of(words).subList(2, words.length)));
        Matrix data = TableReader.defaults().read(Path.of(words[1])).toMatrix();
        Context context = Context.defaults();
        Map<String, Double> seconds = new LinkedHashMap<>();
        AtomicReference<MatrixModel> last = new AtomicReference<>();
        seconds.put("fit", Timing.seconds(() -> {
            Fitted<?> fitted = estimator.fitted(data, context);
            last.set((MatrixModel) fitted.model());
            return fitted.result();
        }));
        MatrixModel model = Objects.requireNonNull(last.get());
        seconds.put("batch", Timing.seconds(() -> model.apply(data, model.defaultOutput(), context)));
        double[][] rows = data.select(Sampling.evenly(data.rows(), SINGLE_ROWS)).toArray();
        seconds.put("one row", Timing.secondsEach(rows.length, row -> applyOne(model, rows[row])));
        Timing.addStorage(model, seconds);
        Timing.print(seconds);
    }

    private static Object applyOne(MatrixModel model, double[] row) {
        return switch (model.defaultOutput()) {
            case PREDICT -> ((Predictor) model).predict(row);
            case PROBABILITIES -> ((Probabilistic) model).probabilities(row);
            case TRANSFORM -> ((Transformer) model).transform(row);
            case RECONSTRUCT -> ((Reconstructor) model).reconstruct(row);
            case SCORE -> ((Scorer) model).score(row);
        };
    }
}
