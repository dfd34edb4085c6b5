"""The content words of a language that has no tagger: each in the commonest reading that it has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import regex

from ssi.language.base import Vocabulary
from ssi.language.parts_of_speech import PARTS_OF_SPEECH, pos_of_tag
from ssi.language.prose import prose_of
from ssi.language.sentences import Sentence, Token
from ssi.language.words import LONGEST_EXPRESSION, Span, tokenise

_LONGEST_IN_LETTERS = 8
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_KOREAN_PARTICLES = regex.compile(
    "(?:들|은|는|이|가|을|를|의|에|에서|에게|으?로|와|과|도|만|까지|부터|보다|처럼|이다|입니다){1,3}$"
)
_SHORT_WORDS_ARE_SMALL = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]")
_CAPITALISES_NOUNS = ("de", "lb", "und")
_STOP_LISTS = {
    **{"da": "DANISH", "de": "GERMAN", "en": "EN_PLUS", "es": "SPANISH", "fr": "FRENCH"},
    **{"it": "ITALIAN", "nb": "NORWEGIAN", "nl": "DUTCH", "nn": "NORWEGIAN", "no": "NORWEGIAN"},
    **{"pt": "PORTUGUESE", "ru": "RUSSIAN", "sv": "SWEDISH", "tr": "TURKISH"},
}


def guess(
    code: str, sentences: Sequence[Sentence], vocabulary: Vocabulary, _: Path | None
) -> list[list[Token]]:
    words = [tokenise(prose_of(sentence.text)) for sentence in sentences]
    options = [
        _as_given(sentence, vocabulary) or list(_possible(code, sentence, own, vocabulary))
        for sentence, own in zip(sentences, words, strict=True)
    ]
    vocabulary.fetch(token.lemma for own in options for token in own)
    return [_chosen(*both, vocabulary) for both in zip(options, words, strict=True)]


def _as_given(sentence: Sentence, vocabulary: Vocabulary) -> list[Token]:
    """The file's own lemmas, if it has any."""
    return [
        Token(token.start, token.end, vocabulary.as_lemma(token.lemma), pos)
        for token in sentence.tokens
        if token.lemma and not token.item
        for pos in (_content_pos(token.tag) if token.tag else PARTS_OF_SPEECH)
    ]


def _content_pos(tag: str) -> list[str]:
    """One even for a function word, so that a sentence of those alone still counts as tagged."""
    return [pos_of_tag(tag) if tag.upper() != "AUX" else ""]


def _possible(
    code: str, sentence: Sentence, words: list[Span], vocabulary: Vocabulary
) -> Iterator[Token]:
    """Every reading of every word and expression, whether the lexicon has it or not."""
    text = sentence.text
    taken = {k for t in sentence.tokens if t.item for k in range(t.start, t.end)}
    # Where there is no list of function words, it is by their length that most are left out.
    shortest = 2 if _function_words(code) else 3
    # In a title, a capital says nothing.
    names = code not in _CAPITALISES_NOUNS and 2 * sum(text[a].islower() for a, _ in words) > sum(
        text[a].isupper() for a, _ in words
    )
    for start, first_end, end in _runs(text, words):
        if taken.issuperset(range(start, end)) or not text[start].isalpha():
            continue
        first = vocabulary.as_lemma(text[start:first_end])
        rest = vocabulary.as_lemma(f"x{text[first_end:end]}")[1:]
        if not rest and first in _function_words(code):
            continue
        is_name = names and text[start:first_end].istitle() and text[:start].rstrip()[-1:].isalnum()
        for pos in PARTS_OF_SPEECH:
            forms = [form + rest for form in vocabulary.base_forms(first, pos)]
            if min(map(len, forms)) >= shortest or not _SHORT_WORDS_ARE_SMALL.match(first):
                yield from (
                    Token(start, end, form, pos, is_name=is_name, is_guess=True) for form in forms
                )


def _runs(text: str, words: list[Span]) -> Iterator[tuple[int, int, int]]:
    """Where each word or expression may start, where its first word ends, and where it ends."""
    is_chinese = bool(_HAN.search(text)) and not _KANA.search(text)
    for place, (start, first_end) in enumerate(words):
        for _, end in words[place : place + LONGEST_EXPRESSION]:
            yield start, first_end, end
        if particle := _KOREAN_PARTICLES.search(text, start + 1, first_end):
            yield from ((start, b, b) for b in range(particle.start(), first_end))
        # ICU's Chinese words are often longer than a lexicon's. In Japanese, a part is another word.
        for a in range(start, first_end) if is_chinese else ():
            for b in range(a + 1, a + _LONGEST_IN_LETTERS + 1):
                if not _HAN.match(text, b - 1):
                    break
                yield a, b, b


@cache
def _function_words(code: str) -> frozenset[str]:
    if code not in _STOP_LISTS:
        return frozenset()
    from bm25s import stopwords

    return frozenset(getattr(stopwords, f"STOPWORDS_{_STOP_LISTS[code]}"))


def _chosen(options: list[Token], words: list[Span], vocabulary: Vocabulary) -> list[Token]:
    """Whole words before parts of words; then from the left the longest, in its commonest reading."""
    starts, ends = {start for start, _ in words}, {end for _, end in words}

    def order(token: Token) -> tuple[bool, int, int, int]:
        uses = sum(sense.count for sense in vocabulary.senses(token.lemma, token.tag))
        is_part = token.is_guess and not (token.start in starts and token.end in ends)
        return is_part, token.start, -token.end, -uses

    known = (
        replace(token, lemma=lemma)
        for token in options
        if token.tag
        for lemma in vocabulary.spelt(token.lemma, token.tag)
    )
    chosen, taken = [], set[int]()
    for token in sorted(known, key=order):
        if taken.isdisjoint(letters := range(token.start, token.end)):
            taken.update(letters)
            chosen.append(token)
    return sorted(chosen, key=lambda token: token.start)
