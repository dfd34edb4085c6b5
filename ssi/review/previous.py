"""An earlier run's result, carried into the next batch."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ssi.corpus.decisions import Decision
from ssi.corpus.documents import Corpus
from ssi.corpus.histories import add_events
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record, restored
from ssi.methods.combined.fit import Fit
from ssi.review.matching import match
from ssi.review.stored import report_unmatched
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some

_ADDED_SINCE_FORMAT_1: Record = {"contender": None, "too_close": False}


@dataclass(frozen=True)
class Previous:
    measures: Fit | None = None
    kept: dict[str, Decision] = field(default_factory=dict)
    """Its method's decisions, on the items whose answers and sentence are still the same."""


def is_whole_result(corpus: Corpus) -> bool:
    """Whether it was read from JSON Lines, which alone hold all that a run found."""
    return bool(corpus.records) and all("candidates" in r for r in corpus.records.values())


def carry_over(earlier: Corpus, path: Path, panel: Panel, progress: Progress) -> Previous:
    """Its reviews and batches go to the panel's items. Those that it lacks are the next batch."""
    if not is_whole_result(earlier):
        raise InputError(
            f"{path}: --previous takes a JSON Lines result; give a table as --decisions"
        )
    before = list(Panel.of(earlier, panel.inventory).items())
    matched = match({old: old.occurrence for old in before}, panel.items())
    report_unmatched(
        path, [(o.occurrence, o.history) for o in before if o not in matched], progress
    )
    same, changed = {}, []
    for old, item in matched.items():
        item.batch = item.batch or old.batch or "1"
        if old.history:
            add_events(item, old.history, panel.inventory)
        reads_alike = old.lemma == item.lemma and old.occurrence.reads_as(item.occurrence)
        if old.given != item.given or not reads_alike:
            changed.append(item.id)
        elif not (old.review or old.reopened):
            same[item] = earlier.records[old.id]
    known, following = set(matched.values()), str(len({old.batch for old in before}) + 1)
    new = [item for item in panel.items() if item not in known]
    for item in new:
        item.batch = item.batch or following
    # Under the ids that they have now, so that no item is taken for another use of its own word.
    ids = {old: item.id for old, item in matched.items() if old.given == item.given}
    seen = [replace(old, id=ids[old]) if old in ids else old for old in before]
    previous = as_it_was(earlier, same, panel, path, seen)
    said = [f"{counted(len(previous.kept), 'decision')} kept", counted(len(new), "new item")]
    if changed:
        said.append(f"{len(changed):,} with other answers or text now ({some(changed)})")
    if absent := len(before) - len(matched):
        said.append(f"{absent:,} of its items not among these files, and so not in this result")
    progress.note(f"{path}: {'; '.join(said)}.")
    return previous


def as_it_was(
    earlier: Corpus, records: dict[Item, Record], panel: Panel, path: Path, seen: list[Item]
) -> Previous:
    """The decisions that these records hold, but for a person's. `seen` are all of its items."""
    records = {i: r for i, r in records.items() if r["status"] not in ("reviewed", "accepted")}
    try:
        decisions = restored(list(map(_in_full, records.values())), records, panel.inventory)
        measures = Fit.from_json(earlier.measures, seen) if earlier.measures else None
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"{path}: not a result as SSI writes them, or one of another lexicon ({error})"
        ) from error
    return Previous(measures, {decision.item.id: decision for decision in decisions})


def _in_full(record: Record) -> Record:
    def candidate(given: Record) -> Record:
        return {"anchors": []} | given

    candidates = list(map(candidate, record["candidates"]))
    flag = record["flag"] and candidate(record["flag"])
    return _ADDED_SINCE_FORMAT_1 | record | {"candidates": candidates, "flag": flag}
