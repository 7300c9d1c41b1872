package io.latent.report.explore;

import io.latent.data.Column;
import io.latent.data.InvalidInputException;
import io.latent.data.Matrix;
import io.latent.data.NumberColumn;
import io.latent.data.Ratings;
import io.latent.data.Table;
import io.latent.data.TextColumn;
import io.latent.data.internal.Words;
import io.latent.distance.internal.UnitRows;
import io.latent.model.Options;
import io.latent.parallel.Context;
import io.latent.recommend.Als;
import io.latent.recommend.AlsModel;
import io.latent.recommend.Associations;
import io.latent.recommend.AssociationsModel.Rule;
import io.latent.recommend.Recommender;
import io.latent.report.models.StrongRules;
import io.latent.report.page.Block;
import io.latent.report.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What an {@link Explorer} found in ratings or baskets. Each common item gets a vector from who took it, by implicit
 * alternating least squares, and those vectors are explored as the rows of any table are.
 */
public final class ItemExploration implements Overview {
    private static final double MOST_WORK = 1e8;
    private static final int MOST_MAPPED = 1_500;
    private static final int FEWEST_MAPPED = 30;
    private static final int FEWEST_TAKERS = 10;
    private static final int ITEMS_PER_FACTOR = 20;
    private static final double LEAST_SUPPORT = 0.0025;
    private static final double LEAST_LIFT = 1.3;

    final Interactions data;
    final Options options;
    final Tallies tallies;
    /** The pairs of items that are taken together far more than chance would have it, by falling lift. */
    final List<Rule> rules;
    /** The items on the map, the commonest first. */
    final int[] mapped;
    /** The exploration of their vectors. */
    final Exploration map;

    private final int sampledOwners;
    private final int factors;
    private final ItemFindings findings;
    private final Context context;

    ItemExploration(Interactions data, Options options, Context context) {
        this.data = data;
        this.options = options;
        this.context = context;
        long seed = options.get(Options.SEED);
        tallies = new Tallies(data.ratings());
        Ratings sample = tallies.sampled(MOST_WORK, seed);
        if (sample.items().size() < 3 || tallies.ownerCounts.length < 3) {
            throw InvalidInputException.of("exploring needs at least 3 items and 3 %ss", data.owner());
        }
        sampledOwners = sample.users().size();
        rules = StrongRules.of(Associations.defaults()
                .minSupport(LEAST_SUPPORT)
                .minLift(LEAST_LIFT)
                .fit(sample, context));
        int[] known = Arrays.stream(tallies.commonest)
                .filter(item -> sample.items().indexOf(id(item)) >= 0)
                .toArray();
        long common = Arrays.stream(known)
                .filter(item -> tallies.itemCounts[item] >= FEWEST_TAKERS)
                .count();
        mapped = Arrays.stream(known)
                .limit(Math.min(MOST_MAPPED, Math.max(FEWEST_MAPPED, common)))
                .toArray();
        // With a factor to itself, a common item would be like no other.
        factors = Math.min(mapped.length, Math.max(6, Math.min(24, mapped.length / ITEMS_PER_FACTOR)));
        AlsModel als = Als.of(factors).implicit(true).seed(seed).fit(sample, context);
        Matrix vectors = als.itemFactors()
                .select(Arrays.stream(mapped)
                        .map(item -> als.items().indexOf(id(item)))
                        .toArray());
        Table table = Table.of(UnitRows.of(vectors, context));
        map = Explorer.of(options.with(Explorer.COLUMNS, table.names())).explore(table, context);
        findings = new ItemFindings(this);
    }

    private String id(int item) {
        return tallies.pairs.items().name(item);
    }

    String title(int item) {
        return data.title(id(item));
    }

    /** Returns how many pairs of owner and item there were, repeats included. */
    public int rows() {
        return data.ratings().size();
    }

    boolean isRated() {
        return tallies.pairs.hasValues();
    }

    /** Returns a group's items, the commonest first. */
    int[] members(int group) {
        return Arrays.stream(Statistics.rowsOf(map.clusters, group))
                .map(i -> mapped[i])
                .toArray();
    }

    @Override
    public String headline() {
        return findings.headline();
    }

    @Override
    public List<String> findings() {
        return findings.points.stream().map(Block.Point::text).toList();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(List.of(
                "Read the file as " + data.owner() + "s and their items. --as table reads it as a plain table."));
        int repeats = data.ratings().size() - tallies.pairs.size();
        if (repeats > 0) {
            notes.add("Counted each pair of " + data.owner() + " and item once, which left out "
                    + Words.count(repeats, "repeat") + ".");
        }
        if (sampledOwners < tallies.ownerCounts.length) {
            notes.add("Took the pairs of items and the map from a random " + Words.count(sampledOwners, data.owner())
                    + ".");
        }
        notes.add("Looked at the pairs of items that " + Words.percent(LEAST_SUPPORT) + " of " + data.owner()
                + "s have, or more.");
        notes.add("Gave the " + Words.count(mapped.length, "commonest item") + " " + factors
                + " factors each, from which " + data.owner() + "s have them, and sought groups among those.");
        return notes;
    }

    @Override
    public Map<String, Object> figures() {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put(data.owner() + "_count", tallies.ownerCounts.length);
        figures.put("item_count", tallies.itemCounts.length);
        figures.putAll(map.figures());
        return figures;
    }

    /** Returns the items, the commonest first, with their counts and any titles and mean ratings. */
    @Override
    public Table table() {
        int[] items = tallies.commonest;
        List<String> ids = Arrays.stream(items).mapToObj(this::id).toList();
        List<Column> columns = new ArrayList<>(List.of(new TextColumn("item", ids)));
        if (!data.titles().isEmpty()) {
            columns.add(new TextColumn(
                    "title",
                    ids.stream().map(id -> data.titles().getOrDefault(id, "")).toList()));
        }
        columns.add(NumberColumn.of(
                "count",
                Arrays.stream(items).map(item -> (int) tallies.itemCounts[item]).toArray()));
        if (isRated()) {
            columns.add(NumberColumn.of(
                    "mean_rating",
                    Arrays.stream(items).mapToDouble(tallies::mean).toArray()));
        }
        return Table.of(columns);
    }

    /** An item that is too rare to be placed has empty cells. */
    @Override
    public Table labels() {
        int[] places = new int[tallies.itemCounts.length];
        Arrays.fill(places, -1);
        IntStream.range(0, mapped.length).forEach(place -> places[mapped[place]] = place);
        return map.labels()
                .select(Arrays.stream(tallies.commonest)
                        .map(item -> places[item])
                        .toArray());
    }

    /** Fits a recommender on all the data: {@link Als} for ratings, and otherwise {@link Associations}. */
    @Override
    public Recommender model() {
        return isRated()
                ? Als.defaults().seed(options.get(Options.SEED)).fit(data.ratings(), context)
                : Associations.defaults().fit(data.ratings(), context);
    }

    @Override
    public Page page(String file, Options reading) {
        return new ItemPage(this, findings).build(new Recipe(file, reading, options));
    }
}
