package io.latent.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.latent.catalogue.Catalogue;
import io.latent.catalogue.Models;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.Fitted;
import io.latent.model.Model;
import io.latent.model.ModelState;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The eight rules that every model obeys, for every algorithm of the catalogue. -Dcontract=NAME,NAME picks some. */
@ParameterizedClass(name = "{0}")
@MethodSource("algorithms")
class ContractTest {
    private static final Context CONTEXT = Context.defaults();

    private final Terms terms;
    private final Subject<Object> subject;
    private final Algorithm<Object, ?> algorithm;
    private final Object data;

    @SuppressWarnings("unchecked") // the subject is chosen by the algorithm's input type
    ContractTest(Terms terms) throws ReflectiveOperationException {
        this.terms = terms;
        algorithm = (Algorithm<Object, ?>) terms.entry().algorithm();
        String name = getClass().getPackageName() + "." + algorithm.input().getSimpleName() + "Subject";
        subject = Class.forName(name)
                .asSubclass(Subject.class)
                .getDeclaredConstructor()
                .newInstance();
        data = subject.ordinary(terms);
    }

    static Stream<Terms> algorithms() {
        List<String> chosen = List.of(System.getProperty("contract", "all").split(",", -1));
        return Catalogue.entries().stream()
                .filter(entry -> chosen.contains("all") || chosen.contains(entry.name()))
                .map(Terms::of);
    }

    private Estimator<Object, ?, ?> estimator() {
        return algorithm.estimator(terms.base());
    }

    @Test
    void rule1SameSeedGivesSameBitsOnAnyThreads() throws IOException {
        Model alone = estimator().fit(data, CONTEXT.threads(1));
        for (int threads : terms.declares("threads-change-bits") ? new int[] {1} : new int[] {2, 5}) {
            Model shared = estimator().fit(data, CONTEXT.threads(threads));
            assertThat(saved(shared)).isEqualTo(saved(alone));
            assertSameOutputs(
                    subject.outputs(shared, data, CONTEXT.threads(threads)),
                    subject.outputs(alone, data, CONTEXT.threads(1)));
        }
    }

    @Test
    void rule2FitLeavesInputAloneAndAgreesWithItsModel() {
        Fitted<?> fitted = estimator().fitted(data, CONTEXT);
        assertThat(fitted.model().algorithm()).isEqualTo(terms.entry().name());
        subject.checkResult(fitted, data, terms);
        subject.checkOneAtATime(fitted.model(), data, terms);
        assertThat(subject.contents(data)).isEqualTo(subject.contents(subject.ordinary(terms)));
    }

