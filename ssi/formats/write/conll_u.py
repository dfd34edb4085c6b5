"""A result as CoNLL-U, with each decision in its word's MISC."""

import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path

import conllu

from ssi.corpus.decisions import Decision
from ssi.corpus.result import Result
from ssi.formats.read.conll_u import ITEM, OFFSET, escaped, item_id
from ssi.language.parts_of_speech import UNIVERSAL_TAGS, pos_of_tag
from ssi.language.sentences import Sentence, Token
from ssi.language.words import tokenise
from ssi.targets.contexts import Context


def write_conllu(result: Result, path: Path) -> None:
    decisions = {decision.item.id: decision for decision in result}
    with path.open("w", encoding="utf-8", newline="") as file:
        for context in result.panel.contexts:
            if words := _as_read(context) or _made(context, decisions):
                # A word with no id of its own goes by its place, which may be an item's own id.
                named = {word["misc"][ITEM] for word in words if ITEM in (word["misc"] or {})}
                own = {item.id: decisions[item.id] for item in context.items}
                for word in words:
                    id_ = item_id(context.sentence.id, word)
                    if id_ not in named or ITEM in (word["misc"] or {}):
                        _mark(word, own, id_)
                file.write(unicodedata.normalize("NFC", words.serialize()))


def _as_read(context: Context) -> conllu.TokenList | None:
    """With its parse and all else, if it came as CoNLL-U and every item is one of its words."""
    for words in conllu.parse(context.sentence.conllu):
        ids = {item_id(context.sentence.id, word) for word in words}
        if all(item.id in ids for item in context.items):
            return words
    return None


def _made(context: Context, decisions: Mapping[str, Decision]) -> conllu.TokenList:
    sentence, items = context.sentence, {i.id: decisions[i.id].as_decided for i in context.items}
    words = []
    for number, token, offset in _numbered(sentence):
        item = items.get(token.item)
        form, lemma = (item.word, item.lemma) if item else (sentence.word(token), token.lemma)
        tag = UNIVERSAL_TAGS.get(item.pos if item else pos_of_tag(token.tag))
        misc = {ITEM: escaped(item.id)} if item else {}
        if offset is not None:
            misc[OFFSET] = str(offset)
        elif sentence.text[token.end : token.end + 1].strip():
            misc["SpaceAfter"] = "No"
        row = {"id": number, "form": _line(form) or "_", "lemma": _line(lemma) or None, "upos": tag}
        row |= dict.fromkeys(["xpos", "feats", "head", "deprel", "deps"])
        words.append(conllu.Token(row | {"misc": misc or None}))
    about = {"newdoc id": _line(sentence.document)} if context.place == 0 else {}
    about |= {"sent_id": "_".join(sentence.id.split()), "text": _line(sentence.text)}
    return conllu.TokenList(words, conllu.Metadata(about))


def _numbered(sentence: Sentence) -> Iterator[tuple[object, Token, int | None]]:
    """The words with their ids. An item that starts inside another is an empty node, with its offset."""
    text, last = sentence.text, Token(len(sentence.text), len(sentence.text))
    unbroken = text.replace("_", "x")  # or an underscore would be in no token
    number, inner, host = 0, 0, Token(0, 0)
    for token in [*sorted(sentence.tokens, key=lambda t: (t.start, not t.item, -t.end)), last]:
        if token.start >= host.end:
            words = [Token(*span) for span in tokenise(unbroken, host.end, token.start)]
            for word in words + [token] * bool(token.item or sentence.word(token).strip()):
                number, inner, host = number + 1, 0, word
                yield number, word, None
        elif token.item:
            before = unicodedata.normalize("NFC", _line(f"{text[host.start : token.start]}x"))
            yield (number, ".", inner := inner + 1), token, len(before) - 1


def _mark(word: conllu.Token, decisions: Mapping[str, Decision], item: str) -> None:
    if decision := decisions.get(item):
        confidence = decision.confidence
        marks = {
            ITEM: escaped(item),
            "Sense": ",".join(escaped(sense.key) for sense in decision.answer),
            "SenseStatus": decision.status.value,
            "SenseConfidence": "" if confidence is None else f"{confidence:.3f}",
        }
        kept = {name: value for name, value in (word["misc"] or {}).items() if name not in marks}
        word["misc"] = kept | {name: value for name, value in marks.items() if value}


def _line(text: str) -> str:
    return " ".join(text.split())
