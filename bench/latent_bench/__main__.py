"""Runs the cases, and prints a Markdown table."""

import argparse
import importlib
import pkgutil
import tempfile
from pathlib import Path

from . import cases, growth, jvm, kernels, unrivalled
from .case import Case, Latent, Measurement
from .peer import measure_peer

TABLES = {"kernels": kernels.main, "explore": unrivalled.explore, "bandits": unrivalled.bandits, "jvm": jvm.main}
HEADINGS = [
    "Case", "Peer", "Peer's time", "Java, warm", "Ratio", "Command, cold", "Ratio", "Whole process", "Ratio",
    "Peak MB", "Peer's MB", "Quality", "Ours", "Peer's", "Also, warm",
]  # fmt: skip


def all_cases() -> list[Case]:
    modules = (importlib.import_module(f"{cases.__name__}.{m.name}") for m in pkgutil.iter_modules(cases.__path__))
    return [case for module in modules for case in module.CASES]


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def against(ours: float | None, theirs: float) -> list[str]:
    return ["", ""] if ours is None else [duration(ours), f"{theirs / ours:.1f}x"]


def row(case: Case, peer: Measurement, ours: Measurement, warm: dict[str, float]) -> list[str]:
    others = ", ".join(f"{name} {duration(seconds)}" for name, seconds in warm.items() if name != "fit")
    return [
        *(case.name, case.peer_name, duration(peer.compute)),
        *against(warm.get("fit"), peer.compute),
        *against(ours.compute, peer.compute),
        *against(ours.wall, peer.wall),
        *(f"{ours.megabytes:.0f}", f"{peer.megabytes:.0f}"),
        *(case.metric, f"{ours.quality:.6g}", f"{peer.quality:.6g}", others),
    ]


def measure(case: Case, skip_warm: bool) -> list[str]:
    case.prepare()
    with tempfile.TemporaryDirectory() as folder:
        latent = Latent(Path(folder))
        peer = measure_peer(case, Path(folder))
        quality = case.quality(case.ours(latent))
        latent.measurement.quality = quality
        return row(case, peer, latent.measurement, {} if skip_warm else case.warm(latent))


def main() -> None:
    known = all_cases()
    names = ", ".join([*TABLES, *(case.name for case in known)])
    parser = argparse.ArgumentParser(prog="bench/run", description=f"Cases: {names}")
    parser.add_argument("names", nargs="*", help="cases to run, by the start of their names (default: all)")
    parser.add_argument("--cold-only", action="store_true", help="skip the Java API")
    parser.add_argument("--growth", action="store_true", help="try ten times the rows, one thread and scalar kernels")
    options = parser.parse_args()
    prefixes = tuple(options.names or [""])
    for name, table in TABLES.items():
        if name.startswith(prefixes):
            table()
    chosen = [case for case in known if case.name.startswith(prefixes)]
    headings = growth.HEADINGS if options.growth else HEADINGS
    if chosen:
        print("| " + " | ".join(headings) + " |\n" + "| --- " * len(headings) + "|")
    for case in chosen:
        cells = growth.row(case) if options.growth else measure(case, options.cold_only)
        print("| " + " | ".join(cells) + " |", flush=True)


main()
