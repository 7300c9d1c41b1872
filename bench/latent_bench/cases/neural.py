"""Autoencoders and the GAN beside the same networks in PyTorch, and the RBM beside scikit-learn."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from .. import inputs
from ..case import TORCH, Array, Case, Clock, Latent

JUDGED = 2000  # rows


def dense(widths: list[int], leak: float = 0) -> Any:  # noqa: ANN401
    from torch import nn

    layers = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), nn.LeakyReLU(leak))]
    return nn.Sequential(*layers[:-1])


@dataclass
class Network(Case):
    layers: tuple[int, ...]
    epochs: int
    peer_name, environment = "PyTorch", "torch"
    packages: ClassVar[tuple[str, ...]] = TORCH

    def options(self) -> list[object]:
        return ["--layers", ",".join(map(str, self.layers)), "--epochs", self.epochs, "--batch-size", 128]

    def fit_then(self, latent: Latent, command: str, *words: object) -> Array:
        model, result = latent.folder / "model.latent", latent.folder / "result.npy"
        latent.timed(self.algorithm, self.data(), *self.options(), "--save", model)
        latent(command, model, *words, "-o", result)
        rows: Array = np.load(result)
        return rows[:JUDGED]

    def batches(self, x: Any) -> Any:  # noqa: ANN401
        import torch

        torch.set_flush_denormal(True)
        return (x[rows] for _ in range(self.epochs) for rows in torch.randperm(len(x)).split(128))


class Autoencoder(Network):
    algorithm, metric = "autoencoder", "squared error"
    variational = False

    def ours(self, latent: Latent) -> Array:
        return self.fit_then(latent, "apply", self.data(), "--what", "reconstruct")

    def peer(self, clock: Clock) -> Array:
        import torch

        torch.manual_seed(0)
        x, (*hidden, width) = torch.from_numpy(self.load()), self.layers
        encode = dense([x.shape[1], *hidden, width * (1 + self.variational)])
        decode = dense([width, *reversed(hidden), x.shape[1]])
        adam = torch.optim.Adam([*encode.parameters(), *decode.parameters()], 1e-3, fused=True)
        with clock():
            for batch in self.batches(x):
                code, loss = encode(batch), 0
                if self.variational:
                    mean, log_variance = code.chunk(2, 1)
                    code = mean + torch.randn_like(mean) * (log_variance / 2).exp()
                    loss = (mean.square() + log_variance.exp() - 1 - log_variance).sum() / 2
                loss += torch.nn.functional.binary_cross_entropy_with_logits(decode(code), batch, reduction="sum")
                adam.zero_grad()
                torch.div(loss, len(batch)).backward()
                adam.step()
        return np.asarray(decode(encode(x[:JUDGED])[:, :width]).sigmoid().detach())

    def quality(self, result: Array) -> float:
        return float(np.square(result - self.load()[:JUDGED]).mean())


class Vae(Autoencoder):
    algorithm, variational = "vae", True


class Gan(Network):
    """The peer takes the usual alternating steps, with no noise on the critic's inputs."""

    algorithm, metric = "gan", "energy distance"

    def ours(self, latent: Latent) -> Array:
        return self.fit_then(latent, "sample", "-n", JUDGED)

    def peer(self, clock: Clock) -> Array:
        import torch
        from torch.nn.functional import softplus

        torch.manual_seed(0)
        x = torch.from_numpy(self.load())
        make, critic = dense([64, *self.layers, x.shape[1]], 0.2), dense([x.shape[1], *self.layers[::-1], 1], 0.2)
        maker, judge = (torch.optim.Adam(net.parameters(), 2e-4, (0.5, 0.999), fused=True) for net in (make, critic))
        with clock():
            for batch in self.batches(x):
                made = make(torch.randn(len(batch), 64)).sigmoid()
                judge.zero_grad()
                (softplus(-critic(batch)) + softplus(critic(made.detach()))).mean().backward()
                judge.step()
                maker.zero_grad()
                softplus(-critic(made)).mean().backward(inputs=list(make.parameters()))
                maker.step()
        return np.asarray(make(torch.randn(JUDGED, 64)).sigmoid().detach())

    def quality(self, result: Array) -> float:
        from scipy.spatial.distance import cdist, pdist

        real = self.load()[:JUDGED]
        return float(1 - (pdist(real).mean() + pdist(result).mean()) / (2 * cdist(real, result).mean()))


class Rbm(Case):
    algorithm, metric, peer_name = "rbm", "variance that the features explain", "scikit-learn"

    def options(self) -> list[object]:
        return ["-k", 256, "--epochs", 5, "--batch-size", 64]

    def peer(self, clock: Clock) -> Array:
        from sklearn.neural_network import BernoulliRBM

        x = self.load()
        with clock():
            machine = BernoulliRBM(256, learning_rate=0.05, batch_size=64, n_iter=5, random_state=0)
            return np.asarray(machine.fit_transform(x))

    def quality(self, result: Array) -> float:
        from sklearn.linear_model import Ridge

        x = self.load()
        return float(1 - (Ridge().fit(result, x).predict(result) - x).var(0).sum() / x.var(0).sum())


CASES = [
    Autoencoder("autoencoder", inputs.fashion, (256, 32), 5),
    Vae("vae", inputs.fashion, (400, 20), 5),
    Gan("gan", inputs.fashion, (256, 256), 2),
    Rbm("rbm", inputs.fashion),
]
