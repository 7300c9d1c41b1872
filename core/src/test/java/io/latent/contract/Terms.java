package io.latent.contract;

import io.latent.catalogue.Catalogue;
import io.latent.model.Option;
import io.latent.model.Options;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/**
 * How one algorithm takes the contract test, from the resource contract/NAME.properties.
 *
 * <ul>
 *   <li>{@code base}: the options of every fit, as in {@code k=3 restarts=1}.
 *   <li>{@code option.NAME}: for each option, a value that must change the model. After a bar come any other options that
 *       it needs, to have an effect.
 *   <li>{@code declares}: the exceptions that the algorithm's documentation makes, such as {@code no-randomness}.
 * </ul>
 */
record Terms(Catalogue.Entry entry, Properties properties) {
    static Terms of(Catalogue.Entry entry) {
        try (InputStream in = Terms.class.getResourceAsStream("/contract/" + entry.name() + ".properties")) {
            Properties properties = new Properties();
            properties.load(Objects.requireNonNull(in, entry.name() + " has no terms"));
            return new Terms(entry, properties);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    Options base() {
        return with(entry.algorithm().defaults(), properties.getProperty("base", ""));
    }

    boolean declares(String exception) {
        return List.of(properties.getProperty("declares", "").split(" ", -1)).contains(exception);
    }

    /** Returns a whole number that the algorithm sets for its subject, such as the rows of its data. */
    int number(String name, int otherwise) {
        return Integer.parseInt(properties.getProperty(name, String.valueOf(otherwise)));
    }

    /** Returns the options without and with the change that shows one option's effect. */
    List<Options> contrast(Option<?> option) {
        String line = option.equals(Options.SEED)
                ? properties.getProperty("option.seed", "7")
                : Objects.requireNonNull(
                        properties.getProperty("option." + option.name()), option + " has no contrast");
        String[] parts = line.split("\\|", -1);
        Options before = with(base(), parts.length > 1 ? parts[1] : "");
        return List.of(before, before.with(option.name(), parts[0].strip()));
    }

    private static Options with(Options options, String settings) {
        Options result = options;
        for (String setting : settings.strip().split(" +", -1)) {
            int equals = setting.indexOf('=');
            result = equals < 0 ? result : result.with(setting.substring(0, equals), setting.substring(equals + 1));
        }
        return result;
    }

    @Override
    public String toString() {
        return entry.name();
    }
}
