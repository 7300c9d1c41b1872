package io.latent.cli;

import io.latent.catalogue.Catalogue;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Options;
import io.latent.prepare.Pipeline;
import io.latent.prepare.Preparation;
import java.util.Arrays;

/** The steps that --reduce puts before a model, written as in {@code pca:k=50:whiten=true,ica:k=5}. */
final class Reductions {
    static final String FLAG = "--reduce";

    private Reductions() {}

    static void declare(Syntax syntax) {
        syntax.text(FLAG, "STEPS", "Reduce the rows first, as in pca:k=10 or svd:k=100,ica:k=5");
    }

    /** Returns a pipeline of the call's preparation and reductions. A step takes the call's seed, unless it has its own. */
    static Pipeline pipeline(Arguments arguments) {
        Pipeline pipeline = Pipeline.of(Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults())));
        for (String step :
                arguments.text(FLAG).map(text -> text.split(",(?=[a-z])", -1)).orElse(new String[0])) {
            pipeline = pipeline.then(
                    estimator(step.split(":", -1), arguments.find(Options.SEED).orElseThrow()));
        }
        return pipeline;
    }

    private static Estimator<Matrix, ?, ?> estimator(String[] parts, long seed) {
        Algorithm<Matrix, ?> algorithm = Catalogue.find(parts[0])
                .orElseThrow(() -> InvalidInputException.of(
                        "%s: there is no algorithm '%s'. Write steps as in pca:k=10", FLAG, parts[0]))
                .algorithm()
                .on(Matrix.class);
        Options options = algorithm.defaults().with(Options.SEED, seed);
        for (String setting : Arrays.asList(parts).subList(1, parts.length)) {
            String[] pair = setting.split("=", 2);
            options = options.with(pair[0], pair.length == 1 ? "true" : pair[1]);
        }
        return algorithm.estimator(options);
    }
}
