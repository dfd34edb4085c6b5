"""An item and its decision as they are stored.

JSON Lines, sheets, the graph and a project's history all hold this one record. `docs/output.md` says
what each field means. A field that is `UNSET` is left out.
"""

import re
from collections.abc import Mapping
from functools import partial
from itertools import starmap, zip_longest
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from ssi.chains.chain import Chain
from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import GivenAnswer, Item
from ssi.lexicon.base import LABELS
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError
from ssi.targets.judgements import Judgement, is_model
from ssi.targets.signature import Signature
from ssi.targets.suggestions import Candidate, Suggestion
from ssi.targets.target import Target
from ssi.work.events import NOTED, Event, History, decision_keys, note_by, standing_notes
from ssi.work.occurrences import Occurrence

Share = Annotated[float, msgspec.Meta(gt=0, lt=1e9)]
BULK_NOTE = re.compile(r"in bulk, from confidence [\d.e-]+")
"""What format 1 put in place of a note. No person wrote it."""


class ChainRecord(Struct):
    nodes: tuple[str, ...]
    relations: tuple[str, ...]
    names: tuple[str, ...]
    length: int = 0
    text: str = ""
    weight: int = 0
    nearby: bool = False

    @classmethod
    def of(cls, c: Chain) -> "ChainRecord":
        return cls(c.nodes, c.relations, c.names, c.length, c.in_words(), c.weight, c.nearby)


class Precedent(Struct):
    item: str
    text: str
    start: int
    end: int


class CandidateRecord(Struct):
    sense: str
    name: str | UnsetType = UNSET
    gloss: str | UnsetType = UNSET
    examples: tuple[str, ...] | UnsetType = UNSET
    annotators: tuple[str, ...] = ()
    score: float | None = None
    evidence: dict[str, float] = {}
    from_text: float | UnsetType = UNSET
    anchors: tuple[str, ...] = ()
    words: tuple[str, ...] | UnsetType = UNSET
    """The anchors' lemmas, since a project's own label may be that of several words."""
    chains: tuple[ChainRecord, ...] = ()
    precedents: tuple[Precedent, ...] | UnsetType = UNSET


class Signed(Struct):
    who: str = ""
    when: str = ""
    note: str = ""


class Record(Struct, omit_defaults=True, kw_only=True):
    item: str = ""
    document: str = ""
    sentence: str = ""
    text: str = ""
    start: int = 0
    end: int = 0
    word: str = ""
    lemma: str = ""
    pos: str = ""

    answers: dict[str, dict[str, Share]] = {}
    confidences: dict[str, float] = {}
    rationales: dict[str, str] = {}
    readings: dict[str, tuple[str, str]] | UnsetType = UNSET
    model_labelled: tuple[str, ...] | UnsetType = UNSET
    as_given: tuple[GivenAnswer, ...] | UnsetType = UNSET
    extra: tuple[str, ...] | UnsetType = UNSET
    split: str | UnsetType = UNSET
    edition: str | UnsetType = UNSET
    judge: Judgement | None = None
    batch: str | None = None
    taught: tuple[str, ...] | UnsetType = UNSET

    review: Signed | None = None
    notes: tuple[Signed, ...] = ()
    overruled: str | UnsetType = UNSET
    history: History = ()

    sense: str | None = None
    senses: tuple[str, ...] = ()
    status: Status | None = None
    confidence: float | None = None
    reason: str | None = None
    too_close: bool = False
    decided_by: str | None = None
    flag: CandidateRecord | None = None
    contender: CandidateRecord | None = None
    candidates: tuple[CandidateRecord, ...] = ()
    fingerprint: str | None = None
    """`None` unless the decision is a suggestion that may be kept. Earlier formats have it empty."""
    signature: Signature | None = None

    @property
    def in_edition(self) -> str:
        """The edition of the inventory that its labels are of. Bare labels have none."""
        return "" if self.edition == LABELS else self.edition or ""

    @property
    def occurrence(self) -> Occurrence:
        return Occurrence.at(self.item, self.lemma, self.text, self.start)

    @property
    def shown(self) -> list[CandidateRecord]:
        return [*self.candidates, *filter(None, [self.flag, self.contender])]


R = TypeVar("R", bound=Record)


def word_record(item: Target, kind: type[R], **more: Any) -> R:
    sentence, token = item.sentence, item.token
    return kind(
        item=item.id,
        document=sentence.document,
        sentence=sentence.id,
        text=sentence.text,
        start=token.start,
        end=token.end,
        word=item.word,
        lemma=item.lemma,
        pos=item.pos,
        **more,
    )


def answered_record(item: Item, kind: type[R], **more: Any) -> R:
    """All that an item carries from run to run, but for its reviews and its suggestion."""
    answers = {name: {s.key: share for s, share in own.items()} for name, own in item.given.items()}
    return word_record(
        item,
        kind,
        answers=answers,
        confidences=item.confidences,
        rationales=item.rationales,
        readings=item.readings or UNSET,
        model_labelled=tuple(filter(is_model, answers)) or UNSET,
        as_given=item.as_given or UNSET,
        extra=item.extra or UNSET,
        split=item.split or UNSET,
        judge=item.judgement,
        batch=item.batch or None,
        taught=tuple(sense.key for sense in item.taught) or UNSET,
        **more,
    )


