"""Annotators' tasks, to be answered one by one. Nothing here depends on anyone else's answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.language.parts_of_speech import PARTS_OF_SPEECH, pos_of_tag
from ssi.lexicon.base import LABELS
from ssi.lexicon.senses import NO_SENSE, Senses
from ssi.methods.combined.prospects import Prospects
from ssi.review.ledger import Ledger, Seen
from ssi.review.pool import Loans, Pool
from ssi.review.rights import Person
from ssi.support.errors import InputError, StaleError
from ssi.support.wording import natural
from ssi.work.events import ANSWERED, Event, merge
from ssi.work.logs import Log
from ssi.work.tasks import POOLED, Task


class Desks(Ledger[Task]):
    """All annotators' tasks. They have a ledger of their own, so as to wait for no reviewer."""

    def __init__(self, panel: Panel, log: Log, prospects: Prospects, loans: Loans) -> None:
        self.by_id = dict(panel.stored.tasks)
        self.pool = Pool(panel, prospects, loans, self.by_id)
        self.context_of = {item.id: context for context in panel.contexts for item in context.items}
        tasks = [task for task in panel.stored.tasks.values() if task.item in panel.by_id]
        handed_over = {(task.item, task.taken_from) for task in tasks}
        batches = {batch: natural(batch) for batch in {task.batch for task in tasks}}
        self.tasks: dict[str, dict[str, Task]] = defaultdict(dict)
        """By annotator, and then by row. Unanswered tasks that went to someone else are left out."""
        for task in sorted(tasks, key=lambda task: (batches[task.batch], task.order)):
            if (task.item, task.annotator) not in handed_over or task.is_answered:
                self.tasks[task.annotator.casefold()][task.row] = task
        super().__init__(panel, log)

    def find(self, row: str, annotator: str) -> Task | None:
        return self.by_id.get(f"{row} {annotator.casefold()}") or self.pool.task(row, annotator)

    def _place(self, events: Sequence[Event]) -> Mapping[Task, Sequence[Event]]:
        placed = defaultdict(list)
        for event in events:
            if task := event.task and self.find(event.task.partition(" ")[0], event.who):
                placed[task].append(event)
        return placed

    def _add(self, subject: Task, events: Sequence[Event]) -> None:
        subject.history = merge(subject.history, events)
        self.pool.note(subject)
        if subject.purpose == POOLED:
            self.tasks[subject.annotator.casefold()][subject.row] = subject

    def _signed(self, event: Event, subject: Task, person: Person) -> Event:
        seen = event.seen or self.panel.by_id[subject.item].occurrence
        return event.but(who=subject.annotator, task=subject.id, seen=seen)

    def _stands(self, event: Event, subject: Task) -> bool:
        return bool((answer := subject.answer) and answer.key == event.key)


@dataclass
class Desk:
    """One annotator's place. A task goes by its row, as an item's id could show it to be planted."""

    ledger: Desks
    person: Person
    sample = ""

    @property
    def tasks(self) -> dict[str, Task]:
        """Of those from a pool: the ones that they have answered, and any that they have open."""
        own = self.ledger.tasks[self.person.name.casefold()].values()
        kept = [task for task in own if task.purpose != POOLED or task.is_answered]
        return {t.row: t for t in (*kept, self.ledger.pool.lent_to(self.person.name)) if t}

    @property
    def is_pooled(self) -> bool:
        return self.person.name.casefold() in self.ledger.log.rules.pooled_annotators

    def next_task(self, passed: str = "") -> Task | None:
        """From the pool. `passed` is the row that they have just answered or skipped."""
        self.ledger.pool.skip(self.person.name, passed)
        return self.ledger.pool.lend(self.person.name, self.ledger.log.rules)

    def look_again(self) -> None:
        """Once nothing else is left for them, what they have skipped comes back."""
        if not self.next_task():
            self.ledger.pool.forget_skips(self.person.name)
            self.next_task()

    def take(self, task: Task) -> None:
        """An open task from a pool counts against the budget for as long as it is on their page."""
        is_open = task.purpose == POOLED and not task.is_answered
        if is_open and not self.ledger.pool.lend(self.person.name, self.ledger.log.rules, task.row):
            raise StaleError("this task is no longer needed")

    def subject(self, row: str) -> Task:
        """A task that has gone to someone else is still found, so that nothing typed on it is lost."""
        name = self.ledger.log.rules.pooled_annotators.get(self.person.name.casefold())
        if not (task := self.ledger.find(row, name or self.person.name)):
            raise InputError("that is not one of your tasks, or is no longer")
        return task

    def as_shown(self, task: Task) -> Item:
        """The task's word, with the senses to choose among, and with no answers."""
        items, inventory = self.ledger.panel.by_id, self.ledger.panel.inventory
        item, reading = items[task.item], _reading(task) or ("", "")
        pos = pos_of_tag(reading[1] or item.token.tag)
        lemma = inventory.lemma(reading[0] or item.token.lemma, pos) or item.lemma
        readings = [(lemma, pos)]
        if inventory.language.code != "en" and not any(reading):
            readings += inventory.readings(item.word)
        senses = [s for each in readings for s in inventory.senses(*each) or inventory.tags(*each)]
        if inventory.edition.inventory == LABELS:  # a word's bare labels are the others' answers
            alike = (t.answer for t in self.tasks.values() if items[t.item].lemma == item.lemma)
            own = {name for answer in alike if answer for name in answer.names}
            senses = sorted((sense for sense in senses if sense.key in own), key=lambda s: s.key)
        offered = Senses(dict.fromkeys(senses))
        return Item(
            task.row, item.sentence, item.token, lemma, pos, offered, {}, history=task.history
        )

    def decide(self, task: Task, keys: Sequence[str], seen: Seen) -> None:
        self._answer(task, tuple(keys) or (NO_SENSE.key,), _reading(task), seen)

    def correct(self, task: Task, lemma: str, pos: str) -> None:
        """The word is another lemma or part of speech, so any answer to it must be given anew."""
        shown, inventory = self.as_shown(task), self.ledger.panel.inventory
        if pos not in PARTS_OF_SPEECH:
            raise InputError("choose a part of speech")
        typed = inventory.as_lemma(lemma[:200])
        if not (lemmas := inventory.spelt(typed, pos) or inventory.lemmas(typed, pos)):
            raise InputError(f"the lexicon has no {PARTS_OF_SPEECH[pos]} '{typed}'; leave a note")
        if (lemmas[0], pos) != (shown.lemma, shown.pos):
            self._answer(task, (), (lemmas[0], pos), Seen.of(shown, inventory))

    def _answer(
        self, task: Task, keys: tuple[str, ...], reading: tuple[str, str] | None, seen: Seen
    ) -> None:
        with self.ledger.step(self.person) as add:
            answer = seen.event(ANSWERED, task.item).but(names=keys, reading=reading)
            said, inventory = attrgetter("names", "reading", "edition"), self.ledger.panel.inventory
            is_stale = seen.decisions != Seen.of(self.as_shown(task), inventory).decisions
            # One that is sent twice is logged again, since a workbook may have been saved between.
            is_repeat = is_stale and task.answer and said(task.answer) == said(answer)
            if task.answer and is_repeat and task.answer.step == self.ledger.last_step(self.person):
                answer = answer.but(step=task.answer.step)  # so that one Undo takes back both
            earlier = tuple(event.key for event in task.history if event.status == ANSWERED)
            add(task, answer.but(replaces=earlier))


def _reading(task: Task) -> tuple[str, str] | None:
    return answer.reading if (answer := task.answer) else None
