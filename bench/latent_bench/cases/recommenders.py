"""Recommenders beside Surprise, implicit and plain NumPy."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..case import TORCH, Array, Case, Clock, Latent
from ..inputs import cached

SURPRISE = ("python=3.11", "scikit-surprise", "numpy<2")


def write_stars(path: Path, users: int, items: int, count: int) -> None:
    """Simulated stars in random order: uneven activity, two biases, tastes of falling strength, and noise."""
    random = np.random.default_rng(0)
    busy, known = random.lognormal(0, 0.9, users), random.lognormal(0, 1.4, items)
    drawn = [random.choice(len(weights), count, p=weights / weights.sum()) for weights in (busy, known)]
    user, item = random.permutation(np.unique(np.column_stack(drawn), axis=0)).T
    tastes = random.normal(size=(users, 12)) * 0.45 / np.arange(1, 13) ** 0.7
    match = (tastes[user] * random.normal(size=(items, 12))[item]).sum(1)
    biases = random.normal(0, 0.4, users)[user] + random.normal(0, 0.4, items)[item]
    stars = (3.4 + biases + match + random.normal(0, 0.75, len(user))).round().clip(1, 5)
    write_rows(path, np.column_stack([user, item, stars]))


def write_rows(path: Path, rows: Array) -> None:
    np.savetxt(path, rows, fmt="%d", delimiter=",", header="user,item,rating", comments="")


@cached(".csv")
def small_stars(path: Path) -> None:
    write_stars(path, 1000, 1700, 125_000)


@cached(".csv")
def large_stars(path: Path) -> None:
    write_stars(path, 30_000, 5000, 2_000_000)


@cached(".csv")
def wide_catalogue(path: Path) -> None:
    write_stars(path, 50_000, 110_000, 2_000_000)


class Rated(Case):
    """Learns from four fifths of the rows, and predicts the rest. Both are timed."""

    metric = "test RMSE"

    def part(self, name: str) -> Path:
        return self.data().with_suffix(f".{name}.csv")

    def rows(self, name: str) -> Array:
        return np.loadtxt(self.part(name), delimiter=",", skiprows=1, dtype=np.int64)

    def prepare(self) -> None:
        if not self.part("test").exists():
            rows = self.load()
            write_rows(self.part("train"), rows[len(rows) // 5 :])
            write_rows(self.part("test"), rows[: len(rows) // 5])

    def ours(self, latent: Latent) -> Array:
        model, result = latent.folder / "model.latent", latent.folder / "result.npy"
        latent.timed(self.algorithm, self.part("train"), *self.options(), "--save", model)
        fit = latent.measurement
        latent.timed("apply", model, self.part("test"), "-o", result)
        latent.measurement.compute += fit.compute
        latent.measurement.wall += fit.wall
        latent.measurement.megabytes = max(latent.measurement.megabytes, fit.megabytes)
        return np.asarray(np.load(result).ravel())

    def warm(self, latent: Latent) -> dict[str, float]:
        return latent.java("RecommenderTiming", self.algorithm, self.part("train"), self.part("test"), *self.options())

    def quality(self, result: Array) -> float:
        return float(np.sqrt(np.square(result - self.rows("test")[:, 2]).mean()))


class Als(Rated):
    algorithm, peer_name, environment = "als", "Surprise, SVD", "surprise"
    packages = SURPRISE

    def rival(self, surprise: Any) -> Any:  # noqa: ANN401
        return surprise.SVD(n_factors=32, random_state=0)

    def peer(self, clock: Clock) -> Array:
        import surprise

        reader = surprise.Reader(line_format="user item rating", sep=",", skip_lines=1)
        training = surprise.Dataset.load_from_file(str(self.part("train")), reader).build_full_trainset()
        pairs = [(str(user), str(item)) for user, item, _ in self.rows("test")]
        with clock():
            model = self.rival(surprise).fit(training)
            return np.array([model.predict(user, item).est for user, item in pairs])


class Network(Rated):
    """No library has these two, so the peer is the paper's method in PyTorch, with our width, epochs and batches."""

    peer_name, environment = "PyTorch", "torch"
    packages = TORCH
    hidden, epochs, batch = 64, 30, 32

    @abstractmethod
    def learn(self, stars: Any) -> Any:  # noqa: ANN401
        """Takes a row of stars for each user, with 0 for none, and predicts every cell."""

    def batches(self, users: int) -> Iterator[Any]:
        import torch

        return (rows for _ in range(self.epochs) for rows in torch.randperm(users).split(self.batch))

    def peer(self, clock: Clock) -> Array:
        import torch

        torch.manual_seed(0)
        torch.set_flush_denormal(True)
        training, test = self.rows("train"), self.rows("test")
        with clock():
            stars = np.zeros(np.vstack([training, test]).max(0)[:2] + 1, np.float32)
            stars[training[:, 0], training[:, 1]] = training[:, 2]
            return np.asarray(self.learn(torch.from_numpy(stars)).detach().clamp(1, 5))[test[:, 0], test[:, 1]]


class AutoRec(Network):
    algorithm = "autorec"

    def learn(self, stars: Any) -> Any:  # noqa: ANN401
        import torch
        from torch import nn

        rated, (users, items) = stars > 0, stars.shape
        mean = stars[rated].mean()
        centred = (stars - mean) * rated
        network = nn.Sequential(nn.Linear(items, self.hidden), nn.Sigmoid(), nn.Linear(self.hidden, items))
        adam = torch.optim.Adam(network.parameters(), 3e-3, weight_decay=0.02, fused=True)
        for rows in self.batches(users):
            adam.zero_grad()
            (((network(centred[rows]) - centred[rows]) * rated[rows]).square().sum() / (2 * len(rows))).backward()
            adam.step()
        return network(centred) + mean


