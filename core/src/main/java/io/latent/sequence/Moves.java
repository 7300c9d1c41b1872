package io.latent.sequence;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sparse square matrix: for each state, the states that it leads to and the weight of each move. */
record Moves(int[][] targets, double[][] weights) implements Serializable {
    int states() {
        return targets.length;
    }

    /** Returns each state's strongly connected component, by Tarjan's search, with no recursion. */
    int[] components() {
        int[] low = new int[states()];
        int[] entered = new int[states()];
        int[] tried = new int[states()];
        int[] components = new int[states()];
        Arrays.fill(components, -1);
        Deque<Integer> path = new ArrayDeque<>();
        Deque<Integer> open = new ArrayDeque<>();
        int clock = 0;
        for (int root = 0; root < states(); root++) {
            if (entered[root] == 0) {
                path.push(root);
            }
            while (!path.isEmpty()) {
                int state = path.element();
                if (entered[state] == 0) {
                    entered[state] = ++clock;
                    low[state] = clock;
                    open.push(state);
                }
                if (tried[state] == targets[state].length) {
                    path.pop();
                    while (low[state] == entered[state] && components[state] < 0) {
                        components[open.pop()] = state;
                    }
                } else if (entered[targets[state][tried[state]]] == 0) {
                    path.push(targets[state][tried[state]]);
                } else {
                    int next = targets[state][tried[state]++];
                    low[state] = components[next] < 0 ? Math.min(low[state], low[next]) : low[state];
                }
            }
        }
        return components;
    }

    /** Returns the fewest moves from a state to each that it can reach. */
    Map<Integer, Integer> distancesFrom(int source) {
        Map<Integer, Integer> distances = new HashMap<>(Map.of(source, 0));
        Deque<Integer> queue = new ArrayDeque<>(List.of(source));
        while (!queue.isEmpty()) {
            int state = queue.remove();
            for (int next : targets[state]) {
                if (distances.putIfAbsent(next, distances.getOrDefault(state, 0) + 1) == null) {
                    queue.add(next);
                }
            }
        }
        return distances;
    }

    /** Returns the greatest common divisor of the lengths of the cycles in a closed class. */
    int period(int member) {
        Map<Integer, Integer> distances = distancesFrom(member);
        int period = 0;
        for (Map.Entry<Integer, Integer> state : distances.entrySet()) {
            for (int next : targets[state.getKey()]) {
                period = divisor(period, state.getValue() + 1 - distances.getOrDefault(next, 0));
            }
        }
        return Math.max(1, period);
    }

    private static int divisor(int a, int b) {
        return b == 0 ? a : divisor(b, a % b);
    }
}
