package io.latent.recommend;

import io.latent.data.Doubles;
import io.latent.data.SparseMatrix;
import io.latent.kernels.Tile;
import io.latent.linalg.Eigenpairs;
import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.parallel.Blocks;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Alternating least squares on the known ratings, with penalties that are learnt as in variational Bayes (Lim and Teh,
 * 2007). A factor's fixed penalty is the noise over its prior variance. Its penalty for each rating is the doubt that
 * remains in the other side's factor, averaged over all ratings. So factors that the data cannot support fade away.
 */
final class RatingsFit {
    private static final int BLOCK = 128;
    /** Iterations in which random factors find their directions, before they are judged. */
    private static final int GRACE = 3;

    private static final double FIRST_VARIANCE = 0.2;
    private static final double LEAST_NOISE = 1e-4;
    private static final double FADED = 1e-9;

    /** The users or the items. Means over the ratings are weighted by a row's count. */
    private final class Side {
        final SparseMatrix cells;
        final Tile factors;
        final Biases biases;
        double[] prior = new double[k];
        double[] squaresOverRatings = new double[k];
        double[] doubtOverRatings = new double[k];
        double[] doubtOverRows = new double[k];
        double biasDoubt;

        @Nullable
        Leanings leanings;

        Side(SparseMatrix cells, Tile factors, double variance) {
            this.cells = cells;
            this.factors = factors;
            biases = new Biases(cells.rows());
            options.find(Als.BIAS_PENALTY).ifPresent(penalty -> biases.penalty = penalty);
            Arrays.fill(prior, variance);
            Arrays.fill(squaresOverRatings, variance);
        }
    }

    private final Options options;
    private final Context context;
    private final int k;
    private final Optional<Double> fixedPenalty;
    private final Optional<Habits> habits;
    private final Side users;
    private final Side items;
    private final List<Double> errors = new ArrayList<>();
    private double noise = 0.7;

    RatingsFit(Feedback feedback, Optional<Habits> habits, int k, Options options, Context context) {
        this.options = options;
        this.context = context;
        this.k = k;
        this.habits = habits;
        fixedPenalty = options.find(Als.PENALTY);
        double variance = FIRST_VARIANCE / k;
        users = new Side(feedback.byUser, Factors.zeros(feedback.users.size(), k), 1);
        Tile start = Factors.random(feedback.items.size(), k, Math.sqrt(variance), options.random());
        items = new Side(feedback.byUser.transpose(context), start, variance);
        habits.ifPresent(found -> {
            users.leanings = new Leanings(found.ofUsers(users.cells, context), context);
            items.leanings = new Leanings(found.ofItems(items.cells), context);
        });
    }

    FitReport run(List<String> notes) {
        int most = options.get(Als.MAX_ITERATIONS);
        boolean settled = false;
        while (errors.size() < most && !settled) {
            context.progress("Alternating", errors.size(), most);
            update(users, items);
            double squaredError = update(items, users);
            errors.add(Math.sqrt(squaredError));
            learnNoise(squaredError);
            if (fixedPenalty.isEmpty()) {
                learnPriors();
            }
            settled = errors.size() > GRACE + 2 && Als.hasSettled(errors, options.get(Als.TOLERANCE));
        }
        // Users come last, so that each has what folding in would give.
        update(users, items);
        FitReport.Stop stop = settled ? FitReport.Stop.CONVERGED : FitReport.Stop.ITERATION_LIMIT;
        return new FitReport("relative error", errors, stop, notes);
    }

    RatingFactors result() {
        Leanings leanings = users.leanings;
        RatingFactors.Priors priors = leanings == null
                ? null
                : new RatingFactors.Priors(
                        new Expectations(habits.orElseThrow(), leanings.biasSlopes), leanings.slopes);
        return new RatingFactors(
                users.biases, items.biases, users.factors, items.factors, penalties(users, items), priors);
    }

    private Penalties penalties(Side own, Side other) {
        Penalties penalties = new Penalties(new float[k], new float[k], new float[k]);
        boolean doubting = fixedPenalty.isEmpty() && errors.size() >= GRACE;
        for (int f = 0; f < k; f++) {
            penalties.fixed()[f] = fixedPenalty.orElse(noise / own.prior[f]).floatValue();
            penalties.perRating()[f] = doubting ? (float) other.doubtOverRatings[f] : 0;
            penalties.squares()[f] = (float) other.squaresOverRatings[f];
        }
        return penalties;
    }

    /** Solves every row of one side, and returns the mean squared error. */
    private double update(Side own, Side other) {
        Penalties penalties = penalties(own, other);
        Sums[] blocks = new Sums[(own.cells.rows() + BLOCK - 1) / BLOCK];
        Blocks.of(own.cells.rows(), BLOCK).forEach(context, () -> new RowSolver(other.factors), (solver, from, to) -> {
            Sums sums = new Sums(k);
            for (int row = from; row < to; row++) {
                solver.load(own.factors, row);
                if (own.leanings != null && !errors.isEmpty()) {
                    solver.expect(own.leanings.factors, row);
                }
                own.biases.values[row] = penalties.improve(solver, own.cells, row, own.biases, other.biases);
                solver.store(own.factors, row);
                sums.add(solver, own.cells.start(row + 1) - own.cells.start(row));
            }
            blocks[from / BLOCK] = sums;
        });
        Sums total = new Sums(k);
        Arrays.stream(blocks).forEach(total::merge);
        own.squaresOverRatings = Doubles.scaled(1.0 / own.cells.entries(), total.squares);
        own.doubtOverRatings = Doubles.scaled(noise / own.cells.entries(), total.weightedDoubts);
        own.doubtOverRows = Doubles.scaled(noise / own.cells.rows(), total.doubts);
        own.biasDoubt = own.biases.learn(
                own.cells, noise, options.find(Als.BIAS_PENALTY).isPresent());
        return total.squaredError / own.cells.entries();
    }

