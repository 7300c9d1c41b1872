package io.latent.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.latent.model.Option;
import io.latent.model.OptionType;
import io.latent.model.Options;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.ml.param.Param;

/** One of Latent's options as a Spark parameter. Its value is a number, a boolean, a list, or text as a command has it. */
final class OptionParam extends Param<Object> {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String option;

    OptionParam(String uid, Option<?> option) {
        super(uid, camelCase(option.name()), option.help());
        this.option = option.name();
    }

    /** Turns max-iterations into maxIterations. */
    static String camelCase(String name) {
        return Pattern.compile("-(.)")
                .matcher(name)
                .replaceAll(hyphen -> hyphen.group(1).toUpperCase(Locale.ROOT));
    }

    /** Returns the options with this one set, or refuses the value by name. */
    Options applyTo(Options options, Object value) {
        Object plain = value instanceof Object[] items ? List.of(items) : value;
        if (plain instanceof Collection<?> items) {
            List<String> texts = items.stream().map(String::valueOf).toList();
            return options.with(option, OptionType.NAMES.formatter().apply(texts));
        }
        return options.with(option, plain instanceof Enum<?> constant ? OptionType.word(constant) : plain.toString());
    }

    @Override
    public void validate(Object value) {
        applyTo(Stage.ofUid(parent()).defaults(), value);
    }

    @Override
    public String jsonEncode(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    @Override
    public Object jsonDecode(String json) {
        try {
            return JSON.readValue(json, Object.class);
        } catch (JsonProcessingException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
