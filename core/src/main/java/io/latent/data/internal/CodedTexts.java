package io.latent.data.internal;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;
import java.util.function.ToIntFunction;

/** A list that holds a number for each cell, as ids and categories are best kept. Two numbers may have one text. Immutable. */
public final class CodedTexts extends AbstractList<String> implements RandomAccess {
    private final String[] texts;
    private final int[] codes;

    /** Takes over the arrays. */
    public CodedTexts(String[] texts, int[] codes) {
        this.texts = texts;
        this.codes = codes;
    }

    @Override
    public String get(int row) {
        return texts[codes[row]];
    }

    @Override
    public int size() {
        return codes.length;
    }

    public CodedTexts select(int[] rows) {
        int[] picked = new int[rows.length];
        Arrays.setAll(picked, row -> codes[rows[row]]);
        return new CodedTexts(texts, picked);
    }

    /** Returns each cell's number under a numbering, which is asked once about each text, in order of first appearance. */
    public int[] numbered(ToIntFunction<String> numbering) {
        int unknown = Integer.MIN_VALUE;
        int[] known = new int[texts.length];
        Arrays.fill(known, unknown);
        int[] numbers = new int[codes.length];
        for (int row = 0; row < codes.length; row++) {
            if (known[codes[row]] == unknown) {
                known[codes[row]] = numbering.applyAsInt(texts[codes[row]]);
            }
            numbers[row] = known[codes[row]];
        }
        return numbers;
    }
}
