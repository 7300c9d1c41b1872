"""SVD, eigenpairs, random projections, ICA and naive Bayes, beside SciPy and scikit-learn."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent

SOURCES = (500_000, 64)


def gaussian_kernel(rows: Array, columns: Array) -> Array:
    kernel: Array = np.exp(
        0.06 * rows @ columns.T - 0.03 * np.square(rows).sum(1)[:, None] - 0.03 * np.square(columns).sum(1)
    )
    return kernel


@inputs.cached(".npy")
def kernel_block(path: Path) -> None:
    x = np.load(inputs.fashion_50())
    inputs.save(path, gaussian_kernel(x[:30_000], x[-8_000:]))


@inputs.cached(".npy")
def kernel_square(path: Path) -> None:
    x = np.load(inputs.fashion_50())[:8_000]
    kernel = gaussian_kernel(x, x)
    inputs.save(path, (kernel + kernel.T) / 2)


@inputs.cached(".mtx")
def word_counts(path: Path) -> None:
    """Documents that each draw 20 words from one of 200 topics, with the long tail of real words."""
    from scipy.io import mmwrite
    from scipy.sparse import coo_array

    random = np.random.default_rng(3)
    documents = np.repeat(np.arange(200_000), 20)
    words = (random.zipf(1.2, len(documents)) + 250 * random.integers(200, size=200_000)[documents]) % 50_000
    mmwrite(path, coo_array((np.ones(len(words), np.float32), (documents, words))).tocsr().log1p())


def sources() -> Array:
    random = np.random.default_rng(4)
    signals = random.laplace(size=SOURCES)
    signals[:, ::2] = random.uniform(-2, 2, size=signals[:, ::2].shape)
    return signals


@inputs.cached(".npy")
def mixtures(path: Path) -> None:
    inputs.save(path, sources() @ np.random.default_rng(5).normal(size=(SOURCES[1], SOURCES[1])))


@inputs.cached(".npy")
def labelled_fashion(path: Path) -> None:
    """The last column is the class: which of the first three components are positive."""
    x = np.load(inputs.fashion_50())
    inputs.save(path, np.column_stack([np.load(inputs.fashion()), (x[:, :3] > 0) @ [1, 2, 4]]))


@dataclass
class Reduction(Case):
    k: int

    def options(self) -> list[object]:
        return ["-k", self.k]

    def load(self) -> Array:
        from scipy.io import mmread

        if self.data().suffix != ".mtx":
            return super().load()
        sparse: Array = mmread(self.data()).tocsr().astype(np.float32)
        return sparse


@dataclass
class Svd(Reduction):
    algorithm, metric, peer_name = "svd", "energy kept", "scikit-learn"

    def peer(self, clock: Clock) -> Array:
        from sklearn.decomposition import TruncatedSVD

        x = self.load()
        solver = "randomized" if isinstance(x, np.ndarray) else "arpack"
        with clock():
            return np.asarray(TruncatedSVD(self.k, algorithm=solver, tol=1e-2, random_state=0).fit_transform(x))

    def quality(self, result: Array) -> float:
        return float(np.square(self.load().T @ np.linalg.qr(result)[0]).sum(dtype=np.float64))


@dataclass
class Eigen(Reduction):
    algorithm, metric, peer_name = "eigen", "sum of eigenvalues", "SciPy"

    def peer(self, clock: Clock) -> Array:
        from scipy.sparse.linalg import eigsh

        x = self.load()
        with clock():
            return np.asarray(eigsh(x, self.k, tol=1e-4)[1])

    def quality(self, result: Array) -> float:
        return float((result * (self.load() @ result)).sum(dtype=np.float64))


@dataclass
class Projection(Reduction):
    kind: str
    algorithm, metric, peer_name = "project", "mean distortion", "scikit-learn"

    def options(self) -> list[object]:
        return [*super().options(), "--kind", self.kind]

    def peer(self, clock: Clock) -> Array:
        from sklearn.random_projection import GaussianRandomProjection, SparseRandomProjection

        densities = {"sign": 1.0, "achlioptas": 1 / 3, "very-sparse": "auto"}
        projection = (
            SparseRandomProjection(self.k, density=densities[self.kind], dense_output=True, random_state=0)
            if self.kind in densities
            else GaussianRandomProjection(self.k, random_state=0)
        )
        x = self.load()
        with clock():
            return np.asarray(projection.fit_transform(x))

    def quality(self, result: Array) -> float:
        x = self.load()
        before = (
            (x[:2000] - x[2000:4000]) ** 2 if isinstance(x, np.ndarray) else (x[:2000] - x[2000:4000]).power(2)
        ).sum(1)
        return float(np.abs(np.square(result[:2000] - result[2000:4000]).sum(1) / np.ravel(before) - 1).mean())


@dataclass
class Ica(Reduction):
    algorithm, metric, peer_name = "ica", "worst match to a source", "scikit-learn"

    def peer(self, clock: Clock) -> Array:
        from sklearn.decomposition import FastICA

        x = self.load()
        with clock():
            return np.asarray(FastICA(self.k, whiten_solver="eigh", random_state=0).fit_transform(x))

    def quality(self, result: Array) -> float:
        return float(np.abs(np.corrcoef(sources().T, result.T)[: self.k, self.k :]).max(1).min())


@dataclass
class NaiveBayes(Case):
    algorithm, metric, peer_name = "naive-bayes", "training accuracy", "scikit-learn"

    def options(self) -> list[object]:
        return ["--target", "column785"]

    def warm(self, latent: Latent) -> dict[str, float]:
        return {}

    def peer(self, clock: Clock) -> Array:
        from sklearn.naive_bayes import GaussianNB

        table = self.load()
        x, classes = np.ascontiguousarray(table[:, :-1]), table[:, -1]
        with clock():
            return np.asarray(GaussianNB().fit(x, classes).predict(x))

    def quality(self, result: Array) -> float:
        return float((result.ravel() == self.load()[:, -1]).mean())


CASES = [
    Svd("svd-small", inputs.small_table, 3),
    Svd("svd-dense", kernel_block, 100),
    Svd("svd-sparse", word_counts, 100),
    Eigen("eigen", kernel_square, 50),
    *(
        Projection(f"project-{kind}", inputs.fashion, 256, kind)
        for kind in ("gaussian", "sign", "achlioptas", "very-sparse")
    ),
    *(Projection(f"project-words-{kind}", word_counts, 256, kind) for kind in ("gaussian", "very-sparse")),
    Ica("ica", mixtures, SOURCES[1]),
    NaiveBayes("naive-bayes", labelled_fashion),
]
