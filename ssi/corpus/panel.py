"""A corpus with every answer looked up: what the methods work on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import Path
from typing import cast

from ssi.corpus.carrying import take_stored
from ssi.corpus.checks import overlaps, summarised, unexpected_senses
from ssi.corpus.dating import in_todays_labels
from ssi.corpus.documents import Answer, Corpus, Remark, joined
from ssi.corpus.item import Item
from ssi.corpus.locating import locate_items
from ssi.corpus.lookup import LookUp, senses_of_answer
from ssi.corpus.sample import mark_extra_answers
from ssi.corpus.stored import StoredRun
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.targets.contexts import Context, in_documents
from ssi.targets.target import Ballot
from ssi.work.corrections import is_correction
from ssi.work.events import NOTED, Event, History
from ssi.work.logs import Log, losses_of
from ssi.work.matching import Matcher
from ssi.work.rules import ProjectRules
from ssi.work.tasks import is_note


@dataclass
class Panel:
    contexts: list[Context]
    annotators: list[str]
    inventory: Inventory
    notes: list[str]
    remarks: list[Remark] = field(default_factory=list)
    stored: StoredRun = field(default_factory=StoredRun)
    paths: list[Path] = field(default_factory=list)
    """The files and folders that were named."""
    logs: list[Log] = field(default_factory=list)
    """Those whose events its items have been given. A project's own is the first."""

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        inventory: Inventory,
        refuse: Callable[[InputError], None] | None = None,
    ) -> "Panel":
        """With `refuse`, what cannot be looked up is passed to it, and left out."""
        corpus.check_limits()
        inventory.fetch(inventory.as_lemma(token.lemma) for _, token in corpus.items())
        corpus, relabelled = in_todays_labels(corpus, inventory)
        inventory.fetch_named(corpus.names_given())
        sentences = (
            locate_items(s, corpus, inventory, refuse) if any(t.sought for t in s.tokens) else s
            for s in corpus.sentences
        )
        find, given = LookUp(inventory, refuse).item, corpus.answers_by_item()
        contexts = in_documents(
            (s, [find(given.pop(t.item, {}), s, t) for t in s.tokens if t.item]) for s in sentences
        )
        panel = cls(contexts, sorted(corpus.answers), inventory, list(corpus.notes))
        panel.stored, panel.paths = corpus.stored, corpus.paths
        take_stored(corpus.stored, panel.items(), relabelled, inventory)
        mark_extra_answers(list(panel.items()), corpus)
        panel.remarks = [
            *corpus.remarks,
            *unexpected_senses(panel.items(), corpus, inventory.edition.name),
        ]
        panel.notes += [*overlaps(map(items_in, contexts), corpus), *summarised(panel.remarks)]
        return panel

    def items(self) -> Iterator[Item]:
        return (item for context in self.contexts for item in items_in(context))

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items()}

    @cached_property
    def matcher(self) -> Matcher[Item]:
        return Matcher({item: item.occurrence for item in self.items()}, self.stored.corrections)

    @property
    def rules(self) -> ProjectRules:
        return self.logs[0].rules if self.logs else ProjectRules()

    def faults(self) -> list[str]:
        """What to say of people's work that is lost or at odds. It stops a release."""
        return losses_of(self.logs) + [
            f"The sentence of {id_} was corrected in two ways, {texts}. Say which with `ssi correct`."
            for id_, texts in self.stored.rival_corrections.items()
        ]

    def warnings(self) -> list[str]:
        """Its faults, and all else that the user should know of work that does not stand."""
        return [*self.faults(), *dict.fromkeys(self.stored.warnings)]

    def place(self, events: Iterable[Event]) -> tuple[dict[Item, list[Event]], list[Event]]:
        """The decisions and notes among a log's events, by item; and those that fit no item."""
        placed, by_word = defaultdict(list), defaultdict(list)
        for event in (e for e in events if e.seen and not is_correction(e)):
            task = self.stored.tasks.get(event.task)
            if event.task and not is_note(event):
                continue
            if task and task.item in self.by_id:
                placed[self.by_id[task.item]].append(event)
            elif event.seen:
                by_word[event.seen].append(event)
        found = self.matcher.match({seen: seen for seen in by_word}, shared=True) if by_word else {}
        for seen, item in found.items():
            placed[item] += by_word.pop(seen)
        return placed, list(chain(*by_word.values()))

    def from_a_result(self, history: History) -> History:
        """Without the notes that were read from a workbook which is here to be read again."""
        tasks, folders = self.stored.tasks, self.stored.task_folders

        def is_read_again(event: Event) -> bool:
            if event.cell:
                return event.task in tasks
            return (
                event.status == NOTED and event.folder in folders and event.who in self.annotators
            )

        return tuple(filterfalse(is_read_again, history))

    def with_items(self, changed: Callable[[Item], Item]) -> "Panel":
        sentences = ((c.sentence, list(map(changed, items_in(c)))) for c in self.contexts)
        return replace(self, contexts=in_documents(sentences))

    def with_answers(self, answers: Callable[[Item], dict[str, Ballot]]) -> "Panel":
        """The same text with other answers, and with no reviews or earlier run."""
        panel = self.with_items(lambda item: item.with_answers(answers(item)))
        return replace(panel, stored=StoredRun(), paths=[], logs=[])


def items_in(context: Context) -> Sequence[Item]:
    """The targets of a panel's sentence, all of which are items."""
    return cast(Sequence[Item], context.items)


def for_items(panel: Panel, labels: Mapping[str, Answer], progress: Progress) -> dict[Item, Answer]:
    """The answers of a gold standard, or of any other single set, that are about a panel's items."""
    labels = joined(labels, panel.by_id)
    panel.inventory.fetch_named(name for answer in labels.values() for name in answer.names)
    found = {panel.by_id[id_]: each for id_, each in labels.items() if id_ in panel.by_id}
    if not found:
        where = next((answer.origin for answer in labels.values()), "the keys")
        raise InputError(f"{where}: no id matches an item of the corpus")
    if strays := len(labels) - len(found):
        progress.note(f"Left out: {counted(strays, 'key')} matching no item.")
    return found


def look_up_gold(
    panel: Panel, labels: Mapping[str, Answer], progress: Progress
) -> dict[str, list[Sense]]:
    found = for_items(panel, labels, progress).items()
    return {i.id: senses_of_answer(answer, i.lemma, i.pos, panel.inventory) for i, answer in found}
