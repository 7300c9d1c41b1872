package io.latent.report.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One piece of a page. Everything in it is plain text. */
public sealed interface Block permits Chart, Block.Text, Block.Points, Block.Grid, Block.Code, Block.Card {
    /** How many colours there are before they repeat. */
    int COLOURS = 12;

    record Text(String text) implements Block {}

    record Code(String code) implements Block {}

    record Grid(String caption, List<String> head, List<List<String>> rows) implements Block {}

    /** A panel about one thing, marked with its colour. */
    record Card(int colour, String heading, String aside, List<Block> blocks) implements Block {}

    record Points(List<Point> points) implements Block {
        public static Points of(List<String> sentences) {
            return new Points(sentences.stream()
                    .map(sentence -> new Point(-1, "", sentence))
                    .toList());
        }
    }

    /**
     * A finding.
     *
     * @param colour the colour of its dot, or -1 for no dot
     * @param lead its first words, which are bold
     */
    record Point(int colour, String lead, String rest) {
        public String text() {
            return (lead + " " + rest).strip();
        }
    }

    /** Returns what the template reads for each block, and adds the charts' specifications to a list. */
    static List<Object> fill(List<Block> blocks, List<Object> charts) {
        List<Object> filled = new ArrayList<>();
        for (Block block : blocks) {
            // Every kind is named, since the template would look for an absent one in the enclosing card.
            Map<String, Object> kinds =
                    new HashMap<>(Map.of("text", "", "code", "", "table", "", "card", "", "points", "", "chart", ""));
            if (block instanceof Text text) {
                kinds.put("text", text.text);
            } else if (block instanceof Code code) {
                kinds.put("code", code.code);
            } else if (block instanceof Grid grid) {
                kinds.put("table", Map.of("caption", grid.caption, "head", grid.head, "rows", grid.rows));
            } else if (block instanceof Card card) {
                kinds.put(
                        "card",
                        Map.of(
                                "colour",
                                colour(card.colour),
                                "heading",
                                card.heading,
                                "aside",
                                card.aside,
                                "blocks",
                                fill(card.blocks, charts)));
            } else if (block instanceof Points list) {
                List<?> items = list.points.stream()
                        .map(point -> Map.of("colour", colour(point.colour), "lead", point.lead, "rest", point.rest))
                        .toList();
                kinds.put("points", Map.of("items", items));
            } else if (block instanceof Chart chart) {
                kinds.put("chart", Map.of("index", charts.size(), "kind", chart.kind(), "caption", chart.caption()));
                charts.add(chart.specification());
            }
            filled.add(kinds);
        }
        return filled;
    }

    private static String colour(int index) {
        return index < 0 ? "" : String.valueOf(index % COLOURS);
    }
}
