"""Offsets, checked against the word that they are said to mark."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator

import regex

from ssi.language.spelling import folded
from ssi.language.words import as_lemma, is_word
from ssi.support.errors import InputError


def word_span(
    text: str, start: int, end: int, word: str, lemma: str, origin: str
) -> tuple[int, int]:
    """Where the word is in `text`, without the spaces around it.

    The first way of counting that gives the word is taken.
    """
    if word and start >= 0 and end - start == len(word) and text[start:end].strip() == word:
        return start, end  # as nearly all are
    named = [_plain(name) for name in (word, lemma) if name]

    def resembles(span: tuple[int, int]) -> bool:
        marked = _plain(text[span[0] : span[1]])
        return marked in named or (
            not word and bool(lemma) and marked[:3] == named[0][:3] and is_whole(text, span)
        )

    first, last = next(
        filter(resembles, _readings(text, start, end) if named else ()), (start, end)
    )
    marked = text[first:last]
    fits = resembles((first, last)) or (not word and is_whole(text, (first, last)))
    if not (fits and marked.strip() and 0 <= first < last <= len(text)):
        raise InputError(
            f"{origin}: characters {start} to {end} of the text are {marked!r}, which is not the "
            "word; offsets count from 0, and end is one past the last character"
        )
    return last - len(marked.lstrip()), first + len(marked.rstrip())


def whole_word_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Where a browser's selection is, when nothing says which word it was."""

    def is_words(span: tuple[int, int]) -> bool:
        marked = text[span[0] : span[1]]
        return is_word(marked) and bool(regex.match(r"\w", marked[-1])) and is_whole(text, span)

    return next(filter(is_words, _readings(text, start, end)), (start, end))


def _readings(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """JavaScript counts two for an emoji; and after offsets are taken, programs pad the text,
    decompose its accents and change its line ends."""
    yield start, end
    counts: list[Callable[[str], int]] = [
        _utf16,
        _composed,
        lambda part: _composed(part.lstrip()),
        lambda part: len(part) - part.count("\r\n"),
        lambda part: len(part) + part.count("\n"),
    ]
    for count in counts:
        yield _place(text, start, count), _place(text, end, count)


def is_whole(text: str, span: tuple[int, int]) -> bool:
    """Whether it cuts no word. Scripts without letter case, such as Chinese, may have no spaces."""
    pairs = (text[edge - 1 : edge + 1] for edge in span if 0 < edge < len(text))
    return not any(pair.isalpha() and pair.upper() != pair.lower() for pair in pairs)


def _plain(word: str) -> str:
    return folded(as_lemma(word.replace("_", " ").replace("ı", "i")), "en")


def _composed(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))


def _utf16(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _place(text: str, offset: int, count: Callable[[str], int]) -> int:
    """The longest start of the text that counts for no more than the offset."""
    return bisect_right(range(len(text) + 1), offset, key=lambda k: count(text[:k])) - 1
