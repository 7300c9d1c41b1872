package io.latent.distance.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.latent.data.internal.Doubles;
import io.latent.data.internal.Sampling;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortlistTest {
    @Test
    void keepsWhatSortingKeeps() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 200; trial++) {
            double[] scores =
                    random.ints(random.nextInt(300), -40, 40).asDoubleStream().toArray();
            int keep = random.nextInt(40);
            int[] offers = Sampling.all(scores.length);
            Sampling.shuffle(offers, random);
            Shortlist shortlist = new Shortlist(keep);
            Arrays.stream(offers).forEach(id -> shortlist.offer((float) scores[id], id));
            assertThat(IntStream.range(0, shortlist.sort()).map(shortlist::id).toArray())
                    .isEqualTo(Arrays.copyOf(Doubles.order(scores), Math.min(keep, scores.length)));
        }
    }
}
