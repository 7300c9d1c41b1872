"""What a benchmark case is, and how it runs the product."""

from __future__ import annotations

import json
import os
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
JAVA = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else Path("java")
CLASS_PATH = f"{ROOT}/bench/target/quick/latent-bench.jar:{ROOT}/bench/target/quick/lib/*"
JAVA_COMMAND = [str(JAVA), "--add-modules=jdk.incubator.vector", "-XX:MaxRAMPercentage=70", "-cp", CLASS_PATH]

# Peers that need an environment of their own. faiss has AVX2 kernels only in 1.7.4, and PyTorch is faster on MKL.
FAISS = ("faiss=1.7.4=*cpu*", "libopenblas=*=*openmp*")
TORCH = ("python=3.12", "pytorch-cpu", "numpy")

Array = NDArray[Any]
Input = Callable[[], Path]


@dataclass
class Measurement:
    compute: float = 0.0  # seconds of the computation alone
    wall: float = 0.0  # seconds of the whole process, start-up and files included
    megabytes: float = 0.0
    quality: float = float("nan")


class Clock:
    """Adds up the time spent in `with clock():` blocks."""

    seconds = 0.0

    @contextmanager
    def __call__(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start


def run_process(command: Sequence[object]) -> tuple[str, Measurement]:
    """Returns a command's output, with its wall time and peak memory."""
    # GNU time, because a direct child would inherit this process's own peak memory.
    done = subprocess.run(["/usr/bin/time", "-f", "\n%e %M", *map(str, command)], capture_output=True, text=True)
    *said, wall, kilobytes = done.stderr.split()
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {' '.join(said)[-500:]}")
    return done.stdout, Measurement(wall=float(wall), megabytes=int(kilobytes) / 1024)


class Latent:
    """The product, writing into a scratch folder."""

    def __init__(self, folder: Path, extra: Sequence[object] = (), jvm: str = "") -> None:
        """The extra words, and the JVM's option, apply to timed commands."""
        self.folder, self.extra = folder, extra
        self.prefix = ["env", f"JAVA_OPTS={jvm}"] if jvm else []
        self.measurement = Measurement()
        self("--version")  # a stale launcher rebuilds, which must not be timed

    def __call__(self, *words: object) -> str:
        return run_process([ROOT / "latent", *words])[0]

    def timed(self, *words: object, phase: str = "compute") -> Any:  # noqa: ANN401
        """Runs a command as the case's measurement, and returns its JSON summary."""
        output, self.measurement = run_process([*self.prefix, ROOT / "latent", *words, *self.extra, "--json"])
        summary = json.loads(output)
        self.measurement.compute = summary["seconds"][phase]
        return summary

    def java(self, main: str, *words: object) -> dict[str, float]:
        """Runs a class of io.latent.bench as a library user would, and returns the seconds that it prints."""
        seconds: dict[str, float] = json.loads(run_process([*JAVA_COMMAND, f"io.latent.bench.{main}", *words])[0])
        return seconds


@dataclass
class Case(ABC):
    """One job on one input. By default it is `latent ALGORITHM FILE OPTIONS -o result.npy`."""

    name: str
    data: Input

    algorithm: ClassVar[str]
    metric: ClassVar[str]
    peer_name: ClassVar[str]
    environment: ClassVar[str] = "peers"
    packages: ClassVar[tuple[str, ...]] = ()  # from conda-forge, for a peer whose environment is its own

    def options(self) -> list[object]:
        return []

    def prepare(self) -> None:
        """Builds the input files, before any clock starts."""
        self.data()

    def load(self) -> Array:
        path = self.data()
        rows: Array = np.load(path) if path.suffix == ".npy" else np.loadtxt(path, delimiter=",", skiprows=1)
        return rows

    def ours(self, latent: Latent) -> Array:
        latent.timed(self.algorithm, self.data(), *self.options(), "-o", latent.folder / "result.npy")
        result: Array = np.load(latent.folder / "result.npy")
        return result

    def warm(self, latent: Latent) -> dict[str, float]:
        return latent.java("MatrixTiming", self.algorithm, self.data(), *self.options())

    @abstractmethod
    def peer(self, clock: Clock) -> Array:
        """Runs in a process of its own, and returns the same kind of result as `ours`."""

    @abstractmethod
    def quality(self, result: Array) -> float:
        """Judges our result and the peer's alike."""
