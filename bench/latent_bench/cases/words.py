"""word2vec beside gensim, which also opens our vectors to score them."""

import gzip
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent


@inputs.cached(".txt")
def dictionary(path: Path) -> None:
    """The entries of the GCIDE dictionary as lines of lower-case words, without markup."""
    text = gzip.decompress(Path("/usr/share/dictd/gcide.dict.dz").read_bytes()).decode("latin-1")
    text = re.sub(r"\\[^\\\n]*\\|\[[^\]]*\]", " ", text).lower()
    lines = (re.findall(r"[a-z]+", part) for part in re.split(r"\n\s*\n|\n(?=\S)", text))
    path.write_text("".join(" ".join(words) + "\n" for words in lines if len(words) >= 4))


def scores(vectors: Any) -> Array:  # noqa: ANN401
    from gensim.test.utils import datapath

    pairs = [vectors.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")]
    return np.array([*pairs, vectors.evaluate_word_analogies(datapath("questions-words.txt"), 10_000)[0]])


@dataclass
class Word2Vec(Case):
    architecture: str
    algorithm, metric, peer_name = "word2vec", "mean of WordSim-353, SimLex-999 and analogies", "gensim"

    def options(self) -> list[object]:
        return ["--architecture", self.architecture, "--epochs", 3]

    def ours(self, latent: Latent) -> Array:
        from gensim.models import KeyedVectors

        latent.timed(self.algorithm, self.data(), *self.options(), "-o", latent.folder / "vectors.bin")
        return scores(KeyedVectors.load_word2vec_format(latent.folder / "vectors.bin", binary=True))

    def warm(self, latent: Latent) -> dict[str, float]:
        return latent.java("Word2VecTiming", self.data(), *self.options())

    def peer(self, clock: Clock) -> Array:
        from gensim.models import Word2Vec

        skip_gram, threads = self.architecture == "skip-gram", len(os.sched_getaffinity(0))
        with clock():
            model = Word2Vec(corpus_file=str(self.data()), sg=skip_gram, epochs=3, workers=threads)
        return scores(model.wv)

    def quality(self, result: Array) -> float:
        return float(result.mean())


CASES = [Word2Vec("word2vec-skip-gram", dictionary, "skip-gram"), Word2Vec("word2vec-cbow", dictionary, "cbow")]
