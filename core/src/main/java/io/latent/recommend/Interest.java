package io.latent.recommend;

import static io.latent.kernels.FactorKernels.FACTORS;

import io.latent.kernels.FactorKernels;
import io.latent.kernels.Tile;
import io.latent.model.ModelState;
import io.latent.model.internal.Lazy;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Item factors that tell what a user will choose. Every user is folded in from their history when they are served.
 *
 * <p>A search meets the items in falling order of length, and stops once the Cauchy-Schwarz inequality shows that none of
 * the rest can make the list (Teflioudi, Gemulla and Mykytiuk, 2015). It is exact.
 */
final class Interest {
    private static final int RUN = 128;
    private static final float ROUNDING = 1.001f;
    /** An item's similarities are halved if this many users like it, since so few can agree by chance. */
    private static final float FEW_USERS = 5;

    /** The items in falling order of length, with bounds on each run and all that follow it. */
    private record Shelf(int[] order, Tile factors, float[] shares, float[] longest, float[] mostPopular) {}

    private final Feedback feedback;
    private final Confidence confidence;
    private final Tile items;
    private final double[] gram;
    private final float popularityWeight;
    private final Lazy<Shelf> shelf = Lazy.of(this::shelve);

    /** Takes item factors whose Gram matrix is the given diagonal. */
    Interest(Feedback feedback, Confidence confidence, Tile items, double[] gram, float popularityWeight) {
        this.feedback = feedback;
        this.confidence = confidence;
        this.items = items;
        this.gram = gram;
        this.popularityWeight = popularityWeight;
    }

    int k() {
        return gram.length;
    }

    Tile items() {
        return items;
    }

    float popularityWeight() {
        return popularityWeight;
    }

    Confidence confidence() {
        return confidence;
    }

    float[] foldIn(History history) {
        RowSolver solver = confidence.solver(items, gram);
        confidence.solve(solver, history.cells(), history.row(), RowSolver.THOROUGH);
        return solver.solution;
    }

    IntToDoubleFunction predictor(History history) {
        float[] user = foldIn(history);
        float[] shares = feedback.popularity();
        return item -> item < 0 ? 0 : Factors.dot(user, items, item) + popularityWeight * shares[item];
    }

    Appeal appeal(History history) {
        float[] user = foldIn(history);
        return new Appeal() {
            @Override
            public float of(int item) {
                return Factors.dot(user, items, item);
            }

            @Override
            public void offerTo(Picker picker) {
                search(user, 0, item -> 1, picker);
            }
        };
    }

    /** Offers items by interest alone. */
    void offer(History history, Picker picker) {
        search(foldIn(history), popularityWeight, item -> 1, picker);
    }

    /** Offers items by interest, times the liking of their predicted rating. */
    void offer(History history, IntToDoubleFunction predictor, Picker picker) {
        search(
                foldIn(history),
                popularityWeight,
                item -> feedback.scale.liking((float) predictor.applyAsDouble(item)),
                picker);
    }

    private void search(float[] user, float weight, IntToDoubleFunction discounts, Picker picker) {
        Shelf sorted = shelf.get();
        float length =
                ROUNDING * (float) Math.sqrt(Tile.of(user, 1, user.length).squaredNorm(0));
        int[] offsets = new int[RUN];
        float[] dots = new float[RUN];
        float[] lanes = FactorKernels.newLanes();
        for (int from = 0; from < items.rows(); from += RUN) {
            if (!picker.wants(length * sorted.longest[from / RUN] + weight * sorted.mostPopular[from / RUN])) {
                return;
            }
            int count = Math.min(RUN, items.rows() - from);
            for (int place = 0; place < count; place++) {
                offsets[place] = (from + place) * user.length;
            }
            FACTORS.dots(user, sorted.factors.data(), offsets, count, lanes, dots);
            for (int place = 0; place < count; place++) {
                float score = dots[place] + weight * sorted.shares[from + place];
                if (picker.wants(score)) {
                    int item = sorted.order[from + place];
                    picker.offer(item, score > 0 ? score * (float) discounts.applyAsDouble(item) : score);
                }
            }
        }
    }

    private Shelf shelve() {
        int count = items.rows();
        long[] keys = new long[count];
        Arrays.setAll(keys, item -> (long) -Float.floatToIntBits(items.squaredNorm(item)) << 32 | item);
        Arrays.sort(keys);
        int runs = (count + RUN - 1) / RUN;
        Shelf sorted = new Shelf(
                new int[count], Factors.zeros(count, k()), new float[count], new float[runs], new float[runs]);
        float mostPopular = 0;
        for (int place = count - 1; place >= 0; place--) {
            int item = (int) keys[place];
            sorted.order[place] = item;
            System.arraycopy(items.data(), items.start(item), sorted.factors.data(), sorted.factors.start(place), k());
            sorted.shares[place] = feedback.popularity()[item];
            mostPopular = Math.max(mostPopular, sorted.shares[place]);
            if (place % RUN == 0) {
                sorted.longest[place / RUN] = (float) Math.sqrt(items.squaredNorm(item));
                sorted.mostPopular[place / RUN] = mostPopular;
            }
        }
        return sorted;
    }

    /** Returns the cosines of the factors, shrunk for items that few users like. */
    float[] likeness(int item) {
        float[] factors = Factors.row(items, item);
        double square = items.squaredNorm(item);
        float[] likeness = new float[items.rows()];
        for (int other = 0; other < likeness.length; other++) {
            double lengths = Math.sqrt(square * items.squaredNorm(other));
            float likes = feedback.popularity()[other] * feedback.population.users();
            likeness[other] = lengths > 0
                    ? (float) (Factors.dot(factors, items, other) / lengths) * likes / (likes + FEW_USERS)
                    : 0;
        }
        return likeness;
    }

    void write(ModelState state) {
        state.put("interest-factors", Factors.export(items, k()))
                .put("interest-gram", gram)
                .put("interest-terms", confidence.alpha(), confidence.penalty(), popularityWeight);
    }

    static Interest read(ModelState state, Feedback feedback) {
        double[] gram = state.doubles("interest-gram", ModelState.ANY);
        double[] terms = state.doubles("interest-terms", 3);
        Tile items = Factors.read(state, "interest-factors", feedback.items.size(), gram.length);
        return new Interest(
                feedback, new Confidence(feedback.scale, terms[0], terms[1]), items, gram, (float) terms[2]);
    }
}