def record(decision: Decision, kind: type[R], is_brief: bool = False, **more: Any) -> R:
    """A brief one leaves out what the lexicon and the corpus can give again."""
    item, candidate = decision.as_decided, partial(_candidate_record, is_brief=is_brief)
    return answered_record(
        item,
        kind,
        review=item.review and _signed(item.review),
        notes=tuple(map(_signed, standing_notes(item.history))),
        overruled=item.overruled or UNSET,
        history=item.history,
        sense=decision.sense and decision.sense.key,
        senses=tuple(sense.key for sense in decision.senses),
        status=decision.status,
        confidence=_figure(decision.confidence),
        reason=decision.reason or None,
        too_close=decision.too_close,
        decided_by=decision.decided_by or None,
        flag=decision.flag and candidate(decision.flag),
        contender=decision.contender and candidate(decision.contender),
        candidates=tuple(map(candidate, decision.candidates)),
        fingerprint=decision.fingerprint or None,
        **more,
    )


def _signed(event: Event) -> Signed:
    return Signed(event.who, event.when, event.note)


def _figure(number: float | None) -> float | None:
    return None if number is None else float(f"{number:.6g}")


def _candidate_record(c: Candidate, is_brief: bool) -> CandidateRecord:
    found = CandidateRecord(
        c.sense.key,
        annotators=c.annotators,
        score=_figure(c.score),
        evidence={kind: round(float(value), 3) for kind, value in c.evidence.items()},
        from_text=c.from_text or UNSET,
        anchors=tuple(anchor.key for anchor in c.anchors),
        chains=tuple(map(ChainRecord.of, c.chains)),
    )
    if any(anchor.is_label for anchor in c.anchors):
        found.words = tuple(anchor.lemma for anchor in c.anchors)
    if not is_brief:
        found.name, found.gloss, found.examples = c.sense.name, c.sense.gloss, c.sense.examples
        found.precedents = tuple(
            Precedent(use.id, use.sentence.text, use.token.start, use.token.end)
            for use in c.precedents
        )
    return found


def suggestions_in(
    records: Mapping[Item, Record], inventory: Inventory
) -> dict[Target, Suggestion]:
    """Each keeps the signature of the run that made it."""
    candidates = (c for each in records.values() for c in each.shown)
    inventory.fetch_named(key for c in candidates for key in c.anchors)
    return {item: _suggestion(each, item, inventory) for item, each in records.items()}


def _suggestion(stored: Record, item: Item, inventory: Inventory) -> Suggestion:
    own = {sense.key: sense for sense in (*item.senses, *item.chosen)}

    def sense(key: str, lemma: str = "") -> Sense:
        """A suggestion that is kept may name a sense that the inventory has lost since."""
        try:
            return inventory.sense(key, lemma)
        except InputError:
            return Sense(key, key, lemma, "")

    def chosen(key: str) -> Sense:
        return own.get(key) or sense(key, item.lemma)

    def candidate(c: CandidateRecord) -> Candidate:
        anchors = starmap(sense, zip_longest(c.anchors, c.words or (), fillvalue=""))
        chains = (Chain(x.nodes, x.names, x.relations, x.weight, x.nearby) for x in c.chains)
        found = Candidate(
            chosen(c.sense), c.annotators, c.score, c.evidence, (*anchors,), (*chains,)
        )
        found.from_text = c.from_text or 0
        return found

    return Suggestion(
        tuple(map(chosen, stored.senses)),
        stored.confidence,
        list(map(candidate, stored.candidates)),
        stored.reason or "",
        candidate(stored.flag) if stored.flag else None,
        candidate(stored.contender) if stored.contender else None,
        stored.too_close,
        stored.status is Status.AUDITED,
        stored.signature,
        stored.fingerprint or "",
    )


def with_stated(history: History, stated: Event) -> History:
    """A history, and what a stored item's plain fields state beyond it.

    Format 1 had those fields alone, and a person or a pipeline may have set them since.
    """
    if not (stated.decides or stated.note):
        return history
    events = list(history)
    known = {(event.status, frozenset(event.names)) for event in history}
    # The plain fields have today's labels, for an event that has those of its own day.
    is_relabelled = any(
        (e.who, e.when) == (stated.who, stated.when) and e.edition not in ("", stated.edition)
        for e in history
    )
    if (
        stated.decides
        and not is_relabelled
        and (stated.status, frozenset(stated.names)) not in known
    ):
        events.append(stated.but(note="", replaces=decision_keys(history)))
    noted = {note_by(stated.who, history), *(event.note for event in history)}
    if stated.note and stated.note not in noted and not BULK_NOTE.fullmatch(stated.note):
        events.append(stated.but(status=NOTED, names=()))
    return tuple(events)
