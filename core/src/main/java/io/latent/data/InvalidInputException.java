package io.latent.data;

import java.util.Locale;

/** The data, an option or a file is at fault. The message names the cause and, where there is one, the way out. */
public final class InvalidInputException extends IllegalArgumentException {
    public InvalidInputException(String message) {
        super(message);
    }

    public InvalidInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Formats the message the same way in every locale. */
    public static InvalidInputException of(String format, Object... arguments) {
        return new InvalidInputException(String.format(Locale.ROOT, format, arguments));
    }
}
