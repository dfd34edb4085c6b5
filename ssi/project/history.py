"""`history/`: what SSI itself must remember of a project.

That is its runs, the suggestions that they made, and the editions of its inventory. Suggestions must
stay put for a spot check, so these files too are only added to. Where copies of the project have each
made a run, the one that came after more runs is the later.
"""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType, structs

from ssi.corpus.decisions import Decision
from ssi.corpus.documents import Corpus
from ssi.corpus.records import Record, answered_record, record
from ssi.corpus.result import Result
from ssi.corpus.stored import StoredItem, StoredRun
from ssi.engine.fingerprints import LENGTH, fingerprint_of
from ssi.formats import migrations
from ssi.lexicon.sense_history import SenseHistory
from ssi.methods.combined.fit import Measures
from ssi.project.copies import ProjectCopy
from ssi.support.wording import digest
from ssi.targets.signature import Signature, SignedRun

T = TypeVar("T")
FOLDER = "history"
_UNREVIEWED: dict[str, Any] = {"review": None, "notes": (), "overruled": UNSET, "history": ()}
"""The fields of a record that hold people's work, which only the log may."""


class _Run(Struct, tag="run"):
    id: str
    number: int
    run: SignedRun
    """Its inventory is only named."""
    measures: Measures | None
    configured: list[str]
    """What `ssi.toml` set. A line that is then deleted goes back to its default."""


class _Suggestion(Struct, tag="suggestion"):
    id: str
    number: int
    """With the id: those of its run."""
    record: Record


class _Senses(Struct, tag="senses"):
    id: str
    added: SenseHistory


class ProjectHistory:
    def __init__(self, copy: ProjectCopy) -> None:
        self._copy, self.journal = copy, copy.journal(_Run | _Suggestion | _Senses, FOLDER)
        self._first = migrations.project_history(copy.root / "history.json")

    @property
    def senses(self) -> SenseHistory:
        """Where two copies dated one answer differently, the earlier edition is believed."""
        return self._senses_after(self._first.senses)

    def _senses_after(self, found: SenseHistory) -> SenseHistory:
        for line in sorted(self._lines(_Senses), key=lambda line: (len(line.added.order), line.id)):
            found = replace(found.joined(line.added), order=line.added.order)
        return found

    @property
    def configured(self) -> list[str]:
        return run.configured if (run := self._last_run) else self._first.configured

    @property
    def last_signature(self) -> Signature | None:
        return last.run.signature if (last := self._last_run) else None

    def has_run(self, id_: str) -> bool:
        return any(line.id == id_ for line in self._lines(_Run))

    def as_previous(self) -> Corpus | None:
        """The last run and the suggestions that are held, as an earlier result would give them."""
        if not (last := self._last_run):
            return None
        run = structs.replace(last.run, moved=self._moved())
        if named := run.attached.inventory:
            inventory = replace(self.senses, order=named.order)
            run = structs.replace(run, attached=structs.replace(run.attached, inventory=inventory))
        items = {id_: StoredItem(record) for id_, record in self.held().items()}
        return Corpus(stored=StoredRun(items, run, last.measures, is_whole=True))

    def held(self) -> dict[str, Record]:
        lines = sorted(self._lines(_Suggestion), key=attrgetter("number", "id"))
        return {line.record.item: line.record for line in lines}

    def remember(self, now: SenseHistory) -> None:
        """Note the inventory's edition, and the answers that have been read under it."""
        known = self._senses_after(SenseHistory())  # so that `history.json` is needed only once
        first_read = {
            author: new
            for author, own in now.first_read.items()
            if (new := {k: own[k] for k in own.keys() - known.first_read.get(author, {}).keys()})
        }
        editions = {name: own for name, own in now.editions.items() if name not in known.editions}
        is_new = known.order and now.current != known.current
        order = [*known.order, now.current] if is_new else known.joined(now).order
        if editions or first_read or order != known.order:
            self._append([_Senses(secrets.token_hex(6), SenseHistory(editions, order, first_read))])

    def save(self, result: Result, configured: list[str]) -> SignedRun:
        """Add what a result has that is new. It gives the run as the project now knows it."""
        held, edition = self.held(), result.panel.inventory.history.current or UNSET
        records = (_to_store(decision, held.get(decision.item.id), edition) for decision in result)
        run = self._add_run(result.run, result.measures, configured, list(filter(None, records)))
        return structs.replace(result.run, id=run, moved=self._moved())

    def take_in(self, stored: StoredRun, id_: str) -> None:
        """Make a result from elsewhere, or from an earlier version, the last run."""
        if stored.run:
            # A result's line has more fields than a record, and they are left behind.
            lines = (structs.asdict(item.record) | _UNREVIEWED for item in stored.items.values())
            records = [Record(**{k: line[k] for k in Record.__struct_fields__}) for line in lines]
            self._add_run(stored.run, stored.measures, self.configured, records, id_)

    def _add_run(
        self,
        run: SignedRun,
        measures: Measures | None,
        configured: list[str],
        records: list[Record],
        id_: str = "",
    ) -> str:
        if senses := run.attached.inventory:
            self.remember(senses)
            senses = SenseHistory(order=[senses.current])
        attached, last = structs.replace(run.attached, inventory=senses), self._last_run
        run = structs.replace(run, attached=attached, moved="", id="")
        said = attrgetter("run.signature", "run.attached", "measures", "configured")
        number = last.number + 1 if last else 1
        line = _Run(id_ or secrets.token_hex(6), number, run, measures, configured)
        if last and not (id_ or records) and said(last) == said(line):
            return last.id
        self._append([*(_Suggestion(line.id, line.number, record) for record in records), line])
        return line.id

    def _moved(self) -> str:
        """A digest of the items that have had two suggestions for one sentence and its answers."""
        senses, held = defaultdict(set), self.held()
        for line in self._lines(_Suggestion):
            if line.record.fingerprint:
                senses[line.record.item, line.record.fingerprint[:LENGTH]].add(line.record.senses)
        items = {item for (item, _), own in senses.items() if len(own) > 1}
        moved = [(item, held[item].senses) for item in sorted(items)]
        return digest(moved) if moved else ""

    @property
    def _last_run(self) -> _Run | None:
        return max(self._lines(_Run), key=attrgetter("number", "id"), default=None)

    def _lines(self, kind: type[T]) -> list[T]:
        return [line for line in self.journal.records if type(line) is kind]

    def _append(self, lines: Sequence[Struct]) -> None:
        self._copy.append(self.journal, FOLDER, "ssi", lines)
        self.journal.refresh()


def _to_store(decision: Decision, held: Record | None, edition: str | UnsetType) -> Record | None:
    """`None` if what is held will do. Of a reviewed item only the answers and the lesson are stored."""
    item = decision.item
    is_taught_alike = held and (held.taught or ()) == tuple(sense.key for sense in item.taught)
    if not decision.fingerprint:
        if held and is_taught_alike and held.answers.keys() == item.answers.keys():
            return None
        return answered_record(item, Record, edition=edition)
    is_same_run = held and held.signature and held.signature == decision.signature
    if held and is_taught_alike and is_same_run and fingerprint_of(held) == decision.fingerprint:
        return None
    stored = record(decision, Record, is_brief=True, edition=edition, signature=decision.signature)
    return structs.replace(stored, **_UNREVIEWED)
