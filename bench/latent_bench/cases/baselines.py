"""Methods that have no well-known fast peer, each beside a stated baseline."""

import struct
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent
from .decompositions import labelled_fashion
from .neural import Rbm
from .sequences import spellings
from .words import dictionary


@inputs.cached(".npy")
def fashion_third(path: Path) -> None:
    inputs.save(path, np.load(inputs.fashion())[:20_011])


@inputs.cached(".npy")
def flags(path: Path) -> None:
    inputs.save(path, inputs.blobs(100_003, 17, 5, seed=7) > 0)


@inputs.cached(".csv")
def tagged_letters(path: Path) -> None:
    """Each letter's tag is the kind of the letter that follows it."""
    with path.open("w") as file:
        file.write("entry,letter,tag\n")
        for number, line in enumerate(spellings().read_text().splitlines()):
            letters = line.split()
            for letter, after in zip(letters, [*letters[1:], "_"], strict=True):
                file.write(f"{number},{letter},{'gap' if after == '_' else 'vowel' if after in 'aeiou' else 'other'}\n")


@inputs.cached(".txt")
def classed_entries(path: Path) -> None:
    """Each dictionary entry's class is the quarter of the alphabet that it lies in."""
    entries = dictionary().read_text().splitlines()
    path.write_text("".join(f"part{4 * i // len(entries)}\t{entry}\n" for i, entry in enumerate(entries) if entry))


def clean_picture() -> Array:
    tiles: Array = np.load(inputs.fashion())[:121].reshape(11, 11, 28, 28).transpose(0, 2, 1, 3).reshape(308, 308)
    return np.kron(tiles > 0.3, np.ones((4, 4), bool))


def noisy_pixels() -> Array:
    clean = clean_picture()
    noisy: Array = clean ^ (np.random.default_rng(8).random(clean.shape) < 0.1)
    return noisy


@inputs.cached(".png")
def noisy_picture(path: Path) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    pixels = noisy_pixels()
    header = struct.pack(">IIBBBBB", *pixels.shape[::-1], 8, 0, 0, 0, 0)
    lines = zlib.compress(np.pad(pixels.astype(np.uint8) * 255, ((0, 0), (1, 0))).tobytes())
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", lines) + chunk(b"IEND", b""))


class ColdOnly(Case):
    def warm(self, latent: Latent) -> dict[str, float]:
        return {}

    def result_column(self, latent: Latent, name: str) -> Array:
        import pandas

        latent.timed(self.algorithm, self.data(), *self.options(), "-o", latent.folder / "result.csv")
        return np.asarray(pandas.read_csv(latent.folder / "result.csv")[name])


class Markov(ColdOnly):
    algorithm, metric, peer_name = "markov", "log-likelihood", "Python's Counter"

    def ours(self, latent: Latent) -> Array:
        return self.result_column(latent, "score")

    def peer(self, clock: Clock) -> Array:
        lines = [["", *line.split()] for line in self.data().read_text().splitlines()]
        with clock():
            moves = Counter(move for line in lines for move in zip(line, line[1:], strict=False))
            visits = Counter(word for line in lines for word in line[:-1])
            logs = dict(zip(moves, np.log([count / visits[move[0]] for move, count in moves.items()]), strict=True))
            return np.array([sum(map(logs.__getitem__, zip(line, line[1:], strict=False))) for line in lines])

    def quality(self, result: Array) -> float:
        return float(result.sum())


class Tagger(ColdOnly):
    algorithm, metric, peer_name = "tagger", "training accuracy", "pandas' counts, hmmlearn's Viterbi"

    def options(self) -> list[object]:
        return ["--sequence-column", "entry", "--symbol-column", "letter", "--target", "tag"]

    def ours(self, latent: Latent) -> Array:
        return self.result_column(latent, "tag_2")

    def peer(self, clock: Clock) -> Array:
        import pandas
        from hmmlearn.hmm import CategoricalHMM

        table = pandas.read_csv(self.data())
        with clock():
            (letters, _), (tags, names) = pandas.factorize(table.letter), pandas.factorize(table.tag)
            model = CategoricalHMM(len(names))
            model.startprob_ = np.bincount(tags) / len(tags)
            model.transmat_ = pandas.crosstab(tags[:-1], tags[1:], normalize="index").to_numpy()
            model.emissionprob_ = pandas.crosstab(tags, letters, normalize="index").to_numpy()
            return np.asarray(names[model.predict(letters[:, None], table.groupby("entry").size().to_numpy())])

    def quality(self, result: Array) -> float:
        import pandas

        return float((result == pandas.read_csv(self.data()).tag).mean())


