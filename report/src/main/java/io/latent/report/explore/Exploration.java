package io.latent.report.explore;

import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.Words;
import io.latent.model.Options;
import io.latent.prepare.PipelineModel;
import io.latent.report.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What an {@link Explorer} found in a table. */
public final class Exploration {
    final Table table;
    final Options options;
    final Survey survey;
    final Space space;
    final Grouping grouping;
    final int[] clusters;
    final Layout layout;
    final Neighbourhoods neighbourhoods;
    private final Findings findings;

    Exploration(
            Table table,
            Options options,
            Survey survey,
            Space space,
            Grouping grouping,
            int[] clusters,
            Layout layout,
            Neighbourhoods neighbourhoods) {
        this.table = table;
        this.options = options;
        this.survey = survey;
        this.space = space;
        this.grouping = grouping;
        this.clusters = clusters;
        this.layout = layout;
        this.neighbourhoods = neighbourhoods;
        findings = new Findings(survey, space, grouping, clusters, neighbourhoods);
    }

    /** Returns whether the rows fall into groups that have gaps between them. */
    public boolean hasGroups() {
        return grouping.kind() == Grouping.Kind.GROUPS;
    }

    /** Returns the number of groups or segments: 1 if there are none. */
    public int k() {
        return Math.max(1, grouping.chosen().verdict().groups());
    }

    /** Returns the main finding, in a sentence. */
    public String headline() {
        return findings.headline();
    }

    /** Returns the other findings, in a sentence or two each. */
    public List<String> findings() {
        return findings.points().stream()
                .map(point -> (point.lead() + " " + point.rest()).strip())
                .toList();
    }

    /** Returns what was done to the data. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(survey.notes());
        notes.addAll(space.notes());
        if (grouping.rows() < clusters.length - space.giants()) {
            notes.add("Sought groups in a random " + Words.count(grouping.rows(), "row")
                    + ", and then labelled every row.");
        }
        if (space.ordinary().length < clusters.length - space.giants()) {
            notes.add("Took medians, neighbours and the map's layout from a random "
                    + Words.count(space.ordinary().length, "row") + ".");
        }
        return notes;
    }

    /** Returns the figures for a summary, by name. */
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("real_groups", hasGroups());
        if (k() > 1) {
            figures.put("method", grouping.chosen().method());
            figures.put(
                    "sizes",
                    IntStream.range(0, k())
                            .mapToObj(group -> Arrays.stream(clusters)
                                    .filter(label -> label == group)
                                    .count())
                            .toList());
            figures.put("stability", grouping.stability());
        }
        return figures;
    }

    /**
     * Returns, for each row of the table: its cluster (-1 for none); the confidence, which is the share of its nearest rows
     * in the same cluster; its anomaly score, for which 1 is typical; and its place on the map.
     */
    public Table labels() {
        Table rows = Table.of(
                NumberColumn.of("cluster", clusters),
                NumberColumn.of("confidence", neighbourhoods.confidence()),
                NumberColumn.of("anomaly", neighbourhoods.anomaly()));
        return space.prepared().spread(rows.append(Table.of(neighbourhoods.places(), List.of("map_x", "map_y"))));
    }

    /** Returns the whole pipeline, which gives new tables the same clusters. */
    public PipelineModel model() {
        return PipelineModel.of(space.prepared().model(), space.stepsTo(grouping.model()));
    }

    /** Returns the page, for a table that was read from the named file. */
    public Page page(String file) {
        return new ExplorePage(this, findings).build(file);
    }
}
