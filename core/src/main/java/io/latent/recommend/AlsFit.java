package io.latent.recommend;

import io.latent.model.FitReport;
import io.latent.model.Options;
import io.latent.parallel.Context;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** One fit of {@link Als}, on sides that are in memory or on a cluster. */
record AlsFit(Options options, Feedback feedback, Side users, Side items, Context context) {
    /** Returns a model of the feedback's users, who are either all of the side's or none. */
    AlsModel run(List<String> notes) {
        return feedback.scale.isImplicit() ? ofInterest(notes) : ofRatings(notes);
    }

    private AlsModel ofInterest(List<String> notes) {
        Confidence confidence =
                Confidence.of(feedback.scale, users, items, options.find(Als.CONFIDENCE), options.find(Als.PENALTY));
        InterestFit fit =
                new InterestFit(feedback, users, items, confidence, options.get(Als.K), options.random(), context);
        Interest interest = fit.run(options.get(Als.MAX_ITERATIONS), options.get(Als.TOLERANCE));
        return new AlsModel(options, fit.report(notes), feedback, interest, null);
    }

    private AlsModel ofRatings(List<String> notes) {
        SplittableRandom random = options.random().split();
        Choosers choosers = Choosers.sample(users, items.rows(), random, context);
        Optional<Habits> habits =
                options.find(Als.PENALTY).isPresent() ? Optional.empty() : Habits.find(choosers, random, context);
        RatingsFit fit = new RatingsFit(users, items, habits, options, context);
        FitReport report = fit.run(notes);
        Interest interest = InterestFit.besideRatings(feedback, choosers, random, context);
        Shard.Values known = feedback.isWhole() ? users.gather(context) : Shard.Values.zeros(0, options.get(Als.K));
        return new AlsModel(options, report, feedback, interest, fit.result(known));
    }
}
