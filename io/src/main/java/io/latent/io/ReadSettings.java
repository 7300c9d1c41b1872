package io.latent.io;

import io.latent.model.Options;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;

/**
 * A reader's options, as the formats use them.
 *
 * @param textNames columns to keep as exact text, by name in any letter case
 * @param textPositions the same, by position from 0
 */
record ReadSettings(Options options, Set<String> textNames, Set<Integer> textPositions) {
    boolean keepsAsText(String name, int position) {
        return textPositions.contains(position) || textNames.contains(name.toLowerCase(Locale.ROOT));
    }

    MissingWords missing() {
        return new MissingWords(options.get(TableReader.NA));
    }

    char decimalMark() {
        return switch (options.get(TableReader.DECIMAL)) {
            case AUTO -> Typing.UNKNOWN;
            case POINT -> '.';
            case COMMA -> ',';
        };
    }

    Charset charset() {
        return Charset.forName(options.get(TableReader.ENCODING));
    }
}