    /** The noise is the error that is expected, which adds the doubt in every term to the error that is seen. */
    private void learnNoise(double squaredError) {
        double doubt = Doubles.dot(users.doubtOverRatings, items.squaresOverRatings)
                + Doubles.dot(users.squaresOverRatings, items.doubtOverRatings);
        noise = Math.min(1, Math.max(LEAST_NOISE, squaredError + users.biasDoubt + items.biasDoubt + doubt));
    }

    /**
     * Changes the basis, and no prediction, so that users' factors are uncorrelated with variance 1, and items' are
     * uncorrelated (Luttinen and Ilin, 2010). The items' variances are their prior.
     */
    private void learnPriors() {
        Eigenpairs spread = Eigenpairs.of(secondMoments(users));
        double[][] whiten = new double[k][];
        double[][] colour = new double[k][];
        for (int f = 0; f < k; f++) {
            double deviation = Math.sqrt(Math.max(FADED, spread.values()[f]));
            whiten[f] = Doubles.scaled(1 / deviation, spread.vectors()[f]);
            colour[f] = Doubles.scaled(deviation, spread.vectors()[f]);
        }
        Eigenpairs axes = Eigenpairs.of(times(colour, transposed(times(colour, secondMoments(items)))));
        changeBasis(users, times(axes.vectors(), whiten));
        double[][] itemBasis = times(axes.vectors(), colour);
        changeBasis(items, itemBasis);
        // The users' statistics are made afresh before they are next read.
        carryStatistics(items, itemBasis);
        Arrays.setAll(items.prior, f -> Math.max(FADED, axes.values()[f]));
    }

    /** Returns the moments about the prior's means, which it fits first. */
    private double[][] secondMoments(Side side) {
        Tile rest = side.factors;
        if (side.leanings != null) {
            side.leanings.learn(side.biases);
            rest = side.leanings.learn(side.factors, context);
        }
        double[][] moments = Factors.gram(rest, k, context);
        for (int f = 0; f < k; f++) {
            moments[f] = Doubles.scaled(1.0 / side.cells.rows(), moments[f]);
            moments[f][f] += side.doubtOverRows[f];
        }
        return moments;
    }

    private void changeBasis(Side side, double[][] matrix) {
        Factors.transform(side.factors, matrix, context);
        if (side.leanings != null) {
            side.leanings.changeBasis(matrix, context);
        }
    }

    private void carryStatistics(Side side, double[][] matrix) {
        double[] doubts = new double[k];
        double[] squares = new double[k];
        for (int f = 0; f < k; f++) {
            for (int old = 0; old < k; old++) {
                doubts[f] += Doubles.square(matrix[f][old]) * side.doubtOverRatings[old];
            }
        }
        for (int row = 0; row < side.cells.rows(); row++) {
            addSquares(
                    side.factors.data(),
                    side.factors.start(row),
                    side.cells.start(row + 1) - side.cells.start(row),
                    squares);
        }
        side.doubtOverRatings = doubts;
        side.squaresOverRatings = Doubles.scaled(1.0 / side.cells.entries(), squares);
    }

    private static void addSquares(float[] factors, int from, int weight, double[] sums) {
        for (int f = 0; f < sums.length; f++) {
            sums[f] += weight * factors[from + f] * factors[from + f];
        }
    }

    private static double[][] times(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b.length];
        for (int row = 0; row < a.length; row++) {
            for (int inner = 0; inner < b.length; inner++) {
                Doubles.addScaled(a[row][inner], b[inner], product[row]);
            }
        }
        return product;
    }

    private static double[][] transposed(double[][] square) {
        double[][] result = new double[square.length][square.length];
        for (int row = 0; row < square.length; row++) {
            for (int column = 0; column < square.length; column++) {
                result[column][row] = square[row][column];
            }
        }
        return result;
    }

    /** What a block of rows adds to its side's statistics. */
    private static final class Sums {
        final double[] squares;
        final double[] doubts;
        final double[] weightedDoubts;
        double squaredError;

        Sums(int k) {
            squares = new double[k];
            doubts = new double[k];
            weightedDoubts = new double[k];
        }

        void add(RowSolver solved, int count) {
            squaredError += solved.squaredError;
            addSquares(solved.solution, 0, count, squares);
            for (int f = 0; f < doubts.length; f++) {
                doubts[f] += solved.preconditioner[f];
                weightedDoubts[f] += count * solved.preconditioner[f];
            }
        }

        void merge(Sums other) {
            squaredError += other.squaredError;
            Doubles.addScaled(1, other.squares, squares);
            Doubles.addScaled(1, other.doubts, doubts);
            Doubles.addScaled(1, other.weightedDoubts, weightedDoubts);
        }
    }
}
