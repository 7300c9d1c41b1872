package io.latent.cli;

import io.latent.model.Algorithm;
import io.latent.model.Model;
import io.latent.model.Options;
import io.latent.model.Output;
import java.io.IOException;
import java.util.Optional;

/** How the command line serves the algorithms that fit on one kind of input, such as tables or ratings. */
interface InputKind {
    /** Returns whether this is the kind that serves an algorithm. */
    boolean serves(Algorithm<?, ?> algorithm);

    /** Declares the options of reading and preparing this input for a fit. */
    void declareFit(Syntax syntax, Algorithm<?, ?> algorithm);

    /** Declares the options of reading this input for a saved model. */
    void declareApply(Syntax syntax);

    /** Claims -o if it is given, reads the file that is the first argument, fits, and writes the result. */
    Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException;

    /** Claims -o, reads the file that is the second argument, and writes what the model gives for it. */
    Summary apply(Model model, Optional<Output> what, Call call) throws IOException;

    /** Claims -o, and writes draws from the model, or refuses a model that cannot draw. */
    Summary sample(Model model, int count, long seed, Call call) throws IOException;

    /**
     * A finished fit.
     *
     * @param data what it was fitted on, for the page that --report draws
     */
    record Fit(Model model, Object data, Summary summary) {}
}
