"""Targets in their sentences, and sentences in their documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ssi.language.sentences import Sentence
from ssi.targets.target import Target


@dataclass(slots=True, eq=False)
class Context:
    """A sentence and its targets: the papers' word context."""

    sentence: Sentence
    items: Sequence[Target]
    document: list["Context"] = field(repr=False)
    place: int

    def neighbours(self, reach: int) -> list["Context"]:
        near = self.document[max(0, self.place - reach) : self.place + reach + 1]
        return [context for context in near if context.place != self.place]

    def with_item(self, changed: Target) -> "Context":
        """A copy in which one target is different. Its neighbours still see the original."""
        return replace(self, items=[changed if i.id == changed.id else i for i in self.items])


def in_documents(sentences: Iterable[tuple[Sentence, Sequence[Target]]]) -> list[Context]:
    documents: dict[str, list[Context]] = {}
    contexts = []
    for sentence, items in sentences:
        document = documents.setdefault(sentence.document, [])
        contexts.append(Context(sentence, items, document, len(document)))
        document.append(contexts[-1])
    return contexts


def targets_in(contexts: Iterable[Context]) -> Iterator[Target]:
    return (item for context in contexts for item in context.items)
