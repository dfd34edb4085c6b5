"""What changed between two results, and why. It needs no lexicon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ssi.corpus.documents import Corpus
from ssi.corpus.stored import StoredItem, StoredRun
from ssi.formats.read.reading import labels_of
from ssi.language.parts_of_speech import pos_of_tag
from ssi.lexicon.revisions import MERGED, RENUMBERED, REWORDED, SPLIT
from ssi.lexicon.sense_history import LabelUse, SenseHistory
from ssi.support.errors import InputError
from ssi.support.wording import some
from ssi.work.cells import is_edited
from ssi.work.events import Event, merge, standing_decisions, standing_notes
from ssi.work.matching import Matcher
from ssi.work.occurrences import Occurrence

_KINDS = (REWORDED, RENUMBERED, MERGED, SPLIT)


class Change(NamedTuple):
    item: str
    word: str
    before: str | None
    """Its senses and status; `None` where a result lacks the item."""
    after: str | None
    cause: str
    detail: str = ""


@dataclass(eq=False)
class _State:
    word: Occurrence
    document: str
    senses: frozenset[str]
    status: str
    answers: dict[str, frozenset[str]]
    decisions: list[Event]
    notes: list[Event]
    pos: str
    edition: str

    def __str__(self) -> str:
        return (
            " ".join([*sorted(self.senses), *[f"({self.status})"] * bool(self.status)])
            or "no sense"
        )


def differences(first: Corpus, second: Corpus) -> list[Change]:
    """In the second result's order, and then the items that it lacks."""
    before, after = list(_states(first)), list(_states(second))
    history = _history(first, second)
    matched = Matcher({s: s.word for s in after}).match({s: s.word for s in before})
    was = {new: old for old, new in matched.items()}
    kept = set(was.values())
    gone = [state for state in before if state not in kept]
    revised = {new: _revision(old, history) for new, old in was.items()}
    causes = {new: _own_cause(old, new) for new, old in was.items()}
    touched = {s.document for s in [*after, *gone] if s not in was or causes[s]}
    changes = []
    for new in after:
        if not (old := was.get(new)):
            changes.append(Change(new.word.item, new.word.lemma, None, str(new), "added"))
        elif (revision := revised[new]) and not _said(new.decisions) - _said(old.decisions):
            changes.append(Change(new.word.item, new.word.lemma, str(old), str(new), *revision))
        elif _differ(old, new) or _said(old.notes) != _said(new.notes):
            cause = causes[new] or _other_cause(
                first.stored, second.stored, new.document in touched
            )
            changes.append(Change(new.word.item, new.word.lemma, str(old), str(new), *cause))
    return changes + [Change(s.word.item, s.word.lemma, str(s), None, "removed") for s in gone]


def _history(first: Corpus, second: Corpus) -> SenseHistory:
    """It ends in the second's inventory."""
    history = second.stored.run.attached.senses if second.stored.run else SenseHistory()
    return replace(history, editions=first.stored.editions | history.editions)


def _revision(old: _State, history: SenseHistory) -> tuple[str, str] | None:
    """What has become of the senses that an item had or was given, if the inventory has changed."""
    if not history.current or old.edition in ("", history.current):
        return None
    use = LabelUse(old.word.item, "", [old.word.lemma], old.pos)
    try:
        labels = sorted(old.senses.union(*old.answers.values()))
        found = [c for name in labels for c in history.meant(name, use, old.edition).changes]
    except InputError as error:
        return "a sense changed", str(error).partition(". In the")[0]
    gravest = max((change.kind for change in found), key=_KINDS.index, default="")
    return (f"a sense was {gravest}", "; ".join(map(str, found))) if found else None


def _states(corpus: Corpus) -> Iterator[_State]:
    labels, is_result = labels_of(corpus, some(list(corpus.files))), corpus.stored.is_result
    for sentence, token in corpus.items():
        id_, stored = token.item, corpus.stored.items.get(token.item) or StoredItem()
        history = merge(stored.history, filter(is_edited, stored.cells))
        decisions, status = standing_decisions(history), stored.record.status or ""
        yield _State(
            Occurrence.at(id_, token.lemma, sentence.text, token.start),
            sentence.document,
            frozenset(labels[id_].names if id_ in labels else ()),
            decisions[-1].status if decisions and stored.edited else status,
            {
                n: frozenset(a[id_].names)
                for n, a in corpus.answers.items()
                if is_result and id_ in a
            },
            decisions,
            standing_notes(history),
            pos_of_tag(token.tag),
            stored.record.in_edition,
        )


def _differ(old: _State, new: _State) -> bool:
    return old.senses != new.senses or (
        bool(old.status and new.status) and old.status != new.status
    )


def _said(events: list[Event]) -> set[tuple[str, str, tuple[str, ...], str]]:
    return {(event.who, event.status, event.names, event.note) for event in events}


def _own_cause(old: _State, new: _State) -> tuple[str, str] | None:
    if not (old.status and new.status):
        return None
    if new.word.has_context and not old.word.reads_as(new.word):
        return "the sentence changed", f"it was: {old.word.text}"
    if fresh := _said(new.decisions) - _said(old.decisions):
        differing = new.status == "undecided"
        names = sorted({e.who for e in new.decisions} if differing else {who for who, *_ in fresh})
        return "reviewers left it open" if differing else "a review", some(names)
    if old.decisions and not new.decisions:
        return "a review is gone", some([event.who for event in old.decisions])
    if names := sorted({name for name, _ in old.answers.items() ^ new.answers.items()}):
        return "the answers changed", some(names)
    if not _differ(old, new) and (notes := _said(old.notes) ^ _said(new.notes)):
        return "a note", some(sorted({who for who, *_ in notes}))
    return None


def _other_cause(first: StoredRun, second: StoredRun, context_changed: bool) -> tuple[str, str]:
    """All that could have moved it, the likeliest first."""
    a, b = first.signature, second.signature
    options = sorted(a.differences(b)) if a and b else []
    whole = first.is_whole and second.is_whole
    found = [
        *["the run's settings"] * bool(options),
        *["its context"] * (context_changed and first.is_result and second.is_result),
        *["the panel's measures"] * (whole and first.measures != second.measures),
    ]
    if not found:
        return "unknown", "" if whole else "only JSON Lines results hold enough to tell"
    return found[0], "; ".join(filter(None, [", ".join(options), *(f"or {x}" for x in found[1:])]))
