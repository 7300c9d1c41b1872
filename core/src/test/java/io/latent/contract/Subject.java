package io.latent.contract;

import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.Option;
import io.latent.parallel.Context;
import java.util.Map;

/**
 * What the contract test needs to know of one kind of input. The subject for a type such as Matrix is the class
 * MatrixSubject in this package.
 */
interface Subject<I> {
    /** Returns everyday data, large enough to be cut into several blocks. Each call gives an equal copy. */
    I ordinary(Terms terms);

    /** Returns data on which an option has an effect, where some options are for one form of the input alone. */
    default I showing(Option<?> option, I ordinary) {
        return ordinary;
    }

    /** Returns degenerate inputs by name, each of which must give a sound model or a clear error. */
    Map<String, I> awkward(Terms terms);

    /** Returns something that equals that of another input just when the two have the same contents. */
    Object contents(I data);

    /** Returns everything that the model gives for the data, as rows of numbers by the name of the output. */
    Map<String, double[][]> outputs(Model model, I data, Context context);

    /** Checks that the fit's own result is what the model gives for the same data. */
    void checkResult(Fitted<?> fitted, I data, Terms terms);

    /** Checks that one row, sequence or user alone gives what it gives in a batch. */
    void checkOneAtATime(Model model, I data, Terms terms);

    /** Checks that the defaults serve data on very different scales, and far from zero. */
    void checkScales(Estimator<I, ?, ?> estimator, Terms terms);

    /** Returns ordinary data of about the given multiple of a base size, for measuring how memory grows. */
    I ofSize(int multiple, Terms terms);
}
