"""Words and sentences in any script: ICU finds the first, and sentencex the second."""

import unicodedata
from collections.abc import Iterator

import regex
from icu4py.breakers import WordBreaker
from sentencex import get_sentence_boundaries

Span = tuple[int, int]

LONGEST_EXPRESSION = 4
"""The most words in a run that is looked up as one lemma."""

UNSPACED = regex.compile(r"[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}]")
"""A letter of a script that has no spaces between its words, such as Thai or Chinese."""
# ICU keeps `can't`, `dell'arte` and `end.It` whole, where taggers and lexicons have their parts.
_PART = regex.compile(
    r"""(?: \p{L}\. ){2,} | \p{L} (?: \.\p{L} )+ $   # U.S
      | [^\W_]+? (?= n['’]t$ ) | n['’]t$
      | ['’] (?: s|d|m|re|ve|ll ) $
      | \d+ (?: [.,]\d+ )+
      | [^\s_.:'’]+ | [.:'’]""",
    regex.VERBOSE | regex.IGNORECASE,
)
_INITIALS = regex.compile(r"\p{L}(?:\.\p{L})+")
_SURROGATE = regex.compile(r"\p{Cs}")
_TURKIC = ("tr", "az")


def tokenise(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The words and the punctuation. `well-known` and `U.S.` are one word each, and `don't` is two."""
    spans: list[Span] = []
    for a, b in _pieces(text[start:end]):
        a, b = a + start, b + start
        if not spans or spans[-1][1] < a:
            spans.append((a, b))
        elif text[a] == "." and _INITIALS.fullmatch(text, *spans[-1]):
            spans[-1] = spans[-1][0], b
        elif len(spans) > 1 and text[a - 1] == "-" and _is_hyphenated(text, spans[-2], a):
            spans[-2:] = [(spans[-2][0], b)]
        else:
            spans.append((a, b))
    return spans


def word_spans(text: str) -> list[Span]:
    """The words alone, with those that a hyphen or an apostrophe joins taken apart."""
    return [span for span in tokenise(regex.sub("[-'’]", " ", text)) if is_word(text[span[0]])]


def is_word(token: str) -> bool:
    return token[:1].isalnum()


def sentence_spans(text: str, language: str = "") -> list[Span]:
    """Without the spaces between them. The language says which abbreviations end no sentence."""
    spans = []
    for found in get_sentence_boundaries(language or "en", _encodable(text)):
        start, part = found["start_index"], text[found["start_index"] : found["end_index"]]
        if part.strip():
            spans.append((start + len(part) - len(part.lstrip()), start + len(part.rstrip())))
    return spans


def as_lemma(word: str, language: str = "") -> str:
    """WordNet's spelling of a word: lower case, with underscores for spaces."""
    if language in _TURKIC:
        word = unicodedata.normalize("NFC", word).replace("I", "ı")
    if word.isascii():
        return "_".join(word.lower().split())
    # Python gives the lower case of `İ` a second dot.
    word = unicodedata.normalize("NFC", word).lower().replace("i\u0307", "i")
    return "_".join(word.replace("’", "'").split())


def _pieces(text: str) -> Iterator[Span]:
    end = 0
    for piece in WordBreaker(_encodable(text), ""):  # its own offsets count UTF-16
        start, end = end, end + len(piece)
        if piece.isalnum():
            yield start, end
        elif piece != " ":
            yield from ((start + m.start(), start + m.end()) for m in _PART.finditer(piece))


def _is_hyphenated(text: str, before: Span, after: int) -> bool:
    return before[1] == after - 1 and is_word(text[before[0]]) and is_word(text[after])


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which neither library takes."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
