"""Hidden Markov models beside hmmlearn: Baum-Welch, scoring and Viterbi."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent
from .words import dictionary

ITERATIONS = 30


@inputs.cached(".txt")
def spellings(path: Path) -> None:
    """Dictionary entries of unequal length, a letter at a time."""
    entries = dictionary().read_text().splitlines()[5000:9000]
    path.write_text("".join(" ".join(entry.replace(" ", "_")) + "\n" for entry in entries))


def true_spells() -> Array:
    random = np.random.default_rng(3)
    return np.repeat(random.integers(6, size=8000), random.geometric(1 / 50, size=8000))


@inputs.cached(".npy")
def spells(path: Path) -> None:
    random, states = np.random.default_rng(4), true_spells()
    noise = random.uniform(0.5, 1.5, (6, 5))[states] * random.normal(size=(len(states), 5))
    inputs.save(path, random.normal(size=(6, 5))[states] + noise)


@dataclass
class BaumWelch(Case):
    k: int
    algorithm, metric, peer_name = "hmm", "log-likelihood", "hmmlearn"

    def options(self) -> list[object]:
        return ["-k", self.k, "--covariance", "diagonal", "--max-iterations", ITERATIONS, "--tolerance", 0]

    def observations(self) -> tuple[Array, list[int] | None]:
        if self.data().suffix == ".npy":
            return self.load().astype(np.float64), None
        lines = [line.split() for line in self.data().read_text().splitlines()]
        return np.unique(np.concatenate(lines), return_inverse=True)[1].reshape(-1, 1), list(map(len, lines))

    def fit_peer(self, clock: Clock) -> Any:  # noqa: ANN401
        from hmmlearn import hmm

        steps, lengths = self.observations()
        kind = hmm.CategoricalHMM if lengths else hmm.GaussianHMM
        with clock():
            model = kind(self.k, n_iter=ITERATIONS, tol=-np.inf, implementation="scaling", random_state=0)
            return model.fit(steps, lengths)

    def ours(self, latent: Latent) -> Array:
        summary = latent.timed(self.algorithm, self.data(), *self.options(), "--restarts", 1)
        return np.array([summary["result"]["log_likelihood"]])

    def warm(self, latent: Latent) -> dict[str, float]:
        return latent.java("HmmTiming", self.data(), *self.options(), "--restarts", 1)

    def peer(self, clock: Clock) -> Array:
        return np.array([self.fit_peer(clock).score(*self.observations())])

    def quality(self, result: Array) -> float:
        return float(result.sum())


class Scoring(BaumWelch):
    """Each side applies the model that it fitted. The whole process includes that fit."""

    output = "score"

    def ours(self, latent: Latent) -> Array:
        model, result = latent.folder / "hmm.latent", latent.folder / "result.npy"
        latent.timed(self.algorithm, self.data(), *self.options(), "--restarts", 1, "--save", model)
        fit = latent.measurement
        latent.timed("apply", model, self.data(), "--what", self.output, "-o", result)
        latent.measurement.wall += fit.wall
        return np.asarray(np.load(result)).ravel()

    def warm(self, latent: Latent) -> dict[str, float]:
        return {"fit": super().warm(latent)[self.output]}

    def peer(self, clock: Clock) -> Array:
        model, observations = self.fit_peer(Clock()), self.observations()
        with clock():
            return np.atleast_1d(getattr(model, self.output)(*observations))


class Viterbi(Scoring):
    output, metric = "predict", "adjusted Rand index"

    def quality(self, result: Array) -> float:
        from sklearn.metrics import adjusted_rand_score

        return float(adjusted_rand_score(true_spells(), result))


CASES = [
    BaumWelch("hmm-discrete", spellings, 12),
    BaumWelch("hmm-gaussian", spells, 6),
    Scoring("hmm-score", spells, 6),
    Viterbi("hmm-viterbi", spells, 6),
]
