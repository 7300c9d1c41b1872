package io.latent.model;

import io.latent.data.InvalidInputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One setting, declared once: its name, type, default, constraint and help. The command line, the reference and the
 * model file all read it from here. An option with no default is left to the data, which is written {@code auto}.
 * Immutable, and equal only to itself.
 */
public final class Option<T> {
    /** The text of an option that is left to the data. */
    public static final String AUTO = "auto";

    private final String name;
    private final String help;
    private final OptionType<T> type;
    private final @Nullable T defaultValue;
    private final Predicate<T> allowed;
    private final String constraint;

    private Option(
            String name,
            String help,
            OptionType<T> type,
            @Nullable T defaultValue,
            Predicate<T> allowed,
            String constraint) {
        this.name = name;
        this.help = help;
        this.type = type;
        this.defaultValue = defaultValue;
        this.allowed = allowed;
        this.constraint = constraint;
    }

    public static <T> Option<T> of(String name, OptionType<T> type, String help) {
        return new Option<>(name, help, type, null, value -> true, type.expectation());
    }

    /** Declares a whole number that is at least the given one. */
    public static Option<Integer> integer(String name, int least, String help) {
        return of(name, OptionType.INTEGER, help)
                .where(value -> value >= least, "a whole number, " + least + " or more");
    }

    public static Option<Double> positive(String name, String help) {
        return of(name, OptionType.REAL, help).where(value -> value > 0, "a number above 0");
    }

    public static Option<Double> nonNegative(String name, String help) {
        return of(name, OptionType.REAL, help).where(value -> value >= 0, "a number, 0 or more");
    }

    /** Declares a number above 0 and at most 1. */
    public static Option<Double> share(String name, String help) {
        return of(name, OptionType.REAL, help).where(value -> value > 0 && value <= 1, "above 0 and at most 1");
    }

    /** Declares a switch that is off by default. */
    public static Option<Boolean> flag(String name, String help) {
        return of(name, OptionType.BOOLEAN, help).byDefault(false);
    }

    /** Declares one of an enum's constants, written in lower case with hyphens. */
    public static <E extends Enum<E>> Option<E> choice(String name, E byDefault, String help) {
        return of(name, OptionType.choice(byDefault.getDeclaringClass()), help).byDefault(byDefault);
    }

    /** Declares one of some constants, of which the first is the default. */
    public static <E extends Enum<E>> Option<E> choice(String name, List<E> constants, String help) {
        return of(name, OptionType.choice(constants), help).byDefault(constants.get(0));
    }

    /** Declares a list of names, empty by default. */
    public static Option<List<String>> names(String name, String help) {
        return of(name, OptionType.NAMES, help).byDefault(List.of());
    }

    public Option<T> byDefault(T value) {
        return new Option<>(name, help, type, check(value), allowed, constraint);
    }

    /** Returns the option with a constraint, worded to follow "must be". */
    public Option<T> where(Predicate<T> test, String wording) {
        return new Option<>(name, help, type, defaultValue, test, wording);
    }

    public String name() {
        return name;
    }

    public String help() {
        return help;
    }

    public OptionType<T> type() {
        return type;
    }

    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    /** Returns the default as it is written. */
    public String defaultText() {
        return format(defaultValue);
    }

    /** Returns the value, or refuses it by this option's name. */
    public T check(T value) {
        if (!type.valid().test(value) || !allowed.test(value)) {
            throw refusal(format(value));
        }
        return value;
    }

    /** Returns the value that a text stands for, or null for auto. */
    @Nullable
    T parse(String text) {
        if (defaultValue == null && text.equals(AUTO)) {
            return null;
        }
        try {
            return check(type.parser().apply(text));
        } catch (IllegalArgumentException unreadable) {
            throw refusal(text);
        }
    }

    String format(@Nullable T value) {
        return value == null ? AUTO : type.formatter().apply(value);
    }

    private InvalidInputException refusal(String text) {
        return InvalidInputException.of("%s must be %s, not '%s'", name, constraint, text);
    }

    @Override
    public String toString() {
        return name;
    }
}
