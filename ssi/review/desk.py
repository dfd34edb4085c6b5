"""One annotator's tasks, to be answered one by one. Nothing here depends on anyone else's answers."""

import hashlib
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ssi.corpus.histories import senses_today
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.corpus.stored import Dealt, Put
from ssi.formats.answer_files import answer_file, append
from ssi.formats.write.tasks import answer_line
from ssi.language.parts_of_speech import pos_of_tag
from ssi.lexicon.base import LABELS
from ssi.lexicon.senses import Sense, Senses
from ssi.support.errors import InputError
from ssi.support.files import Stamp, stamp
from ssi.support.wording import natural
from ssi.targets.contexts import Context


class Task(NamedTuple):
    item: Item
    context: Context
    batch: str
    annotator: str
    """As it was spelt when the task was dealt."""
    dealt: Dealt


class Desk:
    """It outlasts each reading of the project. It is not for two threads at once: hold `lock`."""

    def __init__(self, name: str, annotations: Path) -> None:
        self.name, self._annotations = name, annotations
        self.lock = threading.Lock()
        self.tasks: dict[str, Task] = {}
        """By a key that, unlike an item's id, does not show that it is from another text."""
        self.panel: Panel
        self.read_at = 0.0
        self.steps: list[tuple[str, Put]] = []
        """For undoing: each answer's task, and what was there before it."""
        self._saved: dict[str, tuple[float, Put]] = {}
        self._as_read: dict[Path, Stamp | None] = {}
        self._as_written: dict[Path, Stamp | None] = {}
        """This annotator's files of answers: when the project was read, and after the last save."""
        self._folders: set[Path] = set()

    def take_from(self, panel: Panel, read_at: float, files: Mapping[Path, Stamp]) -> None:
        """`read_at` is when its `files` were read. What has been saved since is not in it."""
        if read_at != self.read_at:
            self.panel, self.read_at = panel, read_at
            tasks = sorted(self._own(panel), key=lambda t: (natural(t.batch), t.dealt.order))
            self.tasks = dict(_keyed(tasks))
            batches = {(self._annotations / task.batch, task.annotator) for task in tasks}
            self._folders = {f for f, _ in batches if any(f in path.parents for path in files)}
            own = (self._file(*each) for each in batches)
            self._as_read = {path: files.get(path) for path in own}
            self._saved = {key: each for key, each in self._saved.items() if each[0] >= read_at}

    def is_overtaken(self) -> bool:
        """Whether a batch has been moved, or something other than this desk has changed its answers."""
        return not all(folder.is_dir() for folder in self._folders) or any(
            stamp(path) not in (as_read, self._as_written.get(path, as_read))
            for path, as_read in self._as_read.items()
        )

    def put_for(self, key: str) -> Put:
        if key not in self.tasks:
            raise InputError("that is not one of your tasks, or is no longer")
        return self._saved[key][1] if key in self._saved else self.tasks[key].dealt.put

    def as_shown(self, key: str) -> Item:
        """The task's word, with the senses to choose among, and with no answers."""
        put, item, inventory = self.put_for(key), self.tasks[key].item, self.panel.inventory
        pos = pos_of_tag(put.reading[1] or item.token.tag)
        lemma = inventory.lemma(put.reading[0] or item.token.lemma, pos) or item.lemma
        readings = [(lemma, pos)]
        if inventory.language.code != "en" and not any(put.reading):
            readings += inventory.readings(item.word)
        senses = [s for each in readings for s in inventory.senses(*each) or inventory.tags(*each)]
        if inventory.edition.inventory == LABELS:  # a word's bare labels are the others' answers
            alike = (k for k, task in self.tasks.items() if task.item.lemma == item.lemma)
            own = {name for k in alike for name in self.put_for(k).names}
            senses = sorted((sense for sense in senses if sense.key in own), key=lambda s: s.key)
        shown = replace(item.with_answers({}), rationales={}, confidences={}, judgement=None)
        return replace(shown, id=key, lemma=lemma, pos=pos, senses=Senses(dict.fromkeys(senses)))

    def answer_to(self, key: str) -> tuple[Sense, ...]:
        put = self.put_for(key)
        return senses_today(self.as_shown(key), put.names, put.edition, self.panel.inventory)[0]

    def save(self, key: str, put: Put, can_be_undone: bool = False) -> None:
        """It is on disk when this returns."""
        before, (item, _, batch, annotator, _) = self.put_for(key), self.tasks[key]
        if put == before:
            return
        line = answer_line(item, batch, annotator, self.panel)
        line |= {"edition": put.edition} if put.edition else {}
        line |= {"senses": put.names, "note": put.note, "when": datetime.now(UTC).isoformat()}
        if any(put.reading):
            line["corrected"] = dict(zip(("lemma", "pos"), put.reading, strict=True))
        append(file := self._file(self._annotations / batch, annotator), [line])
        self._as_written[file] = stamp(file)
        self._saved[key] = time.monotonic(), put
        self.steps += [(key, before)] * can_be_undone

    def _file(self, batch: Path, annotator: str) -> Path:
        """Tasks that lie loose among the annotations have no folder."""
        return answer_file(batch if batch in self._folders else self._annotations, annotator)

    def _own(self, panel: Panel) -> Iterator[Task]:
        """But for the unanswered ones that were handed over to someone else."""
        for context, item in ((c, item) for c in panel.contexts for item in items_in(c)):
            dealt = ((stored := panel.stored.items.get(item.id)) and stored.dealt) or {}
            for (batch, name), task in dealt.items():
                if name.casefold() == self.name.casefold() and (
                    task.answered or all(other.taken_from != name for other in dealt.values())
                ):
                    yield Task(item, context, batch, name, task)


def _keyed(tasks: list[Task]) -> Iterator[tuple[str, Task]]:
    """A key outlasts a new name for its batch. An item that is planted may be dealt twice."""
    times: Counter[str] = Counter()
    for task in tasks:
        times[id_ := task.item.id] += 1
        yield hashlib.sha256(repr((id_, times[id_])).encode()).hexdigest()[:12], task