class SequenceClassifier(ColdOnly):
    algorithm, metric, peer_name = "sequence-classifier", "training accuracy", "scikit-learn's naive Bayes on pairs"

    def lines(self) -> Array:
        return np.array([line.split("\t") for line in self.data().read_text().splitlines()], object)

    def ours(self, latent: Latent) -> Array:
        return self.result_column(latent, "class")

    def peer(self, clock: Clock) -> Array:
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.naive_bayes import MultinomialNB

        classes, texts = self.lines().T
        with clock():
            pairs = CountVectorizer(ngram_range=(2, 2), token_pattern=r"\S+").fit_transform(texts)
            return np.asarray(MultinomialNB(alpha=0.1).fit(pairs, classes).predict(pairs))

    def quality(self, result: Array) -> float:
        return float((result == self.lines()[:, 0]).mean())


class Dbn(Rbm):
    algorithm, peer_name = "dbn", "scikit-learn's RBMs, stacked"

    def options(self) -> list[object]:
        return ["--layers", "200,50", "--epochs", 3, "--batch-size", 64]

    def peer(self, clock: Clock) -> Array:
        from sklearn.neural_network import BernoulliRBM

        x = self.load()
        with clock():
            for units in (200, 50):
                x = BernoulliRBM(units, learning_rate=0.05, batch_size=64, n_iter=3, random_state=0).fit_transform(x)
        return x


class Classifier(ColdOnly):
    algorithm, metric, peer_name = "classifier", "training accuracy", "scikit-learn's MLP"

    def options(self) -> list[object]:
        return ["--target", "column785", "--layers", 100, "--pretraining", "none", "--epochs", 3]

    def peer(self, clock: Clock) -> Array:
        from sklearn.neural_network import MLPClassifier

        table = self.load()
        x, classes = np.ascontiguousarray(table[:, :-1]), table[:, -1]
        with clock():
            return np.asarray(MLPClassifier(batch_size=128, max_iter=3, random_state=0).fit(x, classes).predict(x))

    def quality(self, result: Array) -> float:
        return float((result.ravel() == self.load()[:, -1]).mean())


class Boltzmann(Case):
    algorithm, metric, peer_name = "boltzmann", "log-likelihood per row", "SciPy's L-BFGS over every state"

    def peer(self, clock: Clock) -> Array:
        from scipy.optimize import minimize
        from scipy.special import logsumexp

        x = self.load().astype(np.float64)
        units = x.shape[1]
        with clock():
            states = (np.arange(2**units)[:, None] >> np.arange(units) & 1).astype(np.float64)
            seen = x.T @ x / len(x)

            def loss(flat: Array) -> tuple[float, Array]:
                logs = (states @ flat.reshape(units, units) * states).sum(1)
                total = logsumexp(logs)
                return total - flat @ seen.ravel(), ((states.T * np.exp(logs - total)) @ states - seen).ravel()

            best = minimize(loss, np.zeros(units * units), jac=True, method="L-BFGS-B", options={"gtol": 1e-4})
        return np.array([-best.fun])

    def quality(self, result: Array) -> float:
        return float(result.mean())


class RandomField(ColdOnly):
    """Both sides are judged by how many pixels they change, beside the tenth that noise flipped."""

    algorithm, metric, peer_name = "mrf", "share of pixels changed", "NumPy's iterated conditional modes"

    def options(self) -> list[object]:
        return ["--inference", "icm", "--flip-rate", 0.1, "--coupling", 1]

    def ours(self, latent: Latent) -> Array:
        summary = latent.timed(self.algorithm, self.data(), *self.options(), "-o", latent.folder / "clean.png")
        return np.array(summary["result"]["pixels_changed"] / noisy_pixels().size)

    def peer(self, clock: Clock) -> Array:
        seen = noisy_pixels().astype(np.float32) * 2 - 1
        with clock():
            spins, before = np.pad(seen, 1), None
            black = np.indices(seen.shape).sum(0) % 2 == 0
            while before is None or (before != spins).any():
                before = spins.copy()
                for half in (black, ~black):
                    around = spins[:-2, 1:-1] + spins[2:, 1:-1] + spins[1:-1, :-2] + spins[1:-1, 2:]
                    np.copyto(spins[1:-1, 1:-1], np.sign(around + np.float32(np.log(9) / 2) * seen), where=half)
        return np.array((spins[1:-1, 1:-1] != seen).mean())

    def quality(self, result: Array) -> float:
        return float(result)


CASES = [
    Markov("markov", dictionary),
    Tagger("tagger", tagged_letters),
    SequenceClassifier("sequence-classifier", classed_entries),
    Dbn("dbn", fashion_third),
    Classifier("classifier", labelled_fashion),
    Boltzmann("boltzmann", flags),
    RandomField("mrf", noisy_picture),
]
