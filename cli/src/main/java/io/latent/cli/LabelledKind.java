package io.latent.cli;

/** Serves the algorithms that fit on a table of which some rows are labelled. Their models apply as any table's do. */
final class LabelledKind implements InputKind {
    private final TableKind tables = new TableKind();

    @Override
    public boolean serves(Algorithm<?, ?> algorithm) {
        return algorithm.input() == Labelled.class;
    }

    @Override
    public void declareFit(Syntax syntax, Algorithm<?, ?> algorithm) {
        syntax.text("--label", "TEXT", "Column of classes, which is empty where the class is not known");
        tables.declareFit(syntax, algorithm);
    }

    @Override
    public void declareApply(Syntax syntax) {
        tables.declareApply(syntax);
    }

    @Override
    public Fit fit(Algorithm<?, ?> algorithm, Options options, Call call) throws IOException {
        Arguments arguments = call.arguments();
        String label = arguments.required("--label");
        Optional<Path> output = call.claimTable("-o");
        Preparation preparation =
                Preparation.of(arguments.fill(Preparation.ALGORITHM.defaults())).ignore(label);
        String file = arguments.get(0);
        Table table = call.readTable(file);
        Prepared prepared = call.about(file, () -> preparation.prepare(table, call.context()));
        Labelled rows = Labelled.of(prepared.matrix(), prepared.keptOf(table.column(label)));
        Fitted<?> fitted =
                call.about(file, () -> algorithm.on(Labelled.class).estimator(options).fitted(rows, call.context()));
        if (output.isPresent()) {
            call.writeResult(output.get(), table, prepared.spread(fitted.result()));
        }
        PipelineModel model = PipelineModel.of(prepared.model(), List.of((MatrixModel) fitted.model()));
        return new Fit(model, table, Summary.of(model).rows(table.rows()).fit(model));
    }

    @Override
    public Summary apply(Model model, Optional<Output> what, Call call) throws IOException {
        return tables.apply(model, what, call);
    }

    @Override
    public Summary sample(Model model, int count, long seed, Call call) throws IOException {
        return tables.sample(model, count, seed, call);
    }
}
