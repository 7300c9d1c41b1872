package io.latent.data.internal;

import io.latent.parallel.Context;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Data that lies in one or more parts, which may be on other machines. An algorithm never holds a part: it sends a step
 * to each, and gets back the merged results.
 *
 * <p>A step and all that it captures may be serialised, and so may its result. It may run more than once, as when a
 * machine is lost, so it must leave its part unchanged and give the same result each time.
 *
 * @param <P> what a part holds
 */
public interface Parts<P> {
    /** Work on one part. The context is that of the machine where the part lies. */
    @FunctionalInterface
    interface Step<P, R> extends Serializable {
        R on(P part, Context context);
    }

    /** Adds the result of later parts to that of earlier ones. */
    @FunctionalInterface
    interface Merge<R> extends Serializable {
        void into(R total, R next);
    }

    /** Returns one part, in memory. Steps run on it directly, and nothing is ever merged. */
    static <P> Parts<P> of(P whole) {
        return new Whole<>(whole);
    }

    /** Runs a step on each part, and merges the results in an order that depends on the parts alone. */
    <R> R reduce(Step<P, R> step, Merge<R> merge, Context context);

    /** Returns a view of each part through a step, which may run once or in every later pass. */
    <Q> Parts<Q> map(Step<P, Q> step, Context context);

    /** Returns the only part, if it is in this machine's memory. */
    Optional<P> whole();

    /** Returns a step's result for each part, in order. */
    default <R> List<R> collect(Step<P, R> step, Context context) {
        return reduce((part, local) -> new ArrayList<>(List.of(step.on(part, local))), List::addAll, context);
    }

    /** Returns the sum over the parts of an array of numbers. */
    default double[] sum(Step<P, double[]> step, Context context) {
        return reduce(step, (total, next) -> Doubles.addScaled(1, next, total), context);
    }

    /** Returns the sum over the parts of a table of numbers. */
    default double[][] sumRows(Step<P, double[][]> step, Context context) {
        return reduce(step, Doubles::addRows, context);
    }
}
