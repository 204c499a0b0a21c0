"""Loads a model to train, and saves one as the folder that `nlp.encoder.network` runs."""

import copy
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from nlp.encoder.spans import CHOICES, HEADS, SWITCHES
from nlp.encoder.windows import TEXT
from training.encoder.model import NEVER, OpinionModel
from training.export import export, quantize, restore

LONGEST_TARGET = 12
GENDERED = (
    ("he", "she"),
    ("him", "his", "her", "hers"),
    ("himself", "herself"),
    ("mr", "ms", "mrs"),
    ("man", "woman", "guy", "lady", "gal", "dude", "gentleman"),
    ("men", "women"),
    ("male", "female"),
    ("sir", "madam"),
)


def load(source: str) -> tuple[OpinionModel, Tokenizer]:
    """From a folder that `save` wrote, or from any encoder on the model hub or in a folder."""
    folder = Path(source)
    if (folder / "heads.onnx").exists():
        model = OpinionModel(AutoModel.from_config(AutoConfig.from_pretrained(folder)))
        restore(_Encoder(model), folder / "encoder.onnx")
        restore(_Heads(model), folder / "heads.onnx")
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    else:
        model = OpinionModel(AutoModel.from_pretrained(source, dtype=torch.float32))
        tokenizer = AutoTokenizer.from_pretrained(source).backend_tokenizer
    # On a CPU the fused kernel takes half as long again to train, and it cannot be exported.
    model.tagger.encoder.set_attn_implementation("eager")
    for name, layer in model.named_modules():
        # Drawing its random numbers takes time, and gains nothing.
        if name.endswith("attention.self.dropout"):
            layer.p = 0.0
    return model, tokenizer


def add_emoji(model: OpinionModel, tokenizer: Tokenizer, texts: Iterable[str]) -> None:
    """Gives each recurring emoji that the vocabulary lacks a token, starting from its name."""
    counts = Counter(c for text in texts if not text.isascii() for c in text)
    symbols = [c for c, n in counts.items() if n > 1 and unicodedata.category(c) == "So"]

    def ids(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False).ids)

    unknown = sorted(c for c in symbols if ids(c) == [tokenizer.token_to_id("[UNK]")])
    if tokenizer.add_tokens(unknown):
        size = tokenizer.get_vocab_size()
        table = model.tagger.encoder.resize_token_embeddings(size, mean_resizing=False).weight.data
        for emoji in unknown:
            table[ids(emoji)] = table[ids(unicodedata.name(emoji))].mean(0)


def tie_genders(model: OpinionModel, tokenizer: Tokenizer) -> None:
    """Gives "he" and "she" one vector, so that no result can depend on which was written."""
    # In other kinds of vocabulary these are pieces from inside a word.
    if not isinstance(tokenizer.model, WordPiece):
        return
    table = model.tagger.encoder.get_input_embeddings().weight.data
    for words in GENDERED:
        if None not in (ids := [tokenizer.token_to_id(word) for word in words]):
            table[ids] = table[ids].mean(0)


def save(model: OpinionModel, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    model.tagger.encoder.config.save_pretrained(folder)
    model = copy.deepcopy(model).eval()
    quantize(model)
    ids, roles = torch.arange(5, 15).view(2, 5), torch.full((2, 5), TEXT)
    roles[1, -1] = 0
    export(_Encoder(model), {"ids": ids, "roles": roles}, folder / "encoder.onnx")
    states, words, _ = model.tagger(ids, roles)
    places = torch.ones((2, 3, 3), dtype=torch.long)
    inputs = {"states": states, "words": words, "roles": roles, "places": places}
    export(_Heads(model), inputs, folder / "heads.onnx")


class _Encoder(nn.Module):
    def __init__(self, model: OpinionModel) -> None:
        super().__init__()
        self.tagger = model.tagger

    def forward(self, ids: Tensor, roles: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states, words, tags = self.tagger(ids, roles)
        return states, words, tags.softmax(-1)


class _Heads(nn.Module):
    """Probabilities in place of logits, and each target's first and last token."""

    def __init__(self, model: OpinionModel) -> None:
        super().__init__()
        self.heads = model.heads

    def forward(
        self, states: Tensor, words: Tensor, roles: Tensor, places: Tensor
    ) -> tuple[Tensor, Tensor]:
        logits, first_logits, last_logits = self.heads(states, words, roles, places)
        outputs = [_activate(head, logits[..., columns]) for head, columns in HEADS.items()]
        first = first_logits.argmax(-1, keepdim=True)
        length = torch.arange(states.shape[1]) - first
        last = (last_logits + ((length < 0) | (length >= LONGEST_TARGET)) * NEVER).argmax(-1, True)
        return torch.cat(outputs, -1), torch.cat([first, last], -1)


def _activate(head: str, logits: Tensor) -> Tensor:
    if head in CHOICES:
        return logits.softmax(-1)
    return logits.sigmoid() if head in SWITCHES else logits
