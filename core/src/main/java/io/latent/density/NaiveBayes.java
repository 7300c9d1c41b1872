package io.latent.density;

import io.latent.data.InvalidInputException;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.internal.Words;
import io.latent.density.internal.Ridge;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gaussian naive Bayes: a classifier that takes the columns to be independent and normal within each class, so that
 * P(class | row) is in proportion to P(class) times the product of N(cell; mean, variance). It is a diagonal mixture
 * whose components are the classes, weighted by their shares of the rows, and costs one pass (Duda and Hart, 1973).
 *
 * <p>Correlated columns make it count the same evidence twice. PCA before it, in a {@link io.latent.prepare.Pipeline},
 * takes out the correlation that the classes share. A row with no class is left out of the fit, and still gets a
 * prediction.
 */
public final class NaiveBayes extends Estimator<Labelled, NaiveBayesModel, NaiveBayes> {
    static final Option<Double> RIDGE = Option.positive(
                    "ridge", "Share of each column's variance that is added to each class's")
            .byDefault(Ridge.USUAL);

    public static final Algorithm<Labelled, NaiveBayesModel> ALGORITHM =
            new Algorithm<>("naive-bayes", Labelled.class, List.of(RIDGE), NaiveBayes::new, NaiveBayesModel::read);

    private NaiveBayes(Options options) {
        super(options);
    }

    public static NaiveBayes defaults() {
        return new NaiveBayes(ALGORITHM.defaults());
    }

    public NaiveBayes ridge(double share) {
        return with(RIDGE, share);
    }

    @Override
    public Fitted<NaiveBayesModel> fitted(Labelled data, Context context) {
        int[] codes = data.classes().codes();
        int[] known =
                IntStream.range(0, codes.length).filter(row -> codes[row] >= 0).toArray();
        if (known.length == 0 || data.rows().columns() == 0) {
            throw new InvalidInputException("the data has no " + (known.length == 0 ? "row with a class" : "columns"));
        }
        data.rows().requireFinite(context);
        Matrix rows = known.length == codes.length ? data.rows() : data.rows().select(known);
        int[] labels = Arrays.stream(known).map(row -> codes[row]).toArray();
        GaussianMixtureModel mixture = mixture(rows, labels, data.classes().names(), context);
        int[] predicted = mixture.predict(rows, context);
        long right = IntStream.range(0, labels.length)
                .filter(row -> predicted[row] == labels[row])
                .count();
        List<String> notes = known.length == codes.length
                ? List.of()
                : List.of("Did not learn from " + Words.count(codes.length - known.length, "row") + " with no class.");
        NaiveBayesModel model = new NaiveBayesModel(
                options(), FitReport.solved(notes), data.classes().names(), mixture, (double) right / labels.length);
        return known.length == codes.length
                ? new Fitted<>(model, () -> model.labelTable(predicted))
                : Fitted.applying(model, data.rows(), context);
    }

    private GaussianMixtureModel mixture(Matrix rows, int[] labels, List<String> names, Context context) {
        double[] counts = new double[names.size()];
        // Any row of a class is near enough to its mean for the sums to keep their digits.
        int[] members = new int[counts.length];
        for (int row = 0; row < labels.length; row++) {
            counts[labels[row]]++;
            members[labels[row]] = row;
        }
        for (int c = 0; c < counts.length; c++) {
            if (counts[c] == 0) {
                throw InvalidInputException.of("class '%s' has no rows", names.get(c));
            }
        }
        double[] ones = new double[labels.length];
        Arrays.fill(ones, 1);
        double[] ridge = Ridge.of(rows, ones, options().get(RIDGE));
        Gaussians classes = GaussianSums.ofLabels(
                Covariance.DIAGONAL, rows, ones, labels, rows.select(members).toArray(), ridge, context);
        return GaussianMixtureModel.of(counts, classes, rows);
    }

    @Override
    protected NaiveBayes copy(Options options) {
        return new NaiveBayes(options);
    }
}
