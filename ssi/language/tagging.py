"""The words of a sentence that nobody annotated, as a tagger reads them. HanTa reads English."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ssi.language.base import Vocabulary
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.prose import prose_of
from ssi.language.sentences import Sentence, Token
from ssi.language.words import LONGEST_EXPRESSION, UNSPACED, is_word, tokenise
from ssi.support.cache import Store, text_key

HANTA = "HanTa"
# By the start of a BNC tag. Be, have, do and the modals have tags of their own, and are left out.
_POS = {"NN": "n", "NP": "n", "VV": "v", "AJ": "a", "AV0": "r"}


class Tagged(NamedTuple):
    """What a tagger says of a word."""

    start: int
    end: int
    pos: str
    """Empty for a function word."""
    is_name: bool
    lemma: str = ""


class Word(NamedTuple):
    start: int
    end: int
    form: str
    pos: str
    item: str
    """The item that it is part of, if any."""
    is_name: bool
    lemma: str


class Lemmatised(NamedTuple):
    """What a run of words may be."""

    words: int
    lemma: str
    pos: str


def tag(
    sentences: Sequence[Sentence], vocabulary: Vocabulary, cache_folder: Path | None = None
) -> list[list[Token]]:
    tagged = list(_tagged(sentences, Store(cache_folder, "tags", version(HANTA))))
    return content_words(sentences, tagged, vocabulary)


def content_words(
    sentences: Sequence[Sentence], tags: Sequence[list[Tagged]], vocabulary: Vocabulary
) -> list[list[Token]]:
    """For each sentence, the words and expressions that the lexicon has, other than its items.

    An expression may have an item in it: `savings bank` says much about `bank`.
    """
    tagged = [_words(*both, vocabulary) for both in zip(sentences, tags, strict=True)]
    vocabulary.fetch(word.lemma for words in tagged for word in words if word.lemma)
    readings = [
        [list(_readings(words[k : k + LONGEST_EXPRESSION], vocabulary)) for k in range(len(words))]
        for words in tagged
    ]
    vocabulary.fetch(r.lemma for sentence in readings for options in sentence for r in options)
    return [list(_choose(*both, vocabulary)) for both in zip(tagged, readings, strict=True)]


@cache
def _tagger() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    tagger = HanoverTagger("morphmodel_en.pgz")
    # It would analyse a word that is not among its commonest again at every use.
    tagger.analyze_forward = lru_cache(maxsize=10_000)(tagger.analyze_forward)
    return tagger


def _tagged(sentences: Sequence[Sentence], store: Store) -> Iterator[list[Tagged]]:
    spans = [tokenise(prose_of(sentence.text)) for sentence in sentences]
    # The tagger's time grows fast with a word's length, and no English word is longer.
    forms = [[s.text[a:b][:40] for a, b in own] for s, own in zip(sentences, spans, strict=True)]
    keys = [text_key(" ".join(own)) for own in forms]
    tags = store.get(keys)
    fresh: dict[int, list[str]] = {
        key: _tagger().tag_sent(own, taglevel=0) if own else []
        for key, own in zip(keys, forms, strict=True)
        if key not in tags
    }
    store.put(fresh)
    tags |= fresh
    for key, own in zip(keys, spans, strict=True):
        yield [
            Tagged(*span, _POS.get(tag) or _POS.get(tag[:2], ""), tag.startswith("NP"))
            for span, tag in zip(own, tags[key], strict=True)
        ]


def _words(sentence: Sentence, tags: list[Tagged], vocabulary: Vocabulary) -> list[Word]:
    items = {k: t for t in sentence.tokens if t.item for k in range(t.start, t.end)}
    words = []
    for start, end, pos, is_name, lemma in tags:
        item, written = items.get(start, Token(start, end)), sentence.text[start:end]
        form, lemma = vocabulary.as_lemma(written), lemma and vocabulary.as_lemma(lemma)
        is_name = is_name and not written[0].islower()
        words.append(Word(start, end, form, pos_of_tag(item.tag) or pos, item.item, is_name, lemma))
    return words


def _readings(words: list[Word], vocabulary: Vocabulary) -> Iterator[Lemmatised]:
    """Of the expressions that start at the first word, the longest first."""

    def base_forms(word: Word, pos: str) -> list[str]:
        """A tagger's lemma, where the lexicon has it, was chosen with the sentence in view."""
        if word.lemma and pos == word.pos and vocabulary.spelt(word.lemma, pos):
            return [word.lemma]
        return vocabulary.base_forms(word.form, pos)

    first = words[0]
    if not first.pos:
        return
    run = list(takewhile(lambda w: is_word(w.form), words))
    for length in range(len(run), 1, -1):
        if first.item and all(word.item == first.item for word in run[:length]):
            break
        forms = [word.form for word in run[:length]]
        if first.pos == "v":  # took place, gave up
            for verb in base_forms(first, "v"):
                yield Lemmatised(length, "_".join([verb, *forms[1:]]), "v")
        if (pos := run[length - 1].pos) in ("n", "a", "r"):  # motor vehicles, points of view
            for last in dict.fromkeys([forms[-1], *base_forms(run[length - 1], pos)]):
                yield Lemmatised(length, "_".join([*forms[:-1], last]), pos)
            for head in vocabulary.base_forms(forms[0], first.pos)[1:]:
                yield Lemmatised(length, "_".join([head, *forms[1:]]), pos)
    # Beside an item, a compound that WordNet writes as one word: pine cone, pinecone.
    if len(run) > 1 and first.item != run[1].item and first.pos == run[1].pos == "n":
        for last in vocabulary.base_forms(run[1].form, "n"):
            yield Lemmatised(2, first.form + last, "n")
    if run and not first.item and (len(first.form) > 1 or UNSPACED.match(first.form)):
        for lemma in base_forms(first, first.pos):
            yield Lemmatised(1, lemma, first.pos)
        if "-" in first.form:
            yield Lemmatised(1, first.form.replace("-", "_"), first.pos)


def _choose(
    words: list[Word], readings: list[list[Lemmatised]], vocabulary: Vocabulary
) -> Iterator[Token]:
    def merit(reading: Lemmatised) -> tuple[int, int]:
        """Between `leaf` and `leave` for the noun `leaves`, the commoner."""
        return reading.words, sum(s.count for s in vocabulary.senses(reading.lemma, reading.pos))

    place = 0
    while place < len(words):
        known = [
            reading._replace(lemma=lemma)
            for reading in readings[place]
            for lemma in vocabulary.spelt(reading.lemma, reading.pos)
        ]
        best = max(known, key=merit, default=None)
        if best:
            first, last = words[place], words[place + best.words - 1]
            yield Token(first.start, last.end, best.lemma, best.pos, is_name=last.is_name)
        place += best.words if best else 1
