package io.latent.text;

import java.util.ArrayList;
import java.util.List;

/** Numbers each distinct word from 0, straight from its characters, so that reading a known word allocates nothing. */
final class Lexicon {
    private final List<String> words = new ArrayList<>();
    // Open addressing: a word's hash in the high half of a slot, and its number plus 1 in the low.
    private long[] slots = new long[1 << 12];

    int size() {
        return words.size();
    }

    String word(int number) {
        return words.get(number);
    }

    int numberOf(String word) {
        return numberOf(word.toCharArray(), word.length());
    }

    int numberOf(char[] chars, int length) {
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = (hash + chars[i]) * 0x9E3779B1;
        }
        int slot = home(hash);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >> 32) == hash && matches(words.get(number), chars, length)) {
                return number;
            }
        }
        words.add(new String(chars, 0, length));
        slots[slot] = (long) hash << 32 | words.size();
        if (words.size() > slots.length / 2) {
            grow();
        }
        return words.size() - 1;
    }

    private int home(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private static boolean matches(String word, char[] chars, int length) {
        boolean same = word.length() == length;
        for (int i = 0; same && i < length; i++) {
            same = word.charAt(i) == chars[i];
        }
        return same;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            int slot = home((int) (entry >> 32));
            while (entry != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] |= entry;
        }
    }
}
