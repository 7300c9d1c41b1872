"""Reading and writing files, beside pandas, pyarrow and NumPy. The sum of squares shows that the same numbers came."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .. import inputs
from ..case import Array, Case, Clock, Latent


@inputs.cached(".csv")
def numbers_100mb(path: Path) -> None:
    header = ",".join(f"x{column}" for column in range(50))
    np.savetxt(path, 5 * inputs.blobs(225_000, 50, 8, seed=3), "%.5f", ",", header=header, comments="")


@inputs.cached(".csv")
def numbers_1gb(path: Path) -> None:
    header, rows = numbers_100mb().read_bytes().split(b"\n", 1)
    path.write_bytes(header + b"\n" + 10 * rows)


@dataclass
class Pandas(Case):
    algorithm, metric, peer_name = "kmeans", "sum of squares", "pandas"

    def ours(self, latent: Latent) -> Array:
        return np.array(latent.timed(self.algorithm, self.data(), "-k", 1, phase="read")["result"]["inertia"])

    def warm(self, latent: Latent) -> dict[str, float]:
        return {}

    def columns(self, clock: Clock) -> list[Array]:
        import pandas as pd

        with clock():
            table = pd.read_csv(self.data())
        return [table[name] for name in table]

    def peer(self, clock: Clock) -> Array:
        return np.array(sum(len(column) * np.asarray(column).var(dtype=np.float64) for column in self.columns(clock)))

    def quality(self, result: Array) -> float:
        return float(result)


@dataclass
class Arrow(Pandas):
    peer_name = "pyarrow"

    def columns(self, clock: Clock) -> list[Array]:
        from pyarrow import csv

        with clock():
            return list(csv.read_csv(self.data()).columns)


@dataclass
class Npy(Pandas):
    peer_name = "NumPy"

    def columns(self, clock: Clock) -> list[Array]:
        with clock():
            array = np.load(self.data())
        return list(array.T)


class Writing(Case):
    """Each side finds the rows' principal components, and is timed as it writes the rows beside them, as CSV."""

    algorithm, metric, peer_name = "pca", "sum of squares", "pyarrow"

    def ours(self, latent: Latent) -> Array:
        scores = latent.folder / "scores.csv"
        latent.timed(self.algorithm, self.data(), "-k", self.load().shape[1], "-o", scores, phase="write")
        return np.loadtxt(scores, delimiter=",", skiprows=1)

    def warm(self, latent: Latent) -> dict[str, float]:
        return {}

    def peer(self, clock: Clock) -> Array:
        import pyarrow as pa
        from pyarrow import csv

        x = self.load()
        centred = x - x.mean(0)
        table = np.hstack([x, centred @ np.linalg.eigh(centred.T @ centred)[1]])
        with tempfile.NamedTemporaryFile() as file, clock():
            csv.write_csv(pa.table({f"x{place}": column for place, column in enumerate(table.T)}), file.name)
        return table

    def quality(self, result: Array) -> float:
        return float(np.square(result, dtype=np.float64).sum())


CASES = [
    Pandas("read-csv-100mb", numbers_100mb),
    Pandas("read-csv-1gb", numbers_1gb),
    Arrow("read-csv-1gb-arrow", numbers_1gb),
    Npy("read-npy", inputs.fashion_shifted),
    Writing("write-csv", inputs.odd_blobs),
]
