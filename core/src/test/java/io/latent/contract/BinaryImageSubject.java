package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.energy.BinaryImage;
import io.latent.energy.MrfModel;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.parallel.Context;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/** Binary images, which a model cleans. */
final class BinaryImageSubject implements Subject<BinaryImage> {
    private static BinaryImage squares(int width, int height) {
        SplittableRandom random = new SplittableRandom(1);
        return BinaryImage.of(
                width,
                height,
                pixel -> ((pixel / width / 12 + pixel % width / 12) % 2 == 0) ^ (random.nextDouble() < 0.1));
    }

    @Override
    public BinaryImage ordinary(Terms terms) {
        return ofSize(1, terms);
    }

    @Override
    public Map<String, BinaryImage> awkward(Terms terms) {
        SplittableRandom random = new SplittableRandom(2);
        return Map.of(
                "one pixel", BinaryImage.of(1, 1, pixel -> true),
                "one row", squares(50, 1),
                "one column", squares(1, 50),
                "all black", BinaryImage.of(9, 9, pixel -> false),
                "chequered", BinaryImage.of(9, 9, pixel -> pixel % 2 == 0),
                "pure noise", BinaryImage.of(20, 20, pixel -> random.nextBoolean()));
    }

    @Override
    public Object contents(BinaryImage image) {
        return Arrays.deepToString(image.toMatrix().toArray());
    }

    @Override
    public Map<String, double[][]> outputs(Model model, BinaryImage image, Context context) {
        MrfModel field = (MrfModel) model;
        return Map.of("clean", field.denoise(image, context).toMatrix().toArray(), "probabilities", new double[][] {
            field.probabilities(image, context)
        });
    }

    @Override
    public void checkResult(Fitted<?> fitted, BinaryImage image, Terms terms) {
        BinaryImage result = BinaryImage.of(fitted.result().toMatrix());
        assertThat(result.distance(((MrfModel) fitted.model()).denoise(image))).isZero();
    }

    /** Images come only one at a time, so the check is that one leaves no trace on the next. */
    @Override
    public void checkOneAtATime(Model model, BinaryImage image, Terms terms) {
        MrfModel field = (MrfModel) model;
        BinaryImage first = field.denoise(image);
        assertThat(field.denoise(squares(7, 30)).height()).isEqualTo(30);
        assertThat(field.denoise(image).distance(first)).isZero();
    }

    /** A binary image has no scale, and its origin is which colour is called white. */
    @Override
    public void checkScales(Estimator<BinaryImage, ?, ?> estimator, Terms terms) {
        BinaryImage image = ordinary(terms);
        BinaryImage negative = BinaryImage.of(image.width(), image.height(), pixel -> !image.isWhite(pixel));
        BinaryImage clean = ((MrfModel) estimator.fit(image)).denoise(image);
        assertThat(((MrfModel) estimator.fit(negative)).denoise(negative).distance(clean))
                .isEqualTo(image.pixels());
    }

    @Override
    public BinaryImage ofSize(int multiple, Terms terms) {
        return squares(70, 50 * multiple);
    }
}
