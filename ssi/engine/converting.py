"""A corpus, with its answers and decisions carried to another lexicon."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from ssi.corpus.decisions import Decision, resolve
from ssi.corpus.documents import Corpus
from ssi.corpus.item import Item
from ssi.corpus.lookup import named_senses
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.stored import StoredItem
from ssi.language.sentences import Sentence
from ssi.lexicon.counterparts import Counterparts
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.names import UNMAPPED
from ssi.lexicon.senses import Sense
from ssi.support.wording import counted
from ssi.targets.suggestions import from_answers
from ssi.targets.target import Target
from ssi.work.events import Event


class Conversion:
    """A sense with no counterpart is kept, marked, so that a dispute over it stays one."""

    def __init__(self, corpus: Corpus, panel: Panel, target: Inventory) -> None:
        self.source, self.target = panel.inventory, target
        self.counterparts = Counterparts(panel.inventory, target)
        self._uses: Counter[Sense] = Counter()
        self._first: dict[Sense, str] = {}
        self._keys: dict[Sense, str] = {}
        items = list(panel.items())
        target.fetch(sense.lemma for item in items for sense in (*item.senses, *item.chosen))
        carried = Corpus(
            [_with_lemmas(context.sentence, context.items) for context in panel.contexts]
        )
        self._decided = {}
        for item in items:
            for name, ballot in item.answers.items():
                shares = dict(zip(self._carry(ballot, item), ballot.values(), strict=True))
                given = corpus.answers[name][item.id]
                answer = structs.replace(given, names=tuple(shares), weights=tuple(shares.values()))
                carried.add_answer(name, item.id, answer)
            carried.stored.items[item.id] = self._carried(item)
            if (stored := corpus.stored.items.get(item.id)) and item.disputed and not item.review:
                self._decided[item.id] = self._named(stored.senses or (), item)
        self.panel = Panel.of(carried, target)

    def decisions(self) -> Iterator[Decision]:
        """No method runs: what an earlier run chose is carried over, without its confidence."""
        for item in self.panel.items():
            suggestion = from_answers(item)
            if not suggestion.senses:
                senses = named_senses(item, self._decided.get(item.id, ()), self.target)
                is_carried = senses and all(sense.known or sense.is_refusal for sense in senses)
                suggestion.senses = senses if is_carried else ()
                suggestion.reason = "" if is_carried else "not settled"
            yield resolve(item, suggestion)

    def report(self) -> Iterator[str]:
        """A line for each sense that has no counterpart or was merged, and then the totals."""
        lost = merged = 0
        for sense, uses in self._uses.most_common():
            where = f"{counted(uses, 'use')}, first in item {self._first[sense]}"
            if (key := self._keys[sense]).startswith(UNMAPPED):
                lost += 1
                yield f"No counterpart: {sense.key} ({where}). Written as {key}"
            elif others := self.counterparts.merged_with(sense):
                merged += 1
                theirs = ", ".join(other.key for other in others)
                yield f"Merged: {sense.key} ({where}) and {theirs} are both {key}"
        yield (
            f"From {self.source.edition.name} to {self.target.edition.name}: "
            f"{counted(len(self._uses), 'sense')}, {lost:,} with no counterpart, {merged:,} merged."
        )

    def _carry(self, senses: Iterable[Sense], item: Item) -> tuple[str, ...]:
        senses = list(senses)
        for sense in (sense for sense in senses if not sense.is_refusal):
            self._uses[sense] += 1
            if sense not in self._keys:
                self._first[sense], found = item.id, self.counterparts.of(sense)
                self._keys[sense] = (
                    found.key if found else UNMAPPED + sense.key.removeprefix(UNMAPPED)
                )
        return tuple(self._keys.get(sense, sense.key) for sense in senses)

    def _named(self, names: Iterable[str], item: Item) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._carry(named_senses(item, names, self.source), item)))

    def _carried(self, item: Item) -> StoredItem:
        said = item.judgement
        said = said and structs.replace(said, sense=self._named([said.sense], item)[0])
        history = tuple(self._event(event, item) for event in item.history)
        record = Record(judge=said, taught=self._carry(item.taught, item))
        return StoredItem(record, history, batch=item.batch)

    def _event(self, event: Event, item: Item) -> Event:
        return event.but(
            names=self._named(event.names, item),
            suggested=event.suggested and self._named(event.suggested, item),
            answers=event.answers and tuple(self._named(own, item) for own in event.answers),
        )


def _with_lemmas(sentence: Sentence, items: Iterable[Target]) -> Sentence:
    """The target need not know the words, so they keep the lemmas that the source found."""
    found = {item.id: replace(item.token, lemma=item.lemma, tag=item.pos) for item in items}
    return replace(sentence, tokens=[found.get(token.item, token) for token in sentence.tokens])
