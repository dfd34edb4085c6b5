"""Finding an item in its sentence, where its file gives no offsets."""

from collections.abc import Callable, Collection
from dataclasses import replace

import regex

from ssi.corpus.documents import Corpus
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.language.sentences import Sentence, Token
from ssi.language.spelling import folded
from ssi.language.words import UNSPACED, Span, word_spans
from ssi.lexicon.inventory import Inventory
from ssi.support.errors import InputError

_JOINS_PARTICLES = regex.compile(r"[\p{Arabic}\p{Hebrew}\p{Hangul}]")
"""Scripts that write an article or a preposition as a part of its word."""


def locate_items(
    sentence: Sentence,
    corpus: Corpus,
    inventory: Inventory,
    refuse: Callable[[InputError], None] | None = None,
) -> Sentence:
    """The sentence, with offsets for the items that came without any."""
    tokens = []
    for token in sentence.tokens:
        if token.sought:
            spans = _occurrences(sentence.text, token.sought, inventory)
            if len(spans) != 1:
                origins = (a[token.item].origin for a in corpus.answers.values() if token.item in a)
                found = f"{len(spans)} times" if spans else "nowhere"
                error = InputError(
                    f"{next(origins, f'item {token.item}')}: '{token.sought}' occurs {found} in "
                    "the text; give its character offsets in columns start and end"
                )
                if not refuse:
                    raise error
                refuse(error)
                continue
            token = Token(*spans[0], token.lemma, token.tag, token.item)
        tokens.append(token)
    return replace(sentence, tokens=sorted(tokens, key=lambda token: (token.start, token.item)))


def _occurrences(text: str, sought: str, inventory: Inventory) -> list[Span]:
    """As it is written, or as a form of it; failing that by its stem, or inside another word."""
    code = inventory.language.code

    def forms(word: str) -> set[str]:
        return {form for pos in PARTS_OF_SPEECH for form in inventory.base_forms(word, pos)}

    def loosely(word: str) -> set[str]:
        return {folded(form, code) for form in forms(word)}

    # Where there are no spaces, ICU's words are not sure enough to rule a place out.
    if UNSPACED.search(sought):
        return _inside(text, sought)
    wanted = [inventory.as_lemma(sought[a:b]) for a, b in word_spans(sought)]
    spans = word_spans(text)
    words = [inventory.as_lemma(text[a:b]) for a, b in spans]
    rules: list[tuple[list[str], Callable[[str], Collection[str]]]] = [
        (wanted, forms),
        ([folded(part, code) for part in wanted], loosely),
        (wanted, inventory.spellings.of_its_stem),
    ]
    for parts, rule in rules:
        if found := [
            (spans[k][0], spans[k + len(parts) - 1][1])
            for k in range(len(words) - len(parts) + 1 if parts else 0)
            if all(part in rule(word) for part, word in zip(parts, words[k:], strict=False))
        ]:
            return found
    return _inside(text, sought) if _JOINS_PARTICLES.match(sought) else []


def _inside(text: str, sought: str) -> list[Span]:
    """With any vowel marks that it has there."""
    letters = (regex.escape(letter) for letter in folded(sought))
    marks = r"[\u0591-\u05c7\u064b-\u0652]*"
    pattern = f"(?:{regex.escape(sought)}|{marks.join(letters)}){marks}"
    return [found.span() for found in regex.finditer(pattern, text, regex.IGNORECASE)]
