package io.latent.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.latent.parallel.Context;
import org.junit.jupiter.api.Test;

class EmTest {
    /** The genetic linkage model that opens Dempster, Laird and Rubin's paper, as a user would write it. */
    private static final class Linkage implements Em.Steps<Double, double[]> {
        @Override
        public double[] expect(Double theta, Context context) {
            return new double[] {
                125 * theta / (2 + theta), 125 * Math.log(2 + theta) + 38 * Math.log(1 - theta) + 34 * Math.log(theta)
            };
        }

        @Override
        public double objective(double[] statistics) {
            return statistics[1];
        }

        @Override
        public Double maximise(double[] statistics, Double previous) {
            return (statistics[0] + 34) / (statistics[0] + 72);
        }
    }

    @Test
    void fitsAUsersOwnModel() {
        Em.Result<Double, double[]> result =
                new Em("log-likelihood", 99, 1e-12).run(new Linkage(), 0.5, Context.defaults());
        // The root of the score equation, 197 t^2 - 15 t - 68 = 0.
        assertThat(result.parameters()).isCloseTo((15 + Math.sqrt(53_809)) / 394, within(1e-7));
        assertThat(result.stop()).isEqualTo(FitReport.Stop.CONVERGED);
        assertThat(new Em("log-likelihood", 40, 0)
                        .run(new Linkage(), 0.5, Context.defaults())
                        .objective())
                .hasSize(40);
    }

    @Test
    void divergenceIsAnError() {
        assertThatThrownBy(() -> new Em("log-likelihood", 9, 0).run(new Linkage(), Double.NaN, Context.defaults()))
                .isInstanceOf(FitFailedException.class);
    }
}
