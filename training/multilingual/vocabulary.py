"""Cuts a multilingual encoder's vocabulary down to the languages that are read."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import wordfreq
from tokenizers import Regex, Tokenizer, pre_tokenizers
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from nlp.encoder.windows import UNSPACED

PIECES = 68_000
WORDS_OF_EACH_LANGUAGE = 40_000
CAPITALISED_SHARE = 0.1
# The first pieces are the special ones, whose ids the tokenizer's other parts know.
SPECIAL_PIECES = 4


def prune(encoder: str, languages: Sequence[str], texts: Iterable[str], out: Path) -> None:
    """Saves the encoder with only the pieces that these languages and texts need most."""
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    # A phrase ends where a word does, so closing punctuation must be no part of the word.
    closing = pre_tokenizers.Split(Regex(r"[,.;:!?)،؟]+$"), "isolated")
    spaces = [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([*spaces, closing])
    settings = json.loads(tokenizer.to_str())
    pieces = settings["model"]["vocab"]

    kept = {id for id, (piece, _) in enumerate(pieces) if _is_indispensable(piece)}
    kept.update(range(SPECIAL_PIECES), *(found.ids for found in tokenizer.encode_batch([*texts])))
    wanted = [id for id, _ in _use(tokenizer, languages).most_common() if id not in kept]
    rows = sorted([*kept, *wanted[: PIECES - len(kept)]])

    settings["model"]["vocab"] = [pieces[row] for row in rows]
    settings["added_tokens"] = settings["added_tokens"][:SPECIAL_PIECES]
    pruned = Tokenizer.from_str(json.dumps(settings))
    PreTrainedTokenizerFast(tokenizer_object=pruned).save_pretrained(out)
    model = AutoModel.from_pretrained(encoder)
    vectors = model.get_input_embeddings().weight.data[rows]
    model.resize_token_embeddings(len(rows)).weight.data = vectors
    model.save_pretrained(out)


def _is_indispensable(piece: str) -> bool:
    """Single characters spell any word. Chinese and Japanese pieces run across a list's words."""
    letters = piece.removeprefix("▁")
    is_korean_or_indic = any(
        "\u0900" <= c <= "\u1cff" or "\uac00" <= c <= "\ud7a3" for c in letters
    )
    return (len(letters) <= 1 and not is_korean_or_indic) or bool(UNSPACED.match(letters))


def _use(tokenizer: Tokenizer, languages: Sequence[str]) -> Counter[int]:
    """Says how often each piece is used, with every language weighing the same."""
    use: Counter[int] = Counter()
    for language in languages:
        common = [*wordfreq.get_frequency_dict(language).items()][:WORDS_OF_EACH_LANGUAGE]
        common += [(word.capitalize(), share * CAPITALISED_SHARE) for word, share in common]
        found = tokenizer.encode_batch([word for word, _ in common], add_special_tokens=False)
        for (_, share), encoding in zip(common, found, strict=True):
            use.update(dict.fromkeys(encoding.ids, share))
    return use
