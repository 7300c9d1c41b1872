"""Building and searching an index, beside faiss."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import FAISS, Array, Case, Clock, Input, Latent

JUDGED = 200  # queries whose true neighbours are found


def write_embeddings(path: Path, rows: int, seed: int) -> None:
    """Simulated 768-d embeddings: 2,000 overlapping topics, with a spectrum that fades."""
    shared, random = np.random.default_rng(0), np.random.default_rng(seed)
    topics = shared.standard_normal((2000, 768), dtype=np.float32)
    spectrum = shared.permutation(np.arange(4, 772) ** -0.75).astype(np.float32)
    vectors = np.lib.format.open_memmap(path, "w+", np.float32, (rows, 768))
    for part in np.array_split(vectors, rows // 10_000):
        noise = random.standard_normal(part.shape, dtype=np.float32)
        part[:] = (topics[random.integers(2000, size=len(part))] + noise) * spectrum


@inputs.cached(".npy")
def embeddings(path: Path) -> None:
    write_embeddings(path, 1_000_000, seed=1)


@inputs.cached(".npy")
def embedding_queries(path: Path) -> None:
    write_embeddings(path, 10_000, seed=2)


@inputs.cached(".npy")
def fashion_queries(path: Path) -> None:
    inputs.save(path, inputs.images("t10k"))


@dataclass
class Search(Case):
    """Times the queries. faiss gets the fewest probes that reach our default recall."""

    queries: Input
    algorithm, metric, peer_name, environment = "search", "recall@10", "faiss IVF", "faiss"
    packages = FAISS

    def prepare(self) -> None:
        self.data()
        self.queries()

    def ours(self, latent: Latent) -> Array:
        model, result = latent.folder / "index.latent", latent.folder / "result.npy"
        latent.timed("index", self.data(), "--save", model)
        build = latent.measurement
        latent.timed("search", model, self.queries(), "-o", result)
        latent.measurement = build if isinstance(self, Build) else latent.measurement
        return np.asarray(np.load(result))

    def warm(self, latent: Latent) -> dict[str, float]:
        seconds = latent.java("SearchTiming", latent.folder / "index.latent", self.queries())
        return {} if isinstance(self, Build) else seconds

    def peer(self, clock: Clock) -> Array:
        import faiss

        build, search = (clock, Clock()) if isinstance(self, Build) else (Clock(), clock)
        x, queries, truth = self.load(), np.load(self.queries()), self.truth()
        with build():
            index = faiss.index_factory(x.shape[1], f"IVF{int(len(x) ** 0.5)},Flat")
            index.train(x)
            index.add(x)
        while overlap(index.search(queries[:JUDGED], 10)[1], truth) < 0.95:
            index.nprobe += 1
        with search():
            return np.asarray(index.search(queries, 10)[1])

    def truth(self) -> Array:
        x, queries = np.load(self.data(), mmap_mode="r"), np.load(self.queries())[:JUDGED]
        return np.asarray(np.argpartition(np.einsum("ij,ij->i", x, x) - 2 * queries @ x.T, 10)[:, :10])

    def quality(self, result: Array) -> float:
        return overlap(result[:JUDGED], self.truth())


class Build(Search):
    """Times the building of the index."""


def overlap(found: Array, truth: Array) -> float:
    return float((found[:, :, None] == truth[:, None, :]).any(1).mean())


CASES = [
    Search("search-fashion", inputs.fashion, fashion_queries),
    Build("index-million", embeddings, embedding_queries),
    Search("search-million", embeddings, embedding_queries),
]
