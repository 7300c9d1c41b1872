package io.latent.report.explore;

import io.latent.data.NumberColumn;
import io.latent.data.Table;
import io.latent.data.internal.Doubles;
import io.latent.data.internal.Words;
import io.latent.model.MatrixModel;
import io.latent.model.Options;
import io.latent.model.Predictor;
import io.latent.model.internal.Lazy;
import io.latent.parallel.Context;
import io.latent.prepare.PipelineModel;
import io.latent.prepare.RegroupedModel;
import io.latent.report.page.Block;
import io.latent.report.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What an {@link Explorer} found in a table. */
public final class Exploration implements Overview {
    final Table table;
    final Options options;
    final Survey survey;
    final Space space;
    final Grouping grouping;
    final int[] clusters;
    final MapLayout layout;
    final Neighborhoods neighborhoods;
    private final MatrixModel clustering;
    private final Findings findings;
    private final Supplier<Table> labels = Lazy.of(this::labelTable);

    Exploration(Table table, Options options, Explorer.Search search, Context context) {
        this.table = table;
        this.options = options;
        survey = search.survey();
        space = search.space();
        grouping = search.grouping();
        MatrixModel found = grouping.division().model();
        int[] unordered = ((Predictor) found).predict(space.points(), context);
        int[] numbers = bySize(
                unordered, (Integer) Objects.requireNonNull(found.figures().get("k")));
        clustering = RegroupedModel.renumbering(found, numbers);
        clusters = Arrays.stream(unordered)
                .map(label -> label < 0 ? -1 : numbers[label])
                .toArray();
        long seed = options.get(Options.SEED);
        layout = MapLayout.of(survey, space, search.sample(), grouping.kind() == Grouping.Kind.GROUPS, seed, context);
        neighborhoods = Neighborhoods.of(survey, space, clusters, layout, seed, context);
        findings = new Findings(table, survey, space, grouping, clusters, neighborhoods);
    }

    /** Returns each group's number, which is 0 for the largest. */
    private static int[] bySize(int[] labels, int groups) {
        double[] smallness = new double[groups];
        Arrays.stream(labels).filter(label -> label >= 0).forEach(label -> smallness[label]--);
        return Doubles.order(
                Arrays.stream(Doubles.order(smallness)).asDoubleStream().toArray());
    }

    /** Returns whether the rows fall into groups that have gaps between them. */
    public boolean hasGroups() {
        return grouping.kind() == Grouping.Kind.GROUPS;
    }

    /** Returns the number of groups or segments: 1 if there are none. */
    public int k() {
        return grouping.groups();
    }

    @Override
    public String headline() {
        return findings.headline();
    }

    @Override
    public List<String> findings() {
        return findings.points().stream().map(Block.Point::text).toList();
    }

    @Override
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

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("k", k());
        figures.put("real_groups", hasGroups());
        if (k() > 1) {
            figures.put(
                    "method",
                    Words.list(grouping.division()
                            .all()
                            .map(part -> part.trial().method())
                            .distinct()
                            .toList()));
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

    @Override
    public Table table() {
        return table;
    }

    @Override
    public Table labels() {
        return labels.get();
    }

    private Table labelTable() {
        Table rows = Table.of(
                NumberColumn.of("cluster", clusters),
                NumberColumn.of("confidence", neighborhoods.confidence()),
                NumberColumn.of("anomaly", neighborhoods.anomaly()));
        return space.prepared().spread(rows.append(Table.of(neighborhoods.places(), List.of("map_x", "map_y"))));
    }

    /** Returns the whole pipeline, which gives new tables the same clusters. */
    @Override
    public PipelineModel model() {
        return PipelineModel.of(space.prepared().model(), space.stepsTo(clustering));
    }

    @Override
    public Page page(String file, Options reading) {
        return new ExplorePage(this, findings).build(new Recipe(file, reading, options));
    }
}
