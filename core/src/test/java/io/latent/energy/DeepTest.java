package io.latent.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.latent.catalogue.Models;
import io.latent.data.Labelled;
import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.testing.Datasets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Belief networks and the classifier. */
class DeepTest {
    private static final Datasets.Blobs DIGITS = Datasets.digits();

    @Test
    void fineTuningImprovesOnTheUnrolledStackAndSurvivesSaving() throws IOException {
        Matrix rows = DIGITS.matrix();
        Dbn stack = Dbn.of(48, 16).epochs(15);
        DbnModel tuned = stack.fineTune(15).fit(rows);
        assertThat(Doubles.sum(tuned.score(rows)))
                .isLessThan(0.7 * Doubles.sum(stack.fit(rows).score(rows)));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        tuned.save(file);
        assertThat(Models.load(new ByteArrayInputStream(file.toByteArray()), DbnModel.class)
                        .score(rows))
                .isEqualTo(tuned.score(rows));
    }

    @Test
    void aBeliefNetworksSamplesFollowItsData() {
        Matrix data = RbmTest.echoes(2000, 4, 2);
        Matrix samples = Dbn.of(6, 4).burnIn(100).epochs(60).fit(data).sample(4000, 1);
        assertThat(RbmTest.shares(samples, 2)).containsExactly(RbmTest.shares(data, 2), within(0.06));
    }

    @ParameterizedTest
    @EnumSource(Classifier.Pretraining.class)
    void aHundredLabelsClassifyMostDigits(Classifier.Pretraining pretraining) {
        int[] labels = DIGITS.labels().clone();
        Arrays.fill(labels, 100, labels.length, -1);
        int[] predicted = Classifier.of(64)
                .pretraining(pretraining)
                .pretrain(20)
                .fit(Labelled.of(DIGITS.matrix(), labels))
                .predict(DIGITS.matrix());
        assertThat(IntStream.range(100, labels.length)
                        .filter(row -> predicted[row] == DIGITS.labels()[row])
                        .count())
                .isGreaterThan(1300);
    }
}
