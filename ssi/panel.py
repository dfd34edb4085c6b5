"""A corpus with every answer looked up: what the methods work on."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from ssi.corpus import Corpus, Sentence
from ssi.inventory import Inventory
from ssi.item import Ballot, Item
from ssi.lookup import look_up
from ssi.oddities import odd_keys, overlaps
from ssi.senses import as_lemma
from ssi.words import locate_items


@dataclass(slots=True, eq=False)
class Context:
    """A sentence and its items: the papers' word context."""

    sentence: Sentence
    items: list[Item]
    document: list["Context"] = field(repr=False)
    place: int

    def neighbours(self, reach: int) -> list["Context"]:
        near = self.document[max(0, self.place - reach) : self.place + reach + 1]
        return [context for context in near if context.place != self.place]

    def with_item(self, changed: Item) -> "Context":
        """A copy in which one item is different. Its neighbours still see the original."""
        return replace(self, items=[changed if i.id == changed.id else i for i in self.items])


@dataclass
class Panel:
    contexts: list[Context]
    annotators: list[str]
    inventory: Inventory
    notes: list[str]

    @classmethod
    def of(cls, corpus: Corpus, inventory: Inventory) -> "Panel":
        corpus.check_limits()
        inventory.fetch(as_lemma(token.lemma) for _, token in corpus.items())
        inventory.fetch_named(
            name
            for answers in corpus.answers.values()
            for answer in answers.values()
            for name in answer.names
        )
        sentences = (
            locate_items(s, corpus, inventory.irregular) if any(t.sought for t in s.tokens) else s
            for s in corpus.sentences
        )
        contexts = _in_documents(
            (s, [look_up(corpus, s, token, inventory) for token in s.tokens if token.item])
            for s in sentences
        )
        panel = cls(contexts, sorted(corpus.answers), inventory, list(corpus.notes))
        panel.notes += [*overlaps((c.items for c in contexts), corpus), *odd_keys(panel.items())]
        return panel

    def items(self) -> Iterator[Item]:
        return (item for context in self.contexts for item in context.items)

    def with_answers(self, answers: Callable[[Item], dict[str, Ballot]]) -> "Panel":
        """The same text with other answers, and no reviews."""
        contexts = _in_documents(
            (
                c.sentence,
                [replace(i, answers=answers(i), review=None, reviewed=()) for i in c.items],
            )
            for c in self.contexts
        )
        return replace(self, contexts=contexts)


def _in_documents(sentences: Iterable[tuple[Sentence, list[Item]]]) -> list[Context]:
    documents: dict[str, list[Context]] = {}
    contexts = []
    for sentence, items in sentences:
        document = documents.setdefault(sentence.document, [])
        contexts.append(Context(sentence, items, document, len(document)))
        document.append(contexts[-1])
    return contexts
