"""How a command's time and memory change with a tenth of the rows, with one thread, and without SIMD."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from .case import Case, Latent, Measurement

HEADINGS = ["Case", "Time", "Over a tenth's", "Memory over a tenth's", "One thread", "Scalar kernels"]


def measured(case: Case, *extra: object, jvm: str = "") -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        latent = Latent(Path(folder), extra, jvm)
        case.ours(latent)
        return latent.measurement


def row(case: Case) -> list[str]:
    case.prepare()
    whole = measured(case)
    grown = ["", ""]
    if case.data().suffix == ".npy":
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            rows = np.load(case.data(), mmap_mode="r")
            np.save(file.name, rows[: len(rows) // 10])
            tenth = measured(replace(case, data=lambda: Path(file.name)))
        grown = [f"{whole.compute / tenth.compute:.1f}x", f"{whole.megabytes / tenth.megabytes:.1f}x"]
    slowed = (measured(case, "--threads", 1), measured(case, jvm="-Dlatent.kernels=scalar"))
    return [case.name, f"{whole.compute:.3g} s", *grown, *(f"{run.compute / whole.compute:.1f}x" for run in slowed)]
