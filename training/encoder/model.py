"""The torch modules. `nlp.encoder.network` runs their exports."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from nlp.encoder.spans import HEADS, MARKS, VECTOR_SIZE, Kind
from nlp.encoder.windows import PADDING, TEXT

HIDDEN = 384
POINTER_SIZE = 64
POINTER_REACH = 24
NEVER = -1e4


class Tagger(nn.Module):
    """Each token's state, joined to its plain word vector, and its place in a phrase."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        size = encoder.config.hidden_size
        self.encoder = encoder
        self.role = nn.Embedding(3, encoder.get_input_embeddings().embedding_dim)
        nn.init.zeros_(self.role.weight)
        self.tag = nn.Sequential(nn.Dropout(0.1), nn.Linear(size, 3))

    def forward(self, ids: Tensor, roles: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = self.encoder.get_input_embeddings()(ids)
        states = self.encoder(
            inputs_embeds=words + self.role(roles), attention_mask=(roles != PADDING).long()
        ).last_hidden_state
        return states, words, self.tag(states)


class Pointer(nn.Module):
    """Scores each token as the first and as the last of a span's target. Token 0 is no target."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.queries = nn.Linear(3 * size, 2 * POINTER_SIZE)
        self.keys = nn.Linear(size, 2 * POINTER_SIZE)
        self.nearness = nn.Embedding(2 * POINTER_REACH + 1, 2)
        nn.init.zeros_(self.nearness.weight)

    def forward(
        self, spans: Tensor, states: Tensor, distance: Tensor, allowed: Tensor
    ) -> tuple[Tensor, Tensor]:
        queries, keys = self.queries(spans), self.keys(states).transpose(1, 2)
        # Scaled up so that a bias keeps pace with the weights that Adam moves in parallel.
        near = 8 * self.nearness(distance.clamp(-POINTER_REACH, POINTER_REACH) + POINTER_REACH)
        first, last = (
            (queries[..., half] @ keys[:, half] / 8 + near[..., end]).masked_fill(~allowed, NEVER)
            for end, half in enumerate([slice(POINTER_SIZE), slice(POINTER_SIZE, None)])
        )
        return first, last


class Heads(nn.Module):
    """Reads spans, given as (kind, first token, last token): every head's logits, and a target."""

    def __init__(self, size: int, word_size: int) -> None:
        super().__init__()
        self.pointer = Pointer(size)
        self.weight = nn.Linear(size, 2)
        self.kind = nn.Embedding(len(Kind), HIDDEN)
        self.mix = nn.Linear(4 * size, HIDDEN)
        self.dropout = nn.Dropout(0.1)
        self.labels = nn.Linear(HIDDEN, HEADS["wording"].start)
        self.marks = nn.Linear(HIDDEN, len(MARKS))
        self.wording = nn.Linear(size + 2 * word_size, VECTOR_SIZE)
        self.point = nn.Linear(HIDDEN + 2 * size, VECTOR_SIZE)
        # It starts as the mean of the span's states, which is a sentence encoder's own vector.
        nn.init.zeros_(self.weight.weight)
        self.point.weight.data[:, HIDDEN : HIDDEN + size] += 3 * torch.eye(VECTOR_SIZE, size)

    def forward(
        self, states: Tensor, words: Tensor, roles: Tensor, places: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        kind, first, last = places[..., 0], places[..., 1:2], places[..., 2:3]
        position = torch.arange(states.shape[1])
        distance = (position - first).clamp(max=0) + (position - last).clamp(min=0)
        weights = self.weight(states).unsqueeze(1)
        outside = (distance != 0) * NEVER
        pooled = (weights[..., 0] + outside).softmax(-1) @ states
        pooled_words = (weights[..., 1] + outside).softmax(-1) @ words
        edges = [(position == edge).to(states.dtype) @ states for edge in (first, last)]
        span = self.dropout(torch.cat([pooled, *edges], -1))

        allowed = ((roles == TEXT) | (position == 0)).unsqueeze(1)
        target_first, target_last = self.pointer(span, states, distance, allowed)
        pointed = (target_first.softmax(-1) + target_last.softmax(-1)).detach() / 2
        pointed = pointed * (kind == Kind.PHRASE).unsqueeze(-1)
        target = pointed @ states

        hidden = nn.functional.gelu(self.mix(torch.cat([span, target], -1)) + self.kind(kind))
        # Word vectors are some twenty times shorter than states.
        plain = 20 * torch.cat([pooled_words, pointed @ words], -1)
        outputs = [
            self.labels(self.dropout(hidden)),
            self.wording(torch.cat([pooled, plain], -1)) / 20,
            self.point(torch.cat([hidden, pooled, target], -1)) / 20,
            self.marks(self.dropout(hidden)),
        ]
        return torch.cat(outputs, -1), target_first, target_last


class OpinionModel(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.tagger = Tagger(encoder)
        self.heads = Heads(encoder.config.hidden_size, self.tagger.role.embedding_dim)

    def forward(self, ids: Tensor, roles: Tensor, places: Tensor) -> tuple[Tensor, ...]:
        states, words, tags = self.tagger(ids, roles)
        return tags, *self.heads(states, words, roles, places)
