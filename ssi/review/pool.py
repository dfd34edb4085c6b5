"""`--overlap auto`: items that are dealt to no one, until a person's page asks for the next.

An item is lent to the person who has it open, and only in memory. So someone who stays away has
nothing that others must wait for.
"""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from ssi.corpus.panel import Panel
from ssi.engine.asking import Want, Wanted, answers_to_come, careful_among, who_has_had
from ssi.methods.combined.prospects import Prospects
from ssi.work.rules import ProjectRules
from ssi.work.tasks import POOLED, Task, pooled_answers

_LENT_SECONDS = 5 * 60


class Loans:
    """It outlasts each reading of the project. People go by their names in lower case."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.rows: dict[str, tuple[str, float]] = {}
        """By person: the row that they have open, and since when."""
        self.skipped: dict[str, set[str]] = defaultdict(set)


class Pool:
    """The pooled items of one reading of the project, and the answers that have come since."""

    def __init__(
        self, panel: Panel, prospects: Prospects, loans: Loans, tasks: dict[str, Task]
    ) -> None:
        """`tasks` has everyone's by id, and is added to."""
        self._pool, self._tasks = panel.stored.pool, tasks
        self._prospects, self._loans = prospects, loans
        self._rows = {task.item: task.row for task in panel.stored.pool.values()}
        self._had = who_has_had(panel)
        wanted = Wanted.of(panel, prospects) if self._pool else Wanted([], [], [])
        first, sample, doubtful = ([w for w in own if w.item.id in self._rows] for own in wanted)
        # What an item's later answers are worth depends on the next one, so they wait for it.
        self._wanted = Wanted(
            first, sample, [w for w in doubtful if w.after == len(w.item.answers)]
        )
        self._answered = pooled_answers(tasks.values())
        self._counts = Counter({item.id: len(item.answers) for item in panel.items()})
        self._coming = answers_to_come(panel)
        self.size = len(self._pool)
        self.unweighed = 0
        """How many answers have been given or taken back since the reading."""

    def task(self, row: str, annotator: str) -> Task | None:
        """That person's task in a row of the pool. It is made when it is first asked for."""
        if pooled := self._pool.get(row):
            return self._tasks.setdefault((own := pooled.of(annotator)).id, own)
        return None

    def note(self, task: Task) -> None:
        """Take in what has just been done on a task."""
        if task.purpose == POOLED and task.is_answered != (task in self._answered):
            had, name = self._had[task.item], task.annotator.casefold()
            (had.add if task.is_answered else had.discard)(name)
            self._answered ^= {task}
            self._counts[task.item] += 1 if task.is_answered else -1
            self.unweighed += 1

    def budget_left(self, rules: ProjectRules) -> int:
        return rules.budget - len(self._answered)

    def lend(self, name: str, rules: ProjectRules, row: str = "") -> Task | None:
        """The task where this person's answer is worth most, or else that of a row that they ask for.

        There is none once the budget is spent. They keep a task until they answer it or `skip` it.
        """
        key, loans = name.casefold(), self._loans
        with loans.lock:
            others = (self.lent_to(other) for other in loans.rows if other != key)
            lent = Counter(task.item for task in others if task)
            left, own = self.budget_left(rules) - lent.total(), self.lent_to(key)
            loans.rows.pop(key, None)
            if left <= 0 or not (spelt := rules.pooled_annotators.get(key)):
                return None
            row = row or (own.row if own else "")
            careful = careful_among(rules.pooled_annotators.values(), self._prospects)
            if not row and spelt in careful:
                items = (want.item.id for want in self._on_offer(left, lent + self._coming))
                rows = (self._rows[item] for item in items if key not in self._had[item])
                row = next((each for each in rows if each not in loans.skipped[key]), "")
            loans.rows[key] = row, time.monotonic()
            return self.task(row, spelt)

    def lent_to(self, name: str) -> Task | None:
        row, since = self._loans.rows.get(name.casefold(), ("", 0))
        task = self._tasks.get(f"{row} {name.casefold()}") or self._pool.get(row)
        is_open = task and name.casefold() not in self._had[task.item]
        return task if is_open and time.monotonic() - since < _LENT_SECONDS else None

    def skip(self, name: str, row: str) -> None:
        """If they have that row open, they are not offered it again until `forget_skips`."""
        with self._loans.lock:
            if (own := self.lent_to(name)) and own.row == row:
                self._loans.skipped[name.casefold()].add(row)
                del self._loans.rows[name.casefold()]

    def forget_skips(self, name: str) -> None:
        with self._loans.lock:
            self._loans.skipped.pop(name.casefold(), None)

    def _on_offer(self, budget_left: int, lent: Counter[str]) -> Iterator[Want]:
        """The random share comes first, so that the careless are soon found, if the budget allows."""
        first, sample, doubtful = self._wanted
        unanswered = [want for want in first if not self._counts[want.item.id]]
        wants = chain(sample, unanswered, doubtful) if budget_left > len(unanswered) else unanswered
        yield from (w for w in wants if w.after == self._counts[w.item.id] + lent[w.item.id])
        yield from unanswered  # whoever has one of these open may have walked away
