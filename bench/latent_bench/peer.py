"""Runs a case's peer in a fresh process of the peer's own environment."""

from __future__ import annotations

import pickle
import sys
from pathlib import Path

from .case import Case, Clock, Measurement, run_process


def measure_peer(case: Case, folder: Path) -> Measurement:
    job, answer = folder / "job.pickle", folder / "answer.pickle"
    job.write_bytes(pickle.dumps(case))
    python = Path(sys.prefix).with_name(case.environment) / "bin" / "python"
    if not python.exists():
        run_process(["micromamba", "create", "-q", "-y", "-p", python.parents[1], "-c", "conda-forge", *case.packages])
    measurement = run_process([python, "-m", __name__, job, answer])[1]
    measurement.compute, result = pickle.loads(answer.read_bytes())
    measurement.quality = case.quality(result)
    return measurement


if __name__ == "__main__":
    clock = Clock()
    outcome = pickle.loads(Path(sys.argv[1]).read_bytes()).peer(clock)
    Path(sys.argv[2]).write_bytes(pickle.dumps((clock.seconds, outcome)))
