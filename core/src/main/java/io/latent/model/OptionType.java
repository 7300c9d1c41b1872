package io.latent.model;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How an option's values are read from text and written back.
 *
 * @param label what stands for a value in help, such as N
 * @param expectation what a value must be, worded to follow "must be"
 * @param parser throws {@link IllegalArgumentException} for a text that it cannot read
 */
public record OptionType<T>(
        String label,
        String expectation,
        Function<String, T> parser,
        Function<T, String> formatter,
        Predicate<T> valid) {

    public static final OptionType<Integer> INTEGER = plain("N", "a whole number", Integer::valueOf);
    public static final OptionType<Long> LONG = plain("N", "a whole number", Long::valueOf);
    public static final OptionType<String> TEXT = plain("TEXT", "text", text -> text);
    public static final OptionType<String> COLUMN = plain("COLUMN", "a column's name", text -> text);
    public static final OptionType<Boolean> BOOLEAN = plain("true|false", "true or false", OptionType::parseBoolean);
    public static final OptionType<Double> REAL =
            new OptionType<>("X", "a number", Double::valueOf, OptionType::formatReal, Double::isFinite);

    /** Names apart by commas. A comma or a backslash within a name has a backslash before it. */
    public static final OptionType<List<String>> NAMES = new OptionType<>(
            "A,B", "names apart by commas", OptionType::parseNames, OptionType::formatNames, n -> true);

    public boolean isBoolean() {
        return label.equals(BOOLEAN.label);
    }

    /** Returns the type of lists whose items lie apart by the separator. */
    public static <T> OptionType<List<T>> listOf(OptionType<T> item, String separator) {
        return new OptionType<>(
                item.label + separator + "...",
                "a list, apart by '" + separator + "', each " + item.expectation,
                text -> Arrays.stream(text.split(Pattern.quote(separator), -1))
                        .map(part -> item.parser.apply(part.strip()))
                        .toList(),
                values -> values.stream().map(item.formatter).collect(Collectors.joining(separator)),
                values -> !values.isEmpty() && values.stream().allMatch(item.valid));
    }

    /** Returns the type of an enum's constants, written in lower case with hyphens. */
    public static <E extends Enum<E>> OptionType<E> choice(Class<E> type) {
        return choice(List.of(type.getEnumConstants()));
    }

    /** Returns the type of some of an enum's constants. */
    public static <E extends Enum<E>> OptionType<E> choice(List<E> constants) {
        Class<E> type = constants.get(0).getDeclaringClass();
        List<String> words = new ArrayList<>();
        for (E constant : constants) {
            words.add(word(constant));
        }
        return new OptionType<>(
                String.join("|", words),
                "one of " + String.join(", ", words),
                text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT).replace('-', '_')),
                OptionType::word,
                List.copyOf(constants)::contains);
    }

    /** Returns a constant as it is written. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <T> OptionType<T> plain(String label, String expectation, Function<String, T> parser) {
        return new OptionType<>(label, expectation, parser, Object::toString, value -> true);
    }

    private static Boolean parseBoolean(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException(text);
        }
        return text.equals("true");
    }

    private static String formatReal(double value) {
        boolean plain = value == 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e15);
        return plain ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() : Double.toString(value);
    }

    private static List<String> parseNames(String text) {
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == ',') {
                names.add(name.toString());
                name.setLength(0);
            } else {
                name.append(text.charAt(text.charAt(at) == '\\' && at + 1 < text.length() ? ++at : at));
            }
        }
        names.add(name.toString());
        return text.isEmpty() ? List.of() : List.copyOf(names);
    }

    private static String formatNames(List<String> names) {
        StringJoiner text = new StringJoiner(",");
        names.forEach(name -> text.add(name.replace("\\", "\\\\").replace(",", "\\,")));
        return text.toString();
    }
}
