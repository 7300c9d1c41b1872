"""Jobs that have no peer to stand beside: `explore`, as a whole process, and a bandit's choice, warm."""

import tempfile
from pathlib import Path

import numpy as np

from . import inputs
from .case import ROOT, Latent


@inputs.cached(".npy")
def all_fashion(path: Path) -> None:
    inputs.save(path, np.concatenate([inputs.images("train"), inputs.images("t10k")]))


@inputs.cached(".csv")
def million_rows(path: Path) -> None:
    import pyarrow.csv

    rows = inputs.blobs(1_000_000, 20, 7, seed=3)
    rows[:, :4] = np.exp(rows[:, :4])
    pyarrow.csv.write_csv(pyarrow.table({f"m{i}": column for i, column in enumerate(rows.round(4).T)}), path)


def explore() -> None:
    print("| Explored | Whole process | Peak MB | Groups |\n| --- | --- | --- | --- |")
    for table in (ROOT / "examples" / "penguins.csv", all_fashion(), million_rows()):
        with tempfile.TemporaryDirectory() as folder:
            latent = Latent(Path(folder))
            found = latent.timed("explore", table, "-o", latent.folder / "page.html")["result"]
            print(f"| {table.name} | {latent.measurement.wall} s | {latent.measurement.megabytes:.0f} | {found['k']} |")
    print()


def bandits() -> None:
    print("| Policy, 10 arms | Choice | Choice and reward |\n| --- | --- | --- |")
    for policy in ("thompson", "ucb1"):
        seconds = Latent(ROOT).java("BanditTiming", policy)
        print(f"| {policy} | {seconds['choice'] * 1e9:.0f} ns | {seconds['choice and reward'] * 1e9:.0f} ns |")
    print()
