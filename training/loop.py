"""The one training loop."""

import random
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from nlp.encoder.windows import batches

Item = TypeVar("Item", bound=Sized)
WARM_UP = 0.06


@dataclass(frozen=True)
class Schedule:
    learning_rate: float
    batch_tokens: int = 1024
    # Layers that start from nothing need larger steps than a pretrained `encoder`.
    new_layer_rate: float = 1e-3
    seed: int = 0


def fit(
    model: nn.Module,
    epochs: Sequence[Sequence[Item]],
    loss: Callable[[nn.Module, Sequence[Item]], Tensor],
    schedule: Schedule,
    after_epoch: Callable[[], None] = lambda: None,
) -> None:
    """Trains by AdamW over length-sorted batches, warming up and then decaying to nothing."""
    shuffler = random.Random(schedule.seed)
    torch.manual_seed(schedule.seed)
    plan = [_shuffled_batches(items, schedule.batch_tokens, shuffler) for items in epochs]
    steps = sum(len(epoch) for epoch in plan)
    optimizer = _optimizer(model, schedule)
    rate = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    with tqdm(total=steps, desc="Training", unit="batch", mininterval=2) as progress:
        for epoch in plan:
            model.train()
            for batch in epoch:
                with mixed_precision():
                    batch_loss = loss(model, batch)
                batch_loss.backward()
                nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
                rate.step()
                progress.set_postfix(loss=f"{batch_loss.item() / len(batch):.3f}", refresh=False)
                progress.update()
            model.eval()
            after_epoch()


def mixed_precision() -> torch.autocast:
    """Computes in bfloat16, which without hardware support would be many times slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _shuffled_batches(
    items: Sequence[Item], tokens: int, shuffler: random.Random
) -> list[list[Item]]:
    items = shuffler.sample(items, len(items))
    lengths = [len(item) for item in items]
    grouped = [[items[i] for i in batch] for batch in batches(lengths, tokens)]
    return shuffler.sample(grouped, len(grouped))


def _optimizer(model: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    learning = {name: p for name, p in model.named_parameters() if p.requires_grad}
    pretrained = [p for name, p in learning.items() if ".encoder." in name]
    new = [p for name, p in learning.items() if ".encoder." not in name]
    groups = [
        {"params": pretrained, "lr": schedule.learning_rate},
        {"params": new, "lr": schedule.new_layer_rate},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
