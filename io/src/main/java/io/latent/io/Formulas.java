package io.latent.io;

/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe before it. Text that looks guarded already gets
 * one more, so that taking one off always gives back the original.
 */
final class Formulas {
    private Formulas() {}

    static String guard(String cell) {
        boolean harmless =
                !startsFormula(cell) || cell.equals("-") || (cell.charAt(0) != '\'' && Numeral.of(cell) != null);
        return harmless ? cell : "'" + cell;
    }

    static String unguard(String cell) {
        return cell.startsWith("'") && startsFormula(cell) ? cell.substring(1) : cell;
    }

    private static boolean startsFormula(String cell) {
        int at = 0;
        while (at < cell.length() && (cell.charAt(at) == '\'' || cell.charAt(at) == ' ')) {
            at++;
        }
        return at < cell.length() && "=+-@\t\r".indexOf(cell.charAt(at)) >= 0;
    }
}
