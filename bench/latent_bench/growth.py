"""How a command's time and memory change with ten times the rows, with one thread, and without SIMD."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from .case import Case, Latent, Measurement

HEADINGS = ["Case", "Time", "Without SIMD", "Time at 10x", "Growth", "Memory's growth", "One thread, at 10x"]


def measured(case: Case, *extra: object, jvm: str = "") -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        latent = Latent(Path(folder), extra, jvm)
        case.ours(latent)
        return latent.measurement


def write_tenfold(source: Path, target: Path) -> None:
    """Each copy is shaken by a twentieth of its columns' deviations, within their ranges, so that no row repeats."""
    rows, random = np.load(source), np.random.default_rng(0)
    grown = np.lib.format.open_memmap(target, "w+", rows.dtype, (10 * len(rows), rows.shape[1]))
    step, least, most = rows.std(0) / 20, rows.min(0), rows.max(0)
    step[(rows == rows.round()).all(0)] = 0  # such as classes
    for copy in np.split(grown, 10):
        copy[:] = (rows + step * random.standard_normal(rows.shape, np.float32)).clip(least, most)


def row(case: Case) -> list[str]:
    case.prepare()
    usual, scalar = measured(case), measured(case, jvm="-Dlatent.kernels=scalar")
    cells = [case.name, f"{usual.compute:.3g} s", f"{scalar.compute / usual.compute:.1f}x"]
    if case.data().suffix != ".npy":
        return [*cells, "", "", "", ""]
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        write_tenfold(case.data(), Path(file.name))
        larger = replace(case, data=lambda: Path(file.name))
        grown, alone = measured(larger), measured(larger, "--threads", 1)
    ratios = (grown.compute / usual.compute, grown.megabytes / usual.megabytes, alone.compute / grown.compute)
    return [*cells, f"{grown.compute:.3g} s", *(f"{ratio:.1f}x" for ratio in ratios)]
