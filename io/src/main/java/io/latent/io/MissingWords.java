package io.latent.io;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The ways in which a column of numbers says that it has none. Letter case does not matter. */
final class MissingWords {
    private static final Set<String> USUAL = Set.of(
            "", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "(null)", "none", "nil", "missing", "<na>", "\\n",
            "?", "-", "--", "---", "–", "—", ".", "..", "...", ":", "#n/a", "#na", "#div/0!", "#value!", "#num!",
            "#ref!", "#name?", "#null!");
    private static final int LONGEST_USUAL = 7;

    private final Set<String> extra = new HashSet<>();

    MissingWords(List<String> extra) {
        extra.forEach(word -> this.extra.add(word.strip().toLowerCase(Locale.ROOT)));
    }

    boolean contains(String cell) {
        if (extra.isEmpty() && cell.length() > LONGEST_USUAL) {
            return false;
        }
        String word = cell.toLowerCase(Locale.ROOT);
        return USUAL.contains(word) || extra.contains(word);
    }

    /** Returns whether a number, such as -999, has been declared missing. */
    boolean includesNumbers() {
        for (String word : extra) {
            if (Numeral.of(word) != null) {
                return true;
            }
        }
        return false;
    }
}
