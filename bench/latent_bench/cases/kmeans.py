"""k-means beside scikit-learn and faiss."""

from dataclasses import dataclass

import numpy as np

from .. import inputs
from ..case import FAISS, Array, Case, Clock


@dataclass
class KMeans(Case):
    k: int
    algorithm, metric, peer_name = "kmeans", "inertia", "scikit-learn"

    def options(self) -> list[object]:
        return ["-k", self.k]

    def peer(self, clock: Clock) -> Array:
        from sklearn.cluster import KMeans

        x = self.load()
        with clock():
            return np.asarray(KMeans(self.k, random_state=0).fit_predict(x))

    def quality(self, result: Array) -> float:
        x = self.load()
        return float(sum(x[result == c].var(0, dtype=np.float64).sum() * (result == c).sum() for c in set(result)))


class KMeansBesideFaiss(KMeans):
    peer_name, environment = "faiss, 25 iterations", "faiss"
    packages = FAISS

    def peer(self, clock: Clock) -> Array:
        import faiss

        x = self.load()
        with clock():
            model = faiss.Kmeans(x.shape[1], self.k, niter=25, max_points_per_centroid=len(x))
            model.train(x)
            return np.asarray(model.assign(x)[1])


class MiniBatch(KMeans):
    def options(self) -> list[object]:
        return ["-k", self.k, "--batch-size", 1024]

    def peer(self, clock: Clock) -> Array:
        from sklearn.cluster import MiniBatchKMeans

        x = self.load()
        with clock():
            return np.asarray(MiniBatchKMeans(self.k, batch_size=1024, random_state=0).fit_predict(x))


CASES = [
    KMeans("kmeans-small", inputs.small_table, 8),
    KMeans("kmeans-blobs", inputs.odd_blobs, 41),
    MiniBatch("kmeans-mini-batch", inputs.odd_blobs, 41),
    KMeansBesideFaiss("kmeans-wide", inputs.fashion, 256),
    KMeansBesideFaiss("kmeans-tall", inputs.fashion_patches, 128),
]
