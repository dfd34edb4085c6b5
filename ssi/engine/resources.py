"""What is slow to fetch or to load, kept for as long as its engine."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

from ssi.language.base import Language
from ssi.language.english import MINILM
from ssi.language.morphology import Irregular
from ssi.language.sentence_model import WITHOUT, SentenceModel
from ssi.language.spacy_tagger import SpacyTagger
from ssi.language.spelling import Spellings
from ssi.lexicon.base import Lexicon
from ssi.lexicon.inventory import spellings_in
from ssi.lexicon.numbering import sense_index_31
from ssi.methods.settings import Settings
from ssi.support.downloads import Downloader
from ssi.support.errors import ResourceError

T = TypeVar("T")


class Resources:
    def __init__(self, downloader: Downloader | None = None) -> None:
        self.downloader = downloader or Downloader()
        self._loaded: dict[Hashable, Any] = {}
        self._loading = threading.RLock()

    def sentence_model(self, language: Language, settings: Settings) -> SentenceModel:
        """The user's own, or the one pinned for the language, which is fetched on first use."""

        def load() -> SentenceModel:
            own = settings.model and SentenceModel(Path(settings.model), settings.cache)
            # `SSI_MODEL` may name a copy of the English model for every run.
            if own and (own.digest != MINILM.digest or language.model == MINILM):
                return own
            try:
                return SentenceModel(language.model.fetch(self.downloader), settings.cache)
            except ResourceError as error:
                raise ResourceError(
                    f"{error}. `--model FOLDER` names a copy, and {WITHOUT}"
                ) from error

        return self._once(("model", language.model.digest, settings.model, settings.cache), load)

    def irregular_forms(self, lexicon: Lexicon) -> Irregular:
        return self._once(("forms", lexicon.edition().stamp), lexicon.irregular_forms)

    def spellings(self, lexicon: Lexicon, language: str) -> Spellings:
        key = "spellings", lexicon.edition().stamp, language
        return self._once(key, lambda: spellings_in(lexicon, language))

    def tagger(self, name: str) -> SpacyTagger:
        return self._once(("tagger", name), lambda: SpacyTagger(name))

    def sense_index_31(self) -> bytes:
        return self._once("3.1", lambda: sense_index_31(self.downloader))

    def _once(self, key: Hashable, load: Callable[[], T]) -> T:
        with self._loading:
            if key not in self._loaded:
                self._loaded[key] = load()
            return cast(T, self._loaded[key])
