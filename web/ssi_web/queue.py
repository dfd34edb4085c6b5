"""The review's queue and its count, as plain data. `blind` leaves out all that SSI suggests."""

from collections.abc import Mapping, Sequence
from typing import Any

from ssi import Decision, Item, Status
from ssi.review.seats import Seat
from ssi.targets.judgements import is_model
from ssi.work.events import standing_notes


def rows(seat: Seat, filters: Mapping[str, str], blind: bool) -> list[dict[str, Any]]:
    session, wanted = seat.ledger, filters.get("status", "open")
    annotator = "" if session.scope.blind else filters.get("annotator")
    document, items = filters.get("document"), session.queue(blind)
    fitting = of_the_word(items, filters.get("word", ""))

    def has_status(item: Item) -> bool:
        if wanted == "open":
            return seat.is_open(item, blind)
        if wanted == "unreviewed":
            return not session.is_done(item, blind=True)
        if wanted == "noted":
            by_people = any(not is_model(name) for name in item.rationales)
            return by_people or bool(standing_notes(item.history))
        found = row(seat, session.outlook(item), item, blind)
        return wanted in ("all", found["status"], found["flagged"] and "flagged")

    def fits(item: Item) -> bool:
        return (
            item in fitting
            and (not document or document == item.sentence.document)
            and (not annotator or annotator in item.answers)
            and has_status(item)
        )

    return [row(seat, session.outlook(item), item, blind) for item in filter(fits, items)]


def of_the_word(items: Sequence[Item], typed: str) -> set[Item]:
    """The uses of that very word; or while it is still being typed, of those that start so."""
    if not (word := _plain(typed)):
        return set(items)
    spelt = {item: (_plain(item.lemma), _plain(item.word)) for item in items}
    exact = {item for item in items if word in spelt[item]}
    return exact or {item for item in items if any(f" {word}" in f" {s}" for s in spelt[item])}


def row(seat: Seat, decision: Decision, item: Item, blind: bool) -> dict[str, Any]:
    """`decision` may be older than the item's review."""
    if seat.is_second_opinion(item):
        status, blind = "second opinion", True
    elif item.review and seat.ledger.is_done(item, blind):
        status = item.review.status
    elif item.reopened or blind:
        status = "reopened" if item.reopened else "undecided"
    else:  # a lone annotator's answer is what the result has, whatever is suggested
        status = Status.SINGLE if seat.ledger.annotating and item.answers else decision.status
    return {
        "id": item.id,
        "word": item.word,
        "status": status,
        "confidence": None if blind else decision.confidence,
        "flagged": bool(decision.flag) and not blind,
    }


def progress(seat: Seat, blind: bool) -> dict[str, Any]:
    """What is not done is what the queue holds with no filter, but for what others have open."""
    work, has_seconds = seat.ledger.workload(blind), seat.rules.second_opinion_share
    done = sum(work.values()) - (sum(map(seat.is_second_opinion, work)) if has_seconds else 0)
    undo = seat.ledger.last_step(seat.person, seat.sample)
    return {"total": len(work), "done": done, "undo": undo}


def _plain(word: str) -> str:
    return word.strip().casefold().replace("_", " ")
