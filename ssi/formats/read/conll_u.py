"""CoNLL-U with senses in MISC, or CoNLL-U Plus with them in a column. A word with one is an item."""

import re
from collections import defaultdict
from collections.abc import Iterator

import conllu
from conllu.exceptions import ParseException

from ssi.corpus.documents import MAX_SENTENCE_WORDS, Answer
from ssi.formats.read.builder import Builder
from ssi.formats.read.copies import Copy, Tagged, add_copy, owners, votes
from ssi.formats.read.fields import possible_senses, sense_field, senses_in
from ssi.formats.read.format import Format
from ssi.formats.read.source import Source
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import Sentence, Token
from ssi.language.words import Span
from ssi.support.errors import InputError, LimitError

ITEM = "ItemId"
"""The attribute with an item's id, where it is not the one that would be made up."""
OFFSET = "ItemOffset"
"""On an empty node: it is an item that starts so many characters into the word before it."""
_NOT_SENSES = {
    ITEM,
    OFFSET,
    "SenseStatus",
    "SenseConfidence",
    "SpaceAfter",
    "SpacesAfter",
    "SpacesBefore",
}
_NOT_SENSES |= {"start_char", "end_char", "TokenRange", "Translit", "LTranslit", "Gloss"}
_FIRST_WORD = re.compile(r"(?:(?:#.*)?(?:\r\n?|\n))*1(?:-\d+)?(?:\t[^\t\r\n]*){9}\t*(?:[\r\n]|$)")
_PLUS = re.compile(r"#\s*global\.columns\s*=([^\r\n]*)")
_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ESCAPES = {"\\": "\\\\", "|": "\\p", "=": "\\e", " ": "\\s", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
"""Those of UD's `SpacesAfter`, and one for the equals sign."""
_LETTERS = {escape: letter for letter, escape in _ESCAPES.items()}

Block = tuple[conllu.TokenList, list[int]]
"""A sentence, and the line of each of its words."""


def _is_conllu(source: Source) -> bool:
    named = source.path.suffix.lower() in (".conllu", ".conllup") or _PLUS.match(source.head)
    return bool(named or _FIRST_WORD.match(re.sub(r"\r\n?", "\n", source.head)))


def _read(sources: list[Source], builder: Builder) -> None:
    files = [list(_blocks(source)) for source in sources]
    copies = [Copy(s.path, _opening(blocks)) for s, blocks in zip(sources, files, strict=True)]
    whose, attribute = owners(copies), _attribute(files, sources[0])
    for source, blocks, copy, owner in zip(sources, files, copies, whose, strict=True):
        sentences = _sentences(blocks, source, attribute, owner.document or copy.digest, builder)
        add_copy(
            source, owner.annotator, votes(owner.annotator, whose, builder), sentences, builder
        )


CONLLU = Format("CoNLL-U", _is_conllu, _read, in_folders=True)


def _blocks(source: Source) -> Iterator[Block]:
    block: list[str] = []
    words: list[int] = []  # the numbers of their lines
    plus = _PLUS.match(source.head)
    columns = plus[1].split() if plus else _COLUMNS
    for number, line in enumerate([*re.split(r"\r\n?|\n", source.text), ""], start=1):
        if line.startswith("#"):
            block += [] if _PLUS.match(line) else [line]
        elif line.strip():
            if len(cells := line.rstrip().split("\t")) != len(columns):
                raise InputError(
                    f"{source.line(number)}: expected {len(columns)} columns, apart by tabs"
                )
            words.append(number)
            named = dict(zip(columns, cells, strict=True))
            block.append(_as_conllu(named, len(words)) if plus else line)
        elif words:
            if len(words) > 2 * MAX_SENTENCE_WORDS:
                raise LimitError(
                    f"{source.line(words[0])}: a sentence over the limit of {MAX_SENTENCE_WORDS:,} words"
                )
            try:
                [sentence] = conllu.parse("\n".join(block))
                if any(word["id"] is None or len(word) < 10 for word in sentence):
                    raise ParseException("a word lacks its number, or a column")
            except (ParseException, ValueError) as error:
                raise InputError(f"{source.line(words[0])}: not CoNLL-U ({error})") from error
            yield sentence, words
            block, words = [], []


def _as_conllu(cells: dict[str, str], place: int) -> str:
    """A row of CoNLL-U Plus, with its own columns as attributes in MISC."""
    own = (
        f"{name}={escaped(cell)}"
        for name, cell in cells.items()
        if name not in _COLUMNS and cell not in ("_", "*", "")
    )
    misc = "|".join(part for part in (cells.get("MISC", "_"), *own) if part != "_")
    row = {"ID": str(place)} | cells | {"MISC": misc or "_"}
    return "\t".join(row.get(name, "_") for name in _COLUMNS)


def escaped(value: str) -> str:
    """As MISC can hold it."""
    return "".join(_ESCAPES.get(letter, letter) for letter in value)


def _unescaped(value: str | None) -> str:
    return re.sub(r"\\.", lambda found: _LETTERS.get(found[0], found[0]), value or "")


def _opening(blocks: list[Block]) -> str:
    return " ".join(word["form"] for sentence, _ in blocks[:3] for word in sentence)


def _attribute(files: list[list[Block]], source: Source) -> str:
    """The one in MISC with the senses."""
    options = source.options
    values: dict[str, list[str]] = defaultdict(list)
    for word in (word for blocks in files for sentence, _ in blocks for word in sentence):
        for name, value in (word["misc"] or {}).items():
            if name not in _NOT_SENSES:
                values[name] += possible_senses([_unescaped(value)], options)
    named = options.feature or ("Sense" if "Sense" in values else "")
    chosen = named or sense_field(values, options, source.path, "--feature")
    if named and named not in values:
        raise InputError(
            f"{source.path}: no {named} in MISC, which has {', '.join(values) or 'none'}"
        )
    return chosen


def _sentences(
    blocks: list[Block], source: Source, attribute: str, document: str, builder: Builder
) -> Iterator[Tagged]:
    name = document
    for number, (words, lines) in enumerate(blocks, start=1):
        if "newdoc id" in words.metadata or "newdoc" in words.metadata:
            document = words.metadata.get("newdoc id") or f"{name}.d{number}"
        id_ = "_".join((words.metadata.get("sent_id") or str(number)).split())
        id_ = f"{document}.s{id_}" if id_.isdigit() else id_
        text, spans = _located(words)
        tokens: list[Token] = []
        answers: dict[str, Answer] = {}
        for word, line, span in zip(words, lines, spans, strict=True):
            misc = word["misc"] or {}
            names = senses_in(_unescaped(misc.pop(attribute, None)), source.options)
            lemma = "" if word["lemma"] == "_" else word["lemma"]
            tag = next((t for t in (word["upos"], word["xpos"]) if t and pos_of_tag(t)), "")
            item = item_id(id_, word) if names or ITEM in misc else ""
            if span is None and names:
                builder.drop(source.line(line), "on an empty node", " ".join(names))
            elif span and (item or isinstance(word["id"], int)):
                tag = tag or ("" if word["upos"] == "_" else word["upos"] or "")
                tokens.append(Token(*span, lemma, tag, item))
                answers |= {item: Answer(names, source.line(line), (), lemma, tag)} if item else {}
        yield (
            Sentence(id_, document, text, tokens, words.serialize()),
            source.line(lines[0]),
            answers,
        )


def item_id(sentence: str, word: conllu.Token) -> str:
    number = "".join(map(str, word["id"])) if isinstance(word["id"], tuple) else word["id"]
    return _unescaped((word["misc"] or {}).get(ITEM)) or f"{sentence}.t{number}"


def _located(words: conllu.TokenList) -> tuple[str, list[Span | None]]:
    """The text, and each word's span. The words of a contraction such as `du` share its span."""
    written, last = [], 0
    for word in words:
        id_ = word["id"]
        if id_ > last if isinstance(id_, int) else id_[1] == "-":
            written.append(word)
            last = id_ if isinstance(id_, int) else id_[2]
    gaps = ("" if (w["misc"] or {}).get("SpaceAfter") == "No" else " " for w in written)
    joined = "".join(word["form"] + gap for word, gap in zip(written, gaps, strict=True)).rstrip()
    given = words.metadata.get("text") or ""
    text = given if "".join(given.split()) == "".join(joined.split()) else joined
    spans: list[Span | None] = []
    whole, inner, surface = (0, 0), 0, set(map(id, written))
    for word in words:
        if id(word) in surface:
            inner = max(text.find(word["form"], whole[1]), whole[1])
            whole = inner, inner + len(word["form"])
            spans.append(whole)
        elif not isinstance(word["id"], int):
            offset = (word["misc"] or {}).get(OFFSET) or ""
            start = whole[0] + int(offset[:6]) if offset.isdecimal() else len(text)
            is_there = text.startswith(word["form"], start)
            spans.append((start, start + len(word["form"])) if is_there else None)
        elif text.startswith(word["form"], inner, whole[1]):
            spans.append((inner, inner := inner + len(word["form"])))
        else:
            spans.append(whole)
    return text, spans
