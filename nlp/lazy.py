"""A model that costs no time or memory until a comment needs it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock

from domain.analysis import Analysis, Passage
from nlp.analyzer import Model
from nlp.manifest import Manifest


class LazyModel:
    """Reads a folder's manifest now, and the rest with the first passage."""

    def __init__(self, folder: Path, load: Callable[[Path], Model]) -> None:
        self.manifest = Manifest.read(folder)
        self._folder, self._load = folder, load
        self._model: Model | None = None
        self._loading = Lock()

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        if not passages:
            return []
        with self._loading:
            model = self._model = self._model or self._load(self._folder)
        return model.analyse(passages)
