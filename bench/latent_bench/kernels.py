"""The kernels under JMH, SIMD and scalar, and the product beside OpenBLAS. All on one thread."""

import json
import tempfile
import timeit

import numpy as np

from .case import CLASS_PATH, JAVA, run_process

SIZE = 1000


def jmh(form: str) -> dict[str, float]:
    with tempfile.NamedTemporaryFile("r") as report:
        options = ["-jvmArgsAppend", f"-Dlatent.kernels={form}", "-rf", "json", "-rff", report.name]
        run_process([JAVA, "-cp", CLASS_PATH, "org.openjdk.jmh.Main", *options])
        return {run["benchmark"].split(".")[-1]: run["primaryMetric"]["score"] for run in json.load(report)}


def openblas() -> float:
    from threadpoolctl import threadpool_limits

    a, b, c = (np.random.default_rng(seed).random((SIZE, SIZE), np.float32) for seed in range(3))
    with threadpool_limits(1):
        return 2 * SIZE**3 / float(np.median(timeit.repeat(lambda: np.matmul(a, b, out=c), number=1, repeat=99))) / 1e9


def main() -> None:
    simd, peer, scalar = jmh("simd"), openblas(), jmh("scalar")
    print("| Kernel, billions a second | SIMD | Scalar | OpenBLAS |\n| --- | --- | --- | --- |")
    for name, score in simd.items():
        print(f"| {name} | {score:.3g} | {scalar[name]:.3g} | {f'{peer:.3g}' if name == 'product' else ''} |")
    print()
