package io.latent.energy;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.Matrix;
import io.latent.data.internal.Doubles;
import io.latent.model.Scorer;
import io.latent.neural.Vae;
import io.latent.testing.Datasets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WildCellsTest {
    @Test
    void aCellFarBeyondTheFittedRangeScoresBelowEveryFittedRow() {
        Matrix digits =
                Datasets.digits().matrix().select(IntStream.range(0, 200).toArray());
        Scorer vae = Vae.of(16, 4).epochs(3).fit(digits);
        Scorer rbm = Rbm.of(8).epochs(3).fit(digits);
        double[] wild = digits.row(0);
        wild[Doubles.argMax(wild)] = 160;
        for (Scorer model : List.of(vae, rbm)) {
            assertThat(model.score(wild))
                    .isLessThan(Arrays.stream(model.score(digits)).min().orElseThrow());
        }
    }
}
