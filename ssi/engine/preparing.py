"""The work that depends on a lexicon alone, done once: the sentence model reads its entries."""

from collections.abc import Sequence

from ssi.evidence.gloss import UNRELATED, bare_word, entry
from ssi.language.sentence_model import SentenceModel
from ssi.lexicon.base import Lexicon
from ssi.support.progress import Progress

_WORDS_AT_A_TIME = 300


def prepare(
    lexicon: Lexicon, lemmas: Sequence[str], model: SentenceModel, progress: Progress
) -> None:
    """It may be stopped, and goes on where it was. A run decides the same with it or without."""
    reading = model.embed(UNRELATED, prepare=True)
    starts = range(0, len(lemmas), _WORDS_AT_A_TIME)
    title = "Reading the dictionary, to make later runs faster (Ctrl-C skips it)"
    for start in progress.track(starts, title, len(starts)):
        found = lexicon.senses(lemmas[start : start + _WORDS_AT_A_TIME])
        entries = (entry(sense) for senses in found.values() for sense in senses)
        # The model has the next words before the last are stored, so that it is never idle.
        last, reading = reading, model.embed([*map(bare_word, found), *entries], prepare=True)
        last()
    reading()
