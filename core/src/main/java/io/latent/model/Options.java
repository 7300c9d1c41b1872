package io.latent.model;

import io.latent.data.InvalidInputException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Validated values for an algorithm's options. Immutable. */
public final class Options {
    /** Every algorithm takes a seed. Its default is fixed, so that runs repeat. */
    public static final Option<Long> SEED =
            Option.of("seed", OptionType.LONG, "Seed of all random choices").byDefault(0L);

    private final String algorithm;
    private final List<Option<?>> declared;
    private final Map<Option<?>, Object> values;

    private Options(String algorithm, List<Option<?>> declared, Map<Option<?>, Object> values) {
        this.algorithm = algorithm;
        this.declared = declared;
        this.values = values;
    }

    /** Returns the defaults of some options, which belong to the named algorithm or command. */
    public static Options of(String algorithm, List<Option<?>> declared) {
        return new Options(algorithm, List.copyOf(declared), Map.of());
    }

    /** Returns the name of the algorithm whose options these are. */
    public String algorithm() {
        return algorithm;
    }

    public List<Option<?>> declared() {
        return declared;
    }

    /** Returns the value of an option that has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow(() -> InvalidInputException.of("%s needs %s", algorithm, option.name()));
    }

    /** Returns an option's value, or nothing if it is left to the data. */
    @SuppressWarnings("unchecked") // only with() stores values, each under an option of its type
    public <T> Optional<T> find(Option<T> option) {
        T value = (T) values.get(option);
        return value == null ? option.defaultValue() : Optional.of(value);
    }

    /** Returns a generator that starts from the seed. */
    public SplittableRandom random() {
        return new SplittableRandom(get(SEED));
    }

    /** Returns a copy with one value set, or refuses it by the option's name. */
    public <T> Options with(Option<T> option, T value) {
        return replace(option, option.check(value));
    }

    /** Returns a copy with one value set from its text. */
    public Options with(String name, String text) {
        for (Option<?> option : declared) {
            if (option.name().equals(name)) {
                return replace(option, option.parse(text));
            }
        }
        throw InvalidInputException.of("%s has no option '%s'", algorithm, name);
    }

    /** Returns a copy with several values set from their texts, by name. */
    public Options with(Map<String, String> texts) {
        Options options = this;
        for (Map.Entry<String, String> text : texts.entrySet()) {
            options = options.with(text.getKey(), text.getValue());
        }
        return options;
    }

    private Options replace(Option<?> option, @Nullable Object value) {
        if (!declared.contains(option)) {
            throw InvalidInputException.of("%s has no option '%s'", algorithm, option.name());
        }
        Map<Option<?>, Object> changed = new HashMap<>(values);
        if (value == null) {
            changed.remove(option);
        } else {
            changed.put(option, value);
        }
        return new Options(algorithm, declared, changed);
    }

    /** Returns an option's value as it is written. */
    public <T> String text(Option<T> option) {
        return option.format(find(option).orElse(null));
    }

    /** Returns every value as it is written, by name, in the order of declaration. */
    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        declared.forEach(option -> texts.put(option.name(), text(option)));
        return texts;
    }

    @Override
    public String toString() {
        return algorithm + texts();
    }
}
