"""Words in raw text."""

import re
from dataclasses import replace

from ssi.corpus import Corpus, Sentence, Token
from ssi.errors import InputError
from ssi.morphology import Irregular, base_forms
from ssi.senses import PARTS_OF_SPEECH, as_lemma

_WORD = re.compile(
    r"""(?: [^\W\d_]\. ){2,}                 # U.S.
      | [^\W_]+? (?= n['’]t\b ) | n['’]t\b    # do n't
      | ['’] (?: s|d|m|re|ve|ll ) \b
      | \d+ (?: [.,]\d+ )+
      | [^\W_]+ (?: -[^\W_]+ )*
      | [^\s_]""",
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])\s+(?=[A-Z])|\n\s*\n")
_PIECE = re.compile(r"[^\W_]+")


def tokenise(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    return [
        match.span() for match in _WORD.finditer(text, start, len(text) if end is None else end)
    ]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Cut at blank lines, and at full stops that do not follow an abbreviation such as `Mr.`."""
    edges = [0, *(edge for gap in _SENTENCE_END.finditer(text) for edge in gap.span()), len(text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


def locate_items(sentence: Sentence, corpus: Corpus, irregular: Irregular) -> Sentence:
    """The sentence, with offsets for the items that came without any."""
    tokens = []
    for token in sentence.tokens:
        if token.sought:
            spans = _occurrences(sentence.text, token.sought, irregular)
            if len(spans) != 1:
                origins = (a[token.item].origin for a in corpus.answers.values() if token.item in a)
                found = f"{len(spans)} times" if spans else "nowhere"
                raise InputError(
                    f"{next(origins, f'item {token.item}')}: '{token.sought}' occurs {found} in "
                    "the text; give its character offsets in columns start and end"
                )
            token = Token(*spans[0], token.lemma, token.tag, token.item)
        tokens.append(token)
    return replace(sentence, tokens=sorted(tokens, key=lambda token: (token.start, token.item)))


def _occurrences(text: str, sought: str, irregular: Irregular) -> list[tuple[int, int]]:
    wanted = _PIECE.findall(as_lemma(sought))
    pieces = list(_PIECE.finditer(text))

    def forms(piece: re.Match[str]) -> set[str]:
        word = piece[0].lower()
        return {form for pos in PARTS_OF_SPEECH for form in base_forms(word, pos, irregular)}

    return [
        (run[0].start(), run[-1].end())
        for start in range(len(pieces) - len(wanted) + 1)
        if (run := pieces[start : start + len(wanted)])
        and all(part in forms(piece) for part, piece in zip(wanted, run, strict=True))
    ]
