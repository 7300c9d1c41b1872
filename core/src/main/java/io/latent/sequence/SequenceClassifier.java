package io.latent.sequence;

import io.latent.data.Categories;
import io.latent.data.InvalidInputException;
import io.latent.data.internal.Words;
import io.latent.density.Covariance;
import io.latent.model.Algorithm;
import io.latent.model.Estimator;
import io.latent.model.FitReport;
import io.latent.model.Fitted;
import io.latent.model.Option;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Classes for whole sequences: a model of each class, joined by Bayes' rule with the classes' shares as the prior
 * (Rabiner, 1989). Symbols get a {@link Markov} model each, or an {@link Hmm} if k is given; rows of numbers always get an
 * HMM. A sequence with no class teaches nothing.
 *
 * <p>A fit costs what its classes' models do, each on its own sequences. It needs sequences of at least two classes,
 * and refuses one whose steps have different classes.
 */
public final class SequenceClassifier extends Estimator<Sequences, SequenceClassifierModel, SequenceClassifier> {
    static final Option<Integer> K =
            Option.integer("k", 1, "Hidden states in each class; auto is none for symbols, and by BIC for numbers");
    static final Option<Double> SMOOTHING =
            Option.positive("smoothing", "Added to every count").byDefault(0.1);

    private static final List<Option<?>> SHARED = List.of(
            K,
            Hmm.TOPOLOGY,
            Hmm.COVARIANCE,
            Hmm.COMPONENTS,
            Hmm.RIDGE,
            Hmm.RESTARTS,
            Hmm.MAX_ITERATIONS,
            Hmm.TOLERANCE,
            SMOOTHING,
            Markov.ORDER);

    public static final Algorithm<Sequences, SequenceClassifierModel> ALGORITHM = new Algorithm<>(
            "sequence-classifier", Sequences.class, SHARED, SequenceClassifier::new, SequenceClassifierModel::read);

    private SequenceClassifier(Options options) {
        super(options);
    }

    public static SequenceClassifier defaults() {
        return new SequenceClassifier(ALGORITHM.defaults());
    }

    /** Gives each class a hidden Markov model of this many states. */
    public SequenceClassifier k(int k) {
        return with(K, k);
    }

    /** See {@link Markov#order}. */
    public SequenceClassifier order(int order) {
        return with(Markov.ORDER, order);
    }

    /** See {@link Hmm#topology}. */
    public SequenceClassifier topology(Hmm.Topology topology) {
        return with(Hmm.TOPOLOGY, topology);
    }

    /** See {@link Hmm#covariance}. */
    public SequenceClassifier covariance(Covariance shape) {
        return with(Hmm.COVARIANCE, shape);
    }

    /** See {@link Hmm#components}. */
    public SequenceClassifier components(int count) {
        return with(Hmm.COMPONENTS, count);
    }

    /** See {@link Hmm#ridge}. */
    public SequenceClassifier ridge(double share) {
        return with(Hmm.RIDGE, share);
    }

    /** See {@link Hmm#restarts}. */
    public SequenceClassifier restarts(int count) {
        return with(Hmm.RESTARTS, count);
    }

    /** See {@link Hmm#maxIterations}. */
    public SequenceClassifier maxIterations(int count) {
        return with(Hmm.MAX_ITERATIONS, count);
    }

    /** See {@link Hmm#tolerance}. */
    public SequenceClassifier tolerance(double gain) {
        return with(Hmm.TOLERANCE, gain);
    }

    /** Sets what is added to every count. */
    public SequenceClassifier smoothing(double count) {
        return with(SMOOTHING, count);
    }

    private static Options carried(Options from, Options to) {
        Map<String, String> texts = new LinkedHashMap<>(from.texts());
        texts.keySet().retainAll(to.texts().keySet());
        return to.with(texts);
    }

    @Override
    public Fitted<SequenceClassifierModel> fitted(Sequences data, Context context) {
        data.requireObserved();
        Algorithm<Sequences, ? extends SequenceModel> kind =
                data.hasSymbols() && options().find(K).isEmpty() ? Markov.ALGORITHM : Hmm.ALGORITHM;
        if (kind.equals(Hmm.ALGORITHM) && options().get(Markov.ORDER) > 1) {
            throw new InvalidInputException(
                    "order is for Markov models of symbols, and these classes get hidden states");
        }
        Estimator<Sequences, ? extends SequenceModel, ?> estimator =
                kind.estimator(carried(options(), kind.defaults()));
        Map<String, List<Integer>> members = members(data);
        List<SequenceModel> models = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        members.forEach((name, sequences) -> {
            context.progress("Classes", models.size(), members.size());
            try {
                SequenceModel model = estimator.fit(
                        data.select(sequences.stream()
                                .mapToInt(sequence -> sequence)
                                .toArray()),
                        context.silent());
                model.report().notes().forEach(note -> notes.add("Class " + name + ": " + note));
                models.add(model);
            } catch (InvalidInputException fault) {
                throw new InvalidInputException("class '" + name + "': " + fault.getMessage(), fault);
            }
        });
        double[] priors =
                Chances.of(members.values().stream().mapToDouble(List::size).toArray(), 0);
        return SequenceModel.applying(
                new SequenceClassifierModel(
                        options(),
                        FitReport.solved(notes),
                        data.layout(),
                        List.copyOf(members.keySet()),
                        priors,
                        models),
                data,
                context);
    }

    private static Map<String, List<Integer>> members(Sequences data) {
        Categories labels = data.labels();
        Map<String, List<Integer>> members = new LinkedHashMap<>();
        for (int sequence = 0; sequence < data.count(); sequence++) {
            List<String> classes = Arrays.stream(labels.codes(), data.start(sequence), data.end(sequence))
                    .filter(code -> code >= 0)
                    .distinct()
                    .mapToObj(labels.names()::get)
                    .toList();
            if (classes.size() > 1) {
                throw InvalidInputException.of(
                        "sequence %d has more than one class: %s", sequence + 1, Words.list(classes));
            }
            if (classes.size() == 1) {
                members.computeIfAbsent(classes.get(0), name -> new ArrayList<>())
                        .add(sequence);
            }
        }
        if (members.size() < 2) {
            throw new InvalidInputException("a classifier needs sequences of at least two classes");
        }
        return members;
    }

    @Override
    protected SequenceClassifier copy(Options options) {
        return new SequenceClassifier(options);
    }
}