    @Test
    void rule3SaveAndLoadChangeNothing() throws IOException {
        Model model = estimator().fit(data);
        byte[] file = saved(model);
        Model loaded = Models.load(new ByteArrayInputStream(file), model.getClass());
        assertThat(saved(loaded)).isEqualTo(file);
        assertThat(loaded.figures()).isEqualTo(model.figures());
        assertThat(loaded.report()).isEqualTo(model.report());
        assertSameOutputs(subject.outputs(loaded, data, CONTEXT), subject.outputs(model, data, CONTEXT));

        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            byte[] damaged = Arrays.copyOf(file, trial % 2 == 0 ? file.length : random.nextInt(1, file.length));
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            assertThatThrownBy(() -> Models.load(new ByteArrayInputStream(damaged), Model.class))
                    .isInstanceOf(InvalidInputException.class);
        }
    }

    @Test
    void rule4AwkwardDataGivesSoundAnswerOrNamesTheCause() {
        List<String> fitted = new ArrayList<>();
        subject.awkward(terms).forEach((name, awkward) -> {
            Model model;
            try {
                model = estimator().fit(awkward);
            } catch (InvalidInputException refusal) {
                assertThat(refusal.getMessage()).as(name).contains(" ").doesNotContain("null");
                return;
            }
            fitted.add(name);
            assertThat(model.figures().toString()).as(name).doesNotContain("NaN", "Infinity");
            subject.outputs(model, awkward, CONTEXT)
                    .forEach((output, rows) -> assertThat(Arrays.stream(rows).flatMapToDouble(Arrays::stream))
                            .as(name + ": " + output)
                            .noneMatch(value -> value.isNaN() || value == Double.POSITIVE_INFINITY));
        });
        assertThat(fitted).as("awkward inputs that are not refused").isNotEmpty();
    }

    @Test
    void rules5And6DefaultsSuitAnyScaleAndOrigin() {
        subject.checkScales(estimator(), terms);
    }

    @Test
    void rule7MemoryGrowsLinearly() {
        // The first fit pays for the boxes that SIMD code allocates until it is compiled.
        allocatedByFit(subject.ofSize(4, terms));
        long small = allocatedByFit(subject.ofSize(1, terms));
        long large = Math.min(allocatedByFit(subject.ofSize(4, terms)), allocatedByFit(subject.ofSize(4, terms)));
        double growth = terms.declares("quadratic-memory") ? 24 : 8;
        assertThat((double) large).isLessThan(growth * (double) small + 64e6);
    }

    private long allocatedByFit(Object input) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        estimator().fit(input, CONTEXT.threads(1));
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @Test
    void rule8EveryOptionHasAnEffect() {
        for (Option<?> option : algorithm.defaults().declared()) {
            List<Options> contrast = terms.contrast(option);
            boolean inert = option.equals(Options.SEED) && terms.declares("no-randomness");
            Object input = subject.showing(option, data);
            assertThat(behaviour(contrast.get(1), input).equals(behaviour(contrast.get(0), input)))
                    .as("%s changes nothing", option)
                    .isEqualTo(inert);
        }
    }

    @Test
    void rule8BadValuesAreRefusedByName() {
        for (Option<?> option : algorithm.defaults().declared()) {
            if (!option.type().equals(OptionType.TEXT) && !option.type().equals(OptionType.NAMES)) {
                for (String bad : List.of("nonsense", "NaN")) {
                    assertThatThrownBy(() -> algorithm.defaults().with(option.name(), bad))
                            .isInstanceOf(InvalidInputException.class)
                            .hasMessageContaining(option.name());
                }
            }
        }
    }

    @Test
    void oneModelServesSixteenThreads() throws Exception {
        Model model = estimator().fit(data);
        Map<String, double[][]> expected = subject.outputs(model, data, CONTEXT);
        // Freshly loaded, so that the threads also race for whatever it works out on first use.
        Model shared = Models.load(new ByteArrayInputStream(saved(model)), Model.class);
        CyclicBarrier together = new CyclicBarrier(16);
        Callable<Map<String, double[][]>> use = () -> {
            together.await();
            subject.checkOneAtATime(shared, data, terms);
            return subject.outputs(shared, data, CONTEXT.threads(1));
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Map<String, double[][]>> outputs : threads.invokeAll(Collections.nCopies(16, use))) {
                assertSameOutputs(outputs.get(), expected);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aCancelledFitStops() {
        assertThatThrownBy(() -> estimator().fit(data, CONTEXT.cancelWhen(() -> true)))
                .isInstanceOf(CancellationException.class);
    }

    /** Returns all that a fit learns and gives, without the options themselves. */
    private List<Object> behaviour(Options options, Object input) {
        Model model = algorithm.estimator(options).fit(input);
        return List.of(
                contents(model.state()),
                Arrays.deepHashCode(
                        subject.outputs(model, input, CONTEXT).values().toArray()));
    }

    private static Object contents(Object entry) {
        if (entry instanceof ModelState state) {
            return List.of(
                    state.report(),
                    state.entries().values().stream()
                            .map(ContractTest::contents)
                            .toList());
        }
        return entry instanceof Matrix matrix
                ? Arrays.deepHashCode(matrix.toArray())
                : IntStream.range(0, Array.getLength(entry))
                        .mapToObj(i -> Array.get(entry, i))
                        .toList();
    }

    private static byte[] saved(Model model) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        model.save(out);
        return out.toByteArray();
    }

    private static void assertSameOutputs(Map<String, double[][]> actual, Map<String, double[][]> expected) {
        assertThat(actual.keySet()).isNotEmpty().isEqualTo(expected.keySet());
        actual.forEach((name, rows) ->
                assertThat(Arrays.deepEquals(rows, expected.get(name))).as(name).isTrue());
    }
}
