"""Input files that several families use. Each function builds its file once, in the user's cache."""

from __future__ import annotations

import functools
import gzip
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from .case import Array, Input

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "latent-bench" / "data"
FASHION = Path("/usr/share/datasets/fashion-mnist")


def cached(suffix: str) -> Callable[[Callable[[Path], None]], Input]:
    """Turns `build(path)` into a function that builds the file if need be, and returns its path."""

    def decorate(build: Callable[[Path], None]) -> Input:
        @functools.wraps(build)
        def locate() -> Path:
            path = CACHE / (build.__name__ + suffix)
            if not path.exists():
                CACHE.mkdir(parents=True, exist_ok=True)
                partial = path.with_name("partial-" + path.name)
                build(partial)
                partial.rename(path)
            return path

        return locate

    return decorate


def save(path: Path, array: Array) -> None:
    np.save(path, np.ascontiguousarray(array.reshape(len(array), -1), dtype=np.float32))


def images(part: str) -> Array:
    """Fashion-MNIST's "train" or "t10k" images, from 0 to 1."""
    pixels = np.frombuffer(
        gzip.decompress((FASHION / f"{part}-images-idx3-ubyte.gz").read_bytes()), np.uint8, offset=16
    )
    return pixels.reshape(-1, 28, 28).astype(np.float32) / 255


def blobs(rows: int, columns: int, count: int, seed: int) -> Array:
    """Overlapping Gaussian blobs of unequal size."""
    random = np.random.default_rng(seed)
    centres = 2 * random.normal(size=(count, columns))
    labels = random.choice(count, rows, p=random.dirichlet(np.full(count, 3.0)))
    points: Array = centres[labels] + random.normal(size=(rows, columns))
    return points


@cached(".csv")
def small_table(path: Path) -> None:
    np.savetxt(path, blobs(1000, 10, 8, seed=1), "%.5f", ",", header=",".join("abcdefghij"), comments="")


@cached(".npy")
def odd_blobs(path: Path) -> None:
    save(path, blobs(300_007, 37, 41, seed=2))


@cached(".npy")
def fashion(path: Path) -> None:
    save(path, images("train"))


@cached(".npy")
def fashion_50(path: Path) -> None:
    centred = np.load(fashion())
    centred -= centred.mean(0)
    save(path, centred @ np.linalg.eigh((centred.T @ centred).astype(np.float64))[1][:, :-51:-1])


@cached(".npy")
def fashion_shifted(path: Path) -> None:
    train = images("train")
    save(path, np.concatenate([train] + [np.roll(train, step, axis) for axis in (1, 2) for step in (-1, 1)]))


@cached(".npy")
def fashion_patches(path: Path) -> None:
    patches = images("train").reshape(-1, 7, 4, 7, 4).transpose(0, 1, 3, 2, 4).reshape(-1, 16)
    save(path, patches[patches.sum(1) > 1][:1_000_000])
