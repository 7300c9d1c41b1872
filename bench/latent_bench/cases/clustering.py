"""Mixtures, trees, maps and densities beside scikit-learn, fastcluster and R's kohonen."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent

# Prints its seconds, and writes the units' weights.
KOHONEN = """
a <- commandArgs(TRUE)
x <- matrix(readBin(a[1], "double", file.size(a[1]) / 8), ncol = as.integer(a[2]), byrow = TRUE)
grid <- kohonen::somgrid(30, 20, "hexagonal")
set.seed(0)
seconds <- system.time(map <- kohonen::som(x, grid, rlen = 30, mode = a[3], cores = as.integer(a[4])))[3]
writeBin(as.vector(t(map$codes[[1]])), a[1])
cat(seconds)
"""


@inputs.cached(".npy")
def fashion_50_third(path: Path) -> None:
    inputs.save(path, np.load(inputs.fashion_50())[:20_000])


@inputs.cached(".npy")
def fashion_8_third(path: Path) -> None:
    inputs.save(path, np.load(inputs.fashion_50())[:20_000, :8])


@dataclass
@dataclass
class Mixture(Case):
    covariance: str
    algorithm, metric, peer_name = "gmm", "log-likelihood per row", "scikit-learn"

    def options(self) -> list[object]:
        return ["-k", 20, "--covariance", self.covariance, "--max-iterations", 30, "--tolerance", 0]

    def ours(self, latent: Latent) -> Array:
        return np.array(latent.timed(self.algorithm, self.data(), *self.options())["result"]["log_likelihood"])

    def peer(self, clock: Clock) -> Array:
        from sklearn.mixture import GaussianMixture

        x = self.load()
        with clock():
            model = GaussianMixture(20, covariance_type=self.covariance[:4], max_iter=30, tol=0, random_state=0).fit(x)
        return np.array(model.score(x))

    def quality(self, result: Array) -> float:
        return float(result)


@dataclass
class Labelling(Case):
    metric = "share of variance explained"

    def quality(self, result: Array) -> float:
        x = self.load().astype(np.float64)
        return float(1 - sum(x[result == c].var(0).sum() * (result == c).mean() for c in set(result)) / x.var(0).sum())


class SoftKMeans(Labelling):
    algorithm, peer_name = "soft-kmeans", "scikit-learn's spherical mixture, the nearest that it has"

    def options(self) -> list[object]:
        return ["-k", 20]

    def peer(self, clock: Clock) -> Array:
        from sklearn.mixture import GaussianMixture

        x = self.load()
        with clock():
            return np.asarray(GaussianMixture(20, covariance_type="spherical", random_state=0).fit_predict(x))


@dataclass
class Tree(Labelling):
    linkage: str
    algorithm, peer_name = "hclust", "fastcluster"

    def options(self) -> list[object]:
        return ["--linkage", self.linkage, "-k", 50]

    def peer(self, clock: Clock) -> Array:
        import fastcluster
        from scipy.cluster.hierarchy import fcluster

        x = self.load().astype(np.float64)
        link = fastcluster.linkage_vector if self.linkage == "single" else fastcluster.linkage
        with clock():
            return np.asarray(fcluster(link(x, self.linkage), 50, "maxclust"))


class Hdbscan(Labelling):
    algorithm, peer_name = "hdbscan", "scikit-learn"

    def options(self) -> list[object]:
        return ["--min-cluster-size", 25]

    def peer(self, clock: Clock) -> Array:
        from sklearn.cluster import HDBSCAN

        x = self.load()
        with clock():
            return np.asarray(HDBSCAN(min_cluster_size=25, n_jobs=-1, copy=False).fit_predict(x))


@dataclass
class Som(Case):
    training: str
    algorithm, metric, peer_name = "som", "quantisation error", "kohonen"
    environment, packages = "kohonen", ("python=3.12", "numpy", "r-kohonen")

    def options(self) -> list[object]:
        # kohonen ends by moving each row's own unit alone, which a narrow last radius matches.
        return ["--grid", "20x30", "--epochs", 30, "--training", self.training, "--final-radius", 0.25]

    def ours(self, latent: Latent) -> Array:
        model, weights = latent.folder / "map.latent", latent.folder / "weights.npy"
        latent.timed(self.algorithm, self.data(), *self.options(), "--save", model)
        latent("inspect", model, "--array", "centres", "-o", weights)
        return np.asarray(np.load(weights))

    def peer(self, clock: Clock) -> Array:
        x = self.load()
        with tempfile.NamedTemporaryFile() as file:
            x.astype(np.float64).tofile(file.name)
            mode = "pbatch" if self.training == "batch" else "online"
            words = [Path(sys.executable).with_name("Rscript"), "-e", KOHONEN, file.name, x.shape[1], mode, -1]
            clock.seconds = float(subprocess.check_output(list(map(str, words))))
            return np.fromfile(file.name).reshape(-1, x.shape[1])

    def quality(self, result: Array) -> float:
        from scipy.spatial.distance import cdist

        return float(cdist(self.load(), result).min(1).mean())


class Density(Case):
    algorithm, metric, peer_name = "kde", "mean log-density", "scikit-learn"

    def options(self) -> list[object]:
        return ["--bandwidth", 0.5]

    def peer(self, clock: Clock) -> Array:
        from sklearn.neighbors import KernelDensity

        x = self.load()
        with clock():
            return np.asarray(KernelDensity(bandwidth=0.5, rtol=1e-4).fit(x).score_samples(x))

    def quality(self, result: Array) -> float:
        return float(result.mean())


CASES = [
    *(Mixture(f"gmm-{covariance}", inputs.fashion_50, covariance) for covariance in ("full", "diagonal")),
    SoftKMeans("soft-kmeans", inputs.fashion_50),
    *(Tree(f"hclust-{linkage}", fashion_50_third, linkage) for linkage in ("single", "complete", "average", "ward")),
    Hdbscan("hdbscan", fashion_8_third),
    *(Som(f"som-{training}", fashion_8_third, training) for training in ("batch", "online")),
    Density("kde", fashion_8_third),
]
