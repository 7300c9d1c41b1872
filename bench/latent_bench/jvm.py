"""Smile, Tribuo and ELKI, which are fetched and built only for this."""

import subprocess

from . import inputs
from .case import JAVA_COMMAND, ROOT


def main() -> None:
    subprocess.run(["mvn", "--batch-mode", "--quiet", "-Dquick", "-Pbench,jvm-peers", "package"], cwd=ROOT, check=True)
    subprocess.run([*JAVA_COMMAND, "io.latent.bench.jvm.JvmPeers", inputs.fashion_50(), inputs.fashion()], check=True)
    print()
