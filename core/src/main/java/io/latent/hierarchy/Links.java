package io.latent.hierarchy;

/** Joins of two clusters, each named by any of its rows. They may come in any order that puts a tied join after its parts. */
final class Links {
    final int[] firsts;
    final int[] seconds;
    final double[] heights;
    private int count;

    Links(int rows) {
        firsts = new int[rows - 1];
        seconds = new int[rows - 1];
        heights = new double[rows - 1];
    }

    void add(int first, int second, double height) {
        firsts[count] = first;
        seconds[count] = second;
        heights[count++] = height;
    }

    int count() {
        return count;
    }

    boolean isComplete() {
        return count == heights.length;
    }
}
