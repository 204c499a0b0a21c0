"""Trains the name tagger: `python -m training.names.train CORPORA`."""

import random
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import torch
from torch import nn

from nlp.privacy.names.features import EDGE, TOKEN, TRAIT_ROWS, could_be_name, trait_rows
from nlp.privacy.names.tagger import FAR, NEAR, WEIGHTS, Floats
from training.names.spelling import fit_spelling, spelling_matrix
from training.names.texts import MARKS, Texts

EPOCHS, BATCH, WIDTH = 12, 256, 32
UNKNOWN = -1
# By a stretch's opening mark: whether it names a classmate, and whether it names anyone.
LABELS = {"{": (1, 1), "<": (0, UNKNOWN), "«": (UNKNOWN, UNKNOWN), "": (0, 0)}
STRETCH = re.compile(r"([{<«]?)([^{}<>«»]+)")


class Epoch(NamedTuple):
    """Texts end to end, as numbers of `words`, with the places to learn from and their labels."""

    words: list[str]
    stream: torch.Tensor
    places: torch.Tensor
    labels: torch.Tensor


class Network(nn.Module):
    """What `nlp.privacy.names.tagger.Tagger` computes."""

    def __init__(self) -> None:
        super().__init__()
        self.traits = nn.EmbeddingBag(TRAIT_ROWS, WIDTH, mode="sum")
        nn.init.zeros_(self.traits.weight)
        self.look = nn.Linear(4, WIDTH, bias=False)
        self.first = nn.Linear((2 * NEAR + 2) * WIDTH, 128)
        self.second = nn.Linear(128, 32)
        self.last = nn.Linear(32, 2)

    def forward(self, windows: torch.Tensor, traits: torch.Tensor, looks: torch.Tensor) -> Any:
        words, windows = windows.unique(return_inverse=True)
        # A word is sometimes told without a trait, since users write words that are not here.
        kept = torch.rand(len(words), traits.shape[1]) > torch.tensor(
            [0.2, 0.3, 0, 0, 0.2, 0, 0, 0]
        )
        table = self.traits(traits[words], per_sample_weights=kept.float()) + self.look(
            looks[words]
        )
        near = nn.functional.embedding(windows[:, FAR - NEAR : FAR + NEAR + 1], table).flatten(1)
        far = nn.functional.embedding_bag(windows, table, mode="mean")
        return self.last(
            self.second(
                self.first(nn.functional.dropout(torch.cat([near, far], 1), 0.15)).relu()
            ).relu()
        )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
def main(corpora: Path, out: Path) -> None:
    """CORPORA holds the public training files."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    chance = random.Random(0)
    texts, spelling, network = Texts(corpora, chance), fit_spelling(), Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for number in range(EPOCHS):
        optimiser.param_groups[0]["lr"] = 4e-3 * (1 - number / EPOCHS) ** 2
        epoch = _epoch(chain(texts.english(), texts.foreign()), chance)
        click.echo(f"Epoch {number + 1}: loss {_learn(network, optimiser, epoch, spelling):.4f}")
    weights: dict[str, Any] = {"look": network.look.weight.detach().numpy().T}
    for name in ("first", "second", "last"):
        layer = getattr(network, name)
        weights[name] = layer.weight.detach().numpy().T
        weights[f"{name}_bias"] = layer.bias.detach().numpy()
    weights |= _in_bytes("spelling", spelling)
    weights |= _in_bytes("traits", network.traits.weight.detach().numpy())
    # Row by row, as the tagger reads them.
    weights = {name: np.array(table, order="C") for name, table in weights.items()}
    np.savez_compressed(out, **weights)


def _epoch(texts: Iterable[str], chance: random.Random) -> Epoch:
    numbers, stream, places, labels = {EDGE: 0}, [0] * FAR, [], []
    for text in texts:
        marks = [mark for mark, stretch in STRETCH.findall(text) for _ in stretch]
        for token in TOKEN.finditer(MARKS.sub("", text)):
            word, mark = token[0], marks[token.start()]
            # Of other words it is asked only if a student has that name, so a sample is enough.
            is_asked = could_be_name(word) or (
                len(word) > 1 and not mark and chance.random() < 0.05
            )
            if is_asked and mark != "«":
                places.append(len(stream))
                labels.append(LABELS[mark])
            stream.append(numbers.setdefault(word, len(numbers)))
        stream += [0] * FAR
    return Epoch(list(numbers), *map(torch.tensor, (stream, places, labels)))


def _learn(network: Network, optimiser: Any, epoch: Epoch, spelling: Floats) -> float:
    traits = torch.tensor([trait_rows(word) for word in epoch.words])
    looks = torch.tensor(spelling_matrix(epoch.words) @ spelling)
    reach, losses = torch.arange(-FAR, FAR + 1), []
    for batch in torch.randperm(len(epoch.places)).split(BATCH):
        windows = epoch.stream[epoch.places[batch, None] + reach]
        # Some neighbours are other words, so that no pattern is learned by heart.
        swapped = (torch.rand(windows.shape) < 0.07) & (reach != 0) & (windows != 0)
        odds = network(
            torch.where(swapped, windows[:, FAR + 1].roll(1)[:, None], windows), traits, looks
        )
        labels = epoch.labels[batch].float()
        known = labels != UNKNOWN
        loss = nn.functional.binary_cross_entropy_with_logits(odds[known], labels[known])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    return float(np.mean(losses))


def _in_bytes(name: str, table: Floats) -> dict[str, Any]:
    scale = np.float32(np.abs(table).max() / 127)
    return {name: np.round(table / scale).astype(np.int8), f"{name}_scale": scale}


if __name__ == "__main__":
    main()
