package io.latent.io;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A column's cells before it has a type, and what they show. Positions are rows, or -1 for none. */
final class RawColumn {
    // A column with more kinds of word than this, in more than a hundredth of its rows, is one of codes.
    private static final int FEW_WORDS = 3;

    final String name;
    final List<String> cells;
    /** The cells that their format itself calls numbers, which always have a decimal point. */
    final BitSet typed;

    int firstWord = -1;
    int firstPointOnly = -1;
    int firstCommaOnly = -1;
    int firstAmbiguous = -1;
    int firstOtherUnit = -1;

    private final Set<String> kindsOfWord = new HashSet<>();
    private int numbers;
    private int words;
    private String unit = "";
    private int firstBareAboveOne = -1;
    private boolean allIntegers = true;
    private boolean anyCode;
    private boolean anySmallInteger;
    private boolean anyGroupEndsInZero;

    RawColumn(String name, List<String> cells, BitSet typed, MissingWords missing) {
        this.name = name;
        this.cells = cells;
        this.typed = typed;
        for (int row = 0; row < cells.size() && words <= cells.size() / 2; row++) {
            String cell = cells.get(row).strip();
            if (missing.contains(cell)) {
                continue;
            }
            Numeral numeral = Numeral.of(cell);
            if (numeral == null) {
                countWord(cell, row);
            } else {
                countNumber(numeral, row);
            }
        }
        if (unit.equals("%") && firstOtherUnit < 0) {
            firstOtherUnit = firstBareAboveOne;
        }
    }

    private void countWord(String cell, int row) {
        words++;
        firstWord = first(firstWord, true, row);
        if (kindsOfWord.size() <= FEW_WORDS) {
            kindsOfWord.add(cell);
        }
    }

    private void countNumber(Numeral numeral, int row) {
        numbers++;
        allIntegers &= numeral.isInteger();
        anyCode |= numeral.isCode();
        if (typed.get(row)) {
            return;
        }
        firstPointOnly = first(firstPointOnly, Double.isNaN(numeral.withComma()), row);
        firstCommaOnly = first(firstCommaOnly, Double.isNaN(numeral.withPoint()), row);
        firstAmbiguous = first(firstAmbiguous, numeral.isAmbiguous(), row);
        anySmallInteger |= numeral.isInteger()
                && numeral.withPoint() != 0
                && numeral.digits().length() <= 3;
        anyGroupEndsInZero |= numeral.isAmbiguous() && numeral.digits().endsWith("0");
        unit = unit.isEmpty() ? numeral.unit() : unit;
        boolean bare = numeral.unit().isEmpty();
        firstOtherUnit = first(firstOtherUnit, !bare && !numeral.unit().equals(unit), row);
        firstBareAboveOne = first(firstBareAboveOne, bare && Math.abs(numeral.withPoint()) > 1, row);
    }

    private static int first(int known, boolean found, int row) {
        return known < 0 && found ? row : known;
    }

    /** Returns whether the column is plainly text: words, or codes that a double would alter. */
    boolean isText() {
        boolean strays = numbers >= words && (kindsOfWord.size() <= FEW_WORDS || words <= numbers / 100);
        return (words > 0 && !strays) || (allIntegers && anyCode);
    }

    /** Returns whether it has the likes of 214 and 9,600: decimals would either all be padded, or none. */
    boolean showsGrouping() {
        return anySmallInteger && anyGroupEndsInZero;
    }
}
