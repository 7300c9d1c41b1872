package io.latent.density;

import io.latent.data.InvalidInputException;
import io.latent.data.internal.SlicedMatrix;
import io.latent.data.internal.Words;
import io.latent.density.internal.Ridge;
import io.latent.model.Em;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** One fit of {@link GaussianMixture}: settles k, and keeps the best of the restarts. */
final class MixtureFit {
    // Under this many products an iteration, restarts cost no time that matters.
    private static final double SMALL_WORK = 3e6;
    private static final int SMALL_RESTARTS = 3;
    private static final int PATIENCE = 3;

    private final Options options;
    private final SlicedMatrix data;
    private final Context context;
    private final Covariance shape;
    private final double totalWeight;

    private final double[] ridge;
    private final List<String> notes = new ArrayList<>();
    private final List<GaussianMixtureModel.Trial> trials = new ArrayList<>();
    private final MixtureStarts starts;

    MixtureFit(Options options, SlicedMatrix rows, Context context) {
        this.options = options;
        totalWeight = rows.totalWeight();
        double toMeanOfOne = rows.rows() / totalWeight;
        data = toMeanOfOne == 1 ? rows : rows.map((slice, local) -> slice.weighted(toMeanOfOne), context);
        this.context = context;
        shape = options.get(GaussianMixture.COVARIANCE);
        int k = options.find(GaussianMixture.K).orElse(1);
        if (k > data.rows()) {
            throw InvalidInputException.of("k is %d, and the data has only %s", k, Words.count(data.rows(), "row"));
        }
        shape.requireMemory(k, data.columns());
        ridge = Ridge.of(data, options.get(GaussianMixture.RIDGE), context);
        options.find(GaussianMixture.ADDED_VARIANCE).ifPresent(variance -> Arrays.fill(ridge, variance));
        starts = new MixtureStarts(data, shape, ridge, context);
    }

    GaussianMixtureModel run() {
        Optional<Integer> asked = options.find(GaussianMixture.K);
        Em.Result<Mixture, ?> best = asked.isPresent() ? bestOfRestarts(asked.get()) : chooseK();
        Mixture mixture = best.parameters();
        if (mixture.k() < asked.orElse(0)) {
            notes.add("The data has too few distinct rows for " + asked.orElseThrow() + " components, so the model has "
                    + mixture.k() + ".");
        }
        if (isStarved(mixture)) {
            notes.add(
                    "A component has too few rows to fix its covariance, so its density owes much to the ridge: try a smaller k or a simpler covariance.");
        }
        return new GaussianMixtureModel(options, best.report(notes), mixture, trial(best), trials);
    }

    private Em.Result<Mixture, ?> chooseK() {
        int most = Math.min(options.get(GaussianMixture.MAX_K), data.rows());
        Em.Result<Mixture, ?> best = bestOfRestarts(1);
        trials.add(trial(best));
        for (int k = 2; k <= Math.min(most, best.parameters().k() + PATIENCE); k++) {
            Em.Result<Mixture, ?> result = bestOfRestarts(k);
            if (result.parameters().k() < k) {
                break;
            }
            trials.add(trial(result));
            best = isBetter(result, best) ? result : best;
        }
        int chosen = best.parameters().k();
        notes.add("Chose k = " + chosen + " by " + options.get(GaussianMixture.CRITERION) + ", of 1 to " + trials.size()
                + (chosen == options.get(GaussianMixture.MAX_K) ? ": raise max-k to try more." : "."));
        return best;
    }

    /** Goes by the criterion, but a fit with a starved component has a likelihood that only the ridge bounds. */
    private boolean isBetter(Em.Result<Mixture, ?> result, Em.Result<Mixture, ?> best) {
        boolean starved = isStarved(result.parameters());
        if (starved != isStarved(best.parameters()) || starved) {
            return !starved;
        }
        GaussianMixture.Criterion criterion = options.get(GaussianMixture.CRITERION);
        return trial(result).value(criterion) < trial(best).value(criterion);
    }

    private boolean isStarved(Mixture mixture) {
        double needed = switch (shape) {
            case FULL -> data.columns() + 0.5;
            case DIAGONAL, SPHERICAL -> 1.5;
            case TIED -> 0;
        };
        return Arrays.stream(mixture.weights())
                .anyMatch(weight -> weight * Math.max(totalWeight, data.rows()) < needed);
    }

    private GaussianMixtureModel.Trial trial(Em.Result<Mixture, ?> result) {
        return GaussianMixtureModel.Trial.of(result.parameters(), result.lastObjective(), totalWeight);
    }

    private Em.Result<Mixture, ?> bestOfRestarts(int k) {
        // Each k draws from a generator of its own, so that a chosen fit equals one that was asked for.
        SplittableRandom random = options.random();
        boolean small = (double) data.rows() * k * (shape.cells(data.columns()) + 64) < SMALL_WORK;
        int restarts = k == 1 ? 1 : options.find(GaussianMixture.RESTARTS).orElse(small ? SMALL_RESTARTS : 1);
        Em em = new Em(
                "log-likelihood", options.get(GaussianMixture.MAX_ITERATIONS), options.get(GaussianMixture.TOLERANCE));
        MixtureSteps steps = new MixtureSteps(data, ridge);
        Em.Result<Mixture, ?> best = em.run(steps, starts.draw(k, 0, random), context);
        for (int restart = 1; restart < restarts; restart++) {
            Em.Result<Mixture, ?> other = em.run(steps, starts.draw(k, restart, random), context);
            boolean starved = isStarved(other.parameters());
            // A gain within the tolerance is the same optimum again.
            boolean likelier = other.lastObjective() > best.lastObjective() + em.tolerance();
            best = (starved == isStarved(best.parameters()) ? likelier : !starved) ? other : best;
        }
        return best;
    }
}
