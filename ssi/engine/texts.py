"""Raw text as a corpus, with an item for each content word."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from ssi.corpus.decisions import resolve
from ssi.corpus.documents import Corpus, Text
from ssi.corpus.queries import numbered, read_words, readings
from ssi.corpus.result import Result
from ssi.engine.expressions import chances_of_expressions, parts_of
from ssi.engine.resources import Resources
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.inventory import Inventory
from ssi.methods.settings import Settings
from ssi.support.errors import InputError, LimitError

MAX_CHARACTERS = 20_000


@dataclass
class TextReading:
    """How a text was read."""

    corpus: Corpus
    inventory: Inventory
    expressions: dict[str, str] = field(default_factory=dict)
    """The place of each expression, by its own place or by those of its parts."""
    chances: dict[str, float] = field(default_factory=dict)
    """That an item is an expression at all, by its id."""

    def doubt_expressions(self, result: Result, least_confidence: float) -> None:
        """An expression's sense is no surer than that it is an expression."""
        for place, decision in enumerate(result):
            if decision.confidence and (chance := self.chances.get(decision.item.id, 1)) < 1:
                decision.confidence *= chance
                decision.withdraw_under(least_confidence)
                result.decisions[place] = resolve(decision.item, decision)
                result.run = structs.replace(result.run, held=True)  # only the raw text shows it


def place(sentence: Sentence, token: Token) -> str:
    """Unlike an id, it stays the same when an expression is split."""
    return f"{sentence.id}:{token.start}-{token.end}"


def read_text(
    given: Text, inventory: Inventory, settings: Settings, resources: Resources
) -> TextReading:
    if not given.document and len(given.text) > MAX_CHARACTERS:
        raise LimitError(f"a text has at most {MAX_CHARACTERS:,} characters; give more in a file")
    sentences = read_words(given.text, inventory, given.document)
    chances = chances_of_expressions(sentences, inventory, settings, resources)
    reading = TextReading(Corpus(sentences), inventory)
    for sentence in sentences:
        kept: dict[Token, float] = {}
        for token in sentence.tokens:
            here, chance = place(sentence, token), chances.get((sentence, token), 1.0)
            parts = parts_of(sentence, token, inventory) if token.tag else []
            is_joined = chance >= 0.5 and not _must_part(sentence, token, parts, inventory)
            words = [token] if not parts or given.joined.get(here, is_joined) else parts
            kept |= dict.fromkeys(
                words, chance if words == [token] and here not in given.joined else 1
            )
            reading.expressions |= {place(sentence, word): here for word in words if parts}
        kept = {_as_asked(sentence, t, given.words, inventory): c for t, c in kept.items()}
        sentence.tokens = list(kept)
        reading.chances |= {id_: kept[token] for id_, token in numbered(sentence)}
        sentence.tokens = [
            _item(sentence, t, id_, given.parts_of_speech.get(place(sentence, t), t.tag), inventory)
            for id_, t in numbered(sentence)
        ]
    if not any(sentence.tokens for sentence in sentences):
        raise InputError("the text has no word that the lexicon knows")
    return reading


def _must_part(
    sentence: Sentence, expression: Token, parts: list[Token], inventory: Inventory
) -> bool:
    """Markup parts it. So does a project that has its own senses of `bank`, but none of `blood bank`."""

    def is_own(token: Token) -> bool:
        return any(sense.is_label for sense in inventory.senses(token.lemma, token.tag))

    if parts and "<" in sentence.word(expression):
        return True
    return any(is_own(part) for part in parts if part.tag) and not is_own(expression)


def _as_asked(
    sentence: Sentence, token: Token, words: Sequence[str], inventory: Inventory
) -> Token:
    """A word that is asked for is an item even where it would be passed over, as `have` is."""
    if words and not token.tag:
        for lemma, pos in inventory.readings(sentence.word(token)):
            if lemma in words or f"{lemma}#{pos}" in words:
                return replace(token, lemma=lemma, tag=pos, is_guess=True)
    return token


def _item(sentence: Sentence, token: Token, id_: str, pos: str, inventory: Inventory) -> Token:
    if not pos:
        return Token(token.start, token.end)
    word = sentence.word(token)
    if not (lemma := token.lemma if pos == token.tag else readings(word, inventory).get(pos)):
        raise InputError(f"the lexicon has no {PARTS_OF_SPEECH.get(pos, pos)} '{word}'")
    return replace(token, lemma=lemma, tag=pos, item=id_)
