"""t-SNE beside openTSNE, and Isomap and LLE beside scikit-learn."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock


def save_roll(path: Path, rows: int) -> None:
    random = np.random.default_rng(6)
    turn = random.uniform(1.5 * np.pi, 4.5 * np.pi, rows)
    inputs.save(path, np.column_stack([turn * np.cos(turn), random.uniform(0, 21, rows), turn * np.sin(turn)]))


@inputs.cached(".npy")
def roll(path: Path) -> None:
    save_roll(path, 5_000)


@inputs.cached(".npy")
def long_roll(path: Path) -> None:
    save_roll(path, 50_000)


@inputs.cached(".npy")
def fashion_50_few(path: Path) -> None:
    inputs.save(path, np.load(inputs.fashion_50())[:5_000])


@dataclass
class Map(Case):
    metric = "10 neighbours kept"

    def quality(self, result: Array) -> float:
        from sklearn.neighbors import NearestNeighbors

        def nearest(rows: Array) -> Array:
            return np.asarray(NearestNeighbors(n_neighbors=11).fit(rows).kneighbors(rows[::10])[1][:, 1:])

        return float((nearest(self.load())[:, :, None] == nearest(result)[:, None, :]).any(1).mean())


@dataclass
class Tsne(Map):
    algorithm, peer_name = "tsne", "openTSNE"

    def peer(self, clock: Clock) -> Array:
        from openTSNE import TSNE

        x = self.load()
        with clock():
            return np.asarray(TSNE(n_jobs=-1, random_state=0).fit(x))


@dataclass
class Isomap(Map):
    landmarks: int
    algorithm, peer_name = "isomap", "scikit-learn"

    def options(self) -> list[object]:
        return ["--landmarks", self.landmarks]

    def peer(self, clock: Clock) -> Array:
        from sklearn import manifold

        x = self.load()
        with clock():
            return np.asarray(manifold.Isomap(n_neighbors=10, n_jobs=-1).fit_transform(x))


@dataclass
class Lle(Map):
    algorithm, peer_name = "lle", "scikit-learn"

    def peer(self, clock: Clock) -> Array:
        from sklearn.manifold import LocallyLinearEmbedding

        # In float32 the lowest eigenvalues are lost.
        x = self.load().astype(np.float64)
        with clock():
            return np.asarray(LocallyLinearEmbedding(n_neighbors=12, n_jobs=-1, random_state=0).fit_transform(x))


CASES = [
    Tsne("tsne-small", inputs.small_table),
    Tsne("tsne", inputs.fashion_50),
    Isomap("isomap-exact", roll, 5_000),
    Isomap("isomap-landmarks", roll, 1_000),
    Lle("lle-small", roll),
    Lle("lle-long", long_roll),
    Lle("lle-images", fashion_50_few),
]
