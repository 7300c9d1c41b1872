"""PCA beside scikit-learn's fastest solver."""

from dataclasses import dataclass

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock


@dataclass
class Pca(Case):
    k: int
    algorithm, metric, peer_name = "pca", "variance kept", "scikit-learn"

    def options(self) -> list[object]:
        return ["-k", self.k]

    def peer(self, clock: Clock) -> Array:
        from sklearn.decomposition import PCA

        x = self.load()
        with clock():
            return np.asarray(PCA(self.k, svd_solver="covariance_eigh").fit_transform(x))

    def quality(self, result: Array) -> float:
        x = self.load()
        x -= x.mean(0, dtype=np.float64).astype(x.dtype)
        return float(np.square(x.T @ np.linalg.qr(result)[0]).sum(dtype=np.float64)) / len(x)


CASES = [
    Pca("pca-small", inputs.small_table, 3),
    Pca("pca-narrow", inputs.odd_blobs, 5),
    Pca("pca-wide", inputs.fashion_shifted, 50),
]
