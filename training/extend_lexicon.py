"""Writes lexicons/synonyms.txt: `python -m training.extend_lexicon`.

An adjective that no lexicon scores takes after its WordNet synonyms, as in DTLP's "semantic
sentiment technique". Doing it ahead of time keeps WordNet out of the base install.
"""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from domain.errors import BackrowError
from lexicons.files import FOLDER
from lexicons.sentiment import curated_scores
from lexicons.stopwords import stopwords

# A synonym is weaker evidence than a rating.
DISCOUNT = 0.75
MINIMUM = 0.25
HEADER = """\
# Written by `python -m training.extend_lexicon`; to correct a word, put it in education.txt.
# Derived from WordNet 3.0, Copyright 2006 by Princeton University, under the WordNet licence.
"""

Senses = Mapping[str, Iterable[Iterable[str]]]


def extend(known: Mapping[str, float], senses: Senses) -> dict[str, float]:
    """Scores each new word whose synonyms agree in sign. A sense with no scored word counts 0."""
    found = {}
    for word, synonym_sets in senses.items():
        if word in known or word in stopwords():
            continue
        by_sense = [[known[name] for name in names if name in known] for names in synonym_sets]
        signs = {score > 0 for scores in by_sense for score in scores}
        mean = fmean(fmean(scores or [0]) for scores in by_sense)
        if len(signs) == 1 and abs(mean) >= MINIMUM:
            found[word] = round(DISCOUNT * mean, 1)
    return found


def as_list_file(scores: Mapping[str, float]) -> str:
    groups = defaultdict(list)
    for word, score in sorted(scores.items()):
        groups[score].append(word)
    return HEADER + "".join(
        f"\n[{score}]\n{textwrap.fill(', '.join(groups[score]), 100)}\n"
        for score in sorted(groups, reverse=True)
    )


def wordnet_senses() -> Senses:
    """Reads every sense of each adjective, its senses as a noun included."""
    try:
        from nltk.corpus import wordnet

        adjectives = [word for word in wordnet.all_lemma_names("a") if word.isalpha()]
    except LookupError as error:
        raise BackrowError("WordNet is missing. Run: python -m nltk.downloader wordnet") from error
    # "Taking" and "spent" are listed as adjectives, but nearly always used as verbs.
    return {
        word: [lemma.synset().lemma_names() for lemma in wordnet.lemmas(word)]
        for word in adjectives
        if not wordnet.morphy(word, "v")
    }


def main() -> None:
    try:
        scores = extend(curated_scores(), wordnet_senses())
    except BackrowError as error:
        sys.exit(str(error))
    (FOLDER / "synonyms.txt").write_text(as_list_file(scores), "utf-8")
    print(f"Wrote {len(scores)} words to lexicons/synonyms.txt.", file=sys.stderr)


if __name__ == "__main__":
    main()
