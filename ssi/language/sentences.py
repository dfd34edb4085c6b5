"""Sentences and their tokens."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from sys import intern

from ssi.language.words import word_spans

_UNSEEN = re.compile(r"[\s_\x00-\x1f]+")
_UNSEEN_ASCII = bytes(code for code in range(128) if _UNSEEN.match(chr(code)))


@dataclass(frozen=True, slots=True)
class Token:
    """A stretch of its sentence's text. With an `item` id, it is a word to be given a sense."""

    start: int
    end: int
    lemma: str = ""
    tag: str = ""
    """The part of speech, in the file's own tag set."""
    item: str = ""
    sought: str = ""
    """Where a file gives no offsets: the word to look for, once the lexicon knows its forms."""
    is_name: bool = False
    """The tagger takes it for a proper name."""
    is_guess: bool = False
    """No tagger and no file gave its lemma and part of speech."""


@dataclass(slots=True, eq=False)
class Sentence:
    id: str
    document: str
    text: str
    tokens: list[Token]
    """In order. Raw text may list only its items."""
    conllu: str = ""
    """The sentence as a CoNLL-U file gave it, less its senses, so that its parse can be written."""

    def word(self, token: Token) -> str:
        return self.text[token.start : token.end]


def join_words(words: list[tuple[str, str, str, str]]) -> tuple[str, list[Token]]:
    """The text and tokens of a sentence that is given as (word, lemma, tag, item)s."""
    tokens, start = [], 0
    for word, lemma, tag, item in words:
        tokens.append(Token(start, start + len(word), intern(lemma), intern(tag), item))
        start += len(word) + 1
    return " ".join(word for word, *_ in words), tokens


def packed(text: str) -> str:
    """A text without what formats and programs change: spacing, letter case and composed accents."""
    if text.isascii():  # the same, several times as fast
        return text.encode().translate(None, _UNSEEN_ASCII).lower().decode()
    return _UNSEEN.sub("", unicodedata.normalize("NFC", text)).casefold()


def same_sentence(first: str, second: str) -> bool:
    """Whether two texts could be one sentence, with a slip mended or its end cut off."""
    if not (first and second):
        return True
    a, b = ([text[i:j].casefold() for i, j in word_spans(text)] for text in (first, second))
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
    return 2 * sum(block.size for block in blocks) >= min(len(a), len(b))