class RatingsRbm(Network):
    algorithm = "rbm-ratings"

    def learn(self, stars: Any) -> Any:  # noqa: ANN401
        import torch

        levels = torch.arange(1.0, 6)[:, None]
        shown, rated = (stars[:, None] == levels).float(), stars[:, None] > 0
        weights = torch.randn(shown[0].numel(), self.hidden) / 100
        up, down = torch.zeros(self.hidden), (shown.sum(0) + shown.mean((0, 2))[:, None] * 100).log()
        adam = torch.optim.Adam(
            [{"params": [weights], "weight_decay": 0.003}, {"params": [up, down]}], 1e-3, fused=True
        )

        def infer(visible: Any) -> Any:  # noqa: ANN401
            return (visible.flatten(1) @ weights + up).sigmoid()

        def expect(hidden: Any) -> Any:  # noqa: ANN401
            return ((hidden @ weights.T).unflatten(1, down.shape) + down).softmax(1)

        for rows in self.batches(len(stars)):
            given = shown[rows]
            positive = infer(given)
            drawn = expect(positive.bernoulli()) * rated[rows]
            negative = infer(drawn)
            weights.grad = (drawn.flatten(1).T @ negative - given.flatten(1).T @ positive) / len(rows)
            up.grad, down.grad = (negative - positive).mean(0), (drawn - given).mean(0)
            adam.step()
        return (expect(infer(shown)) * levels).sum(1)


@dataclass
class Neighbors(Als):
    by: str
    algorithm, peer_name = "neighbors", "Surprise, KNNBaseline"

    def options(self) -> list[object]:
        return ["--by", self.by]

    def rival(self, surprise: Any) -> Any:  # noqa: ANN401
        similarity = {"name": "pearson_baseline", "user_based": self.by == "user"}
        return surprise.KNNBaseline(sim_options=similarity, verbose=False)


class Popular(Rated):
    algorithm, peer_name = "popular", "NumPy"

    def peer(self, clock: Clock) -> Array:
        (_, item, stars), wanted = self.rows("train").T, self.rows("test")[:, 1]
        with clock():
            size = max(item.max(), wanted.max()) + 1
            means = (np.bincount(item, stars, size) + 5 * stars.mean()) / (np.bincount(item, minlength=size) + 5)
            return np.asarray(means[wanted])


class Implicit(Rated):
    """Only the fit is timed, except from Java, where the test predictions count against us too."""

    algorithm, metric, peer_name, environment = "als", "test recall@10", "implicit", "implicit"
    packages = ("implicit", "implicit-proc=*=cpu")

    def options(self) -> list[object]:
        return ["-k", 64, "--implicit", "true"]

    def judges(self) -> Array:
        return np.intersect1d(self.rows("train")[:, 0], self.rows("test")[:, 0])[::50]

    def ours(self, latent: Latent) -> Array:
        model, lists = latent.folder / "model.latent", latent.folder / "lists.csv"
        latent.timed("als", self.part("train"), "-k", 64, "--implicit", "--save", model)
        latent("recommend", model, "--all-users", "-o", lists)
        return np.loadtxt(lists, delimiter=",", skiprows=1, usecols=(0, 1), dtype=np.int64)

    def quality(self, result: Array) -> float:
        test = self.rows("test")
        test = test[np.isin(test[:, 0], self.judges())]
        return float(np.isin(test[:, 0] << 32 | test[:, 1], result[:, 0] << 32 | result[:, 1]).mean())

    def peer(self, clock: Clock) -> Array:
        from implicit.cpu.als import AlternatingLeastSquares
        from scipy.sparse import csr_matrix

        user, item, _ = self.rows("train").T
        clicks, judges = csr_matrix((np.ones(len(user), np.float32), (user, item))), self.judges()
        with clock():
            model = AlternatingLeastSquares(64, regularization=30, alpha=10, iterations=10, random_state=0)
            model.fit(clicks, show_progress=False)
        lists = model.recommend(judges, clicks[judges], N=10)[0]
        return np.column_stack([judges.repeat(10), lists.ravel()]).astype(np.int64)


class Associations(Case):
    algorithm, metric, peer_name = "associations", "sum of lifts", "SciPy"

    def options(self) -> list[object]:
        return ["--min-support", 0.01]

    def ours(self, latent: Latent) -> Array:
        rules = latent.folder / "rules.csv"
        latent.timed(self.algorithm, self.data(), *self.options(), "-o", rules)
        return np.loadtxt(rules, delimiter=",", skiprows=1, usecols=5)

    def warm(self, latent: Latent) -> dict[str, float]:
        return {}

    def peer(self, clock: Clock) -> Array:
        from scipy.sparse import csr_matrix

        basket, item, _ = self.load().astype(np.int64).T
        with clock():
            baskets = csr_matrix((np.ones(len(item)), (basket, item)))
            both, counts, total = (baskets.T @ baskets).tocoo(), np.bincount(item), len(np.unique(basket))
            lifts = both.data * total / (counts[both.row] * counts[both.col])
            return np.asarray(lifts[(both.row != both.col) & (both.data / total >= 0.01) & (lifts >= 1)])

    def quality(self, result: Array) -> float:
        return float(result.sum())


CASES = [
    Als("als-small", small_stars),
    Als("als-large", large_stars),
    Implicit("als-implicit", wide_catalogue),
    Neighbors("neighbors-item", small_stars, "item"),
    Neighbors("neighbors-user", small_stars, "user"),
    AutoRec("autorec", small_stars),
    RatingsRbm("rbm-ratings", small_stars),
    Popular("popular", large_stars),
    Associations("associations", large_stars),
]
