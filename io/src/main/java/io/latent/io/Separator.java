package io.latent.io;

import java.util.Locale;

/** What lies between the cells of delimited text, in the order of preference. */
public enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    /** Two colons, as in the MovieLens files. */
    COLONS(':'),
    COMMA(','),
    PIPE('|'),
    /** Any run of spaces and tabs. */
    SPACES(' '),
    /** Each line is one cell. */
    NONE('\n');

    private final byte symbol;

    Separator(char symbol) {
        this.symbol = (byte) symbol;
    }

    byte symbol() {
        return symbol;
    }

    /** Takes a name, or the separator itself. */
    static Separator parse(String text) {
        for (Separator separator : values()) {
            if (text.equals(separator == COLONS ? "::" : String.valueOf((char) separator.symbol))) {
                return separator;
            }
        }
        return text.equals("\\t") ? TAB : valueOf(text.toUpperCase(Locale.ROOT));
    }
}
