package io.latent.text;

import java.io.IOException;
import java.io.Reader;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;

/** Cuts text into chunks of word numbers, a buffer at a time, so that a line may be of any length. */
final class Tokeniser implements AutoCloseable {
    /** Stands in a chunk where a line ends. */
    static final int LINE_END = -1;

    private static final int CHUNK = 1 << 14;
    // Longer than any word. What follows is taken as another.
    private static final int LONGEST_WORD = 1_000;

    private final Reader text;
    private final Word2Vec.Tokens rule;
    private final Lexicon lexicon;
    private final char[] buffer = new char[1 << 15];
    private final char[] word = new char[LONGEST_WORD + 2];
    private final int[] chunk = new int[CHUNK + LONGEST_WORD + 4];
    private int position;
    private int limit;
    private int length;
    private int count;
    private boolean ascii = true;

    Tokeniser(Corpus corpus, Word2Vec.Tokens rule, Lexicon lexicon) throws IOException {
        text = corpus.open();
        this.rule = rule;
        this.lexicon = lexicon;
    }

    /** Returns the next chunk, which is empty at the end of the text. */
    int[] next() throws IOException {
        count = 0;
        for (int c; count < CHUNK && (c = read()) >= 0; ) {
            if (c >= 'a' && c <= 'z' && length < LONGEST_WORD) {
                word[length++] = (char) c;
            } else {
                take(Character.isHighSurrogate((char) c) ? Character.toCodePoint((char) c, (char) read()) : c);
            }
        }
        if (count < CHUNK) {
            endWord();
        }
        return Arrays.copyOf(chunk, count);
    }

    private int read() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, text.read(buffer));
        }
        return position < limit ? buffer[position++] : -1;
    }

    private void take(int c) {
        if (length >= LONGEST_WORD) {
            endWord();
        }
        if (c == '\n' || c == '\r') {
            endWord();
            chunk[count++] = LINE_END;
        } else if (c <= ' ' || !Character.isValidCodePoint(c) || !continuesWord(c)) {
            endWord();
        } else if (c >= 0x3040 && rule != Word2Vec.Tokens.SPACES && (Character.isIdeographic(c) || c < 0x3097)) {
            endWord();
            append(c);
            endWord();
        } else {
            append(c == '’' && rule != Word2Vec.Tokens.SPACES ? '\'' : c);
        }
    }

    private boolean continuesWord(int c) {
        if (rule == Word2Vec.Tokens.SPACES) {
            return !Character.isWhitespace(c);
        }
        int type = Character.getType(c);
        // Accents, vowel signs, joiners and an apostrophe belong to the letters before them.
        boolean attaches = type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || c == 0x200C
                || c == 0x200D
                || c == '\''
                || c == '’';
        return Character.isLetterOrDigit(c) || c == '_' || (attaches && length > 0);
    }

    private void append(int c) {
        ascii &= c < 0x80;
        length += Character.toChars(
                c < 0x80 && rule == Word2Vec.Tokens.WORDS ? Character.toLowerCase(c) : c, word, length);
    }

    private void endWord() {
        while (length > 0 && word[length - 1] == '\'' && rule != Word2Vec.Tokens.SPACES) {
            length--;
        }
        if (length > 0 && (ascii || rule == Word2Vec.Tokens.SPACES)) {
            chunk[count++] = lexicon.numberOf(word, length);
        } else if (length > 0) {
            addForeign(new String(word, 0, length));
        }
        length = 0;
        ascii = true;
    }

    private void addForeign(String run) {
        String normal = Normalizer.normalize(
                rule == Word2Vec.Tokens.WORDS ? run.toLowerCase(Locale.ROOT) : run, Normalizer.Form.NFC);
        if (Character.UnicodeScript.of(normal.codePointAt(0)) != Character.UnicodeScript.THAI) {
            chunk[count++] = lexicon.numberOf(normal);
            return;
        }
        // Thai has no spaces, and the platform has its dictionary.
        BreakIterator breaks = BreakIterator.getWordInstance(Locale.forLanguageTag("th"));
        breaks.setText(normal);
        for (int from = 0, to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            chunk[count++] = lexicon.numberOf(normal.substring(from, to));
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
