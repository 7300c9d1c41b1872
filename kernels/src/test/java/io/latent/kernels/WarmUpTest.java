package io.latent.kernels;

import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WarmUpTest {
    /** The command line would not notice, since it ignores a failure of this thread. */
    @ParameterizedTest
    @EnumSource
    void everyCallFitsItsKernel(WarmUp family) {
        assertThatNoException().isThrownBy(family::run);
    }
}
