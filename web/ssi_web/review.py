"""The routes of the review page. Annotators, reviewers and the lead all use these."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import flask

from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.corpus.standing import is_of_word, keys_of, senses_today
from ssi.evaluation.spot_check import spot_check
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.review.desk import Desk
from ssi.review.rights import Act
from ssi.review.seats import Seat
from ssi.support.errors import InputError, StaleError
from ssi.support.wording import digest
from ssi.work.events import ACCEPTED
from ssi_web import queue
from ssi_web.access import needs
from ssi_web.exports import EXPORTS, download
from ssi_web.fields import field, seen_in_request
from ssi_web.items import item_view, word_view
from ssi_web.tasks import task_progress, task_row, task_rows, task_view

PlaceOf = Callable[[bool], Seat | Desk]
"""The place of whoever has sent the request. It is told whether they ask for what is new."""


def review_pages(place_of: PlaceOf, is_blind: bool) -> flask.Blueprint:
    pages = flask.Blueprint("review", __name__)

    @contextmanager
    def turn(is_listing: bool = False) -> Iterator[Any]:
        """It gives a `Seat` or a `Desk`, which take the same steps."""
        place = place_of(is_listing)
        if isinstance(place, Seat):
            place.ledger.check_lexicon()
        with place.ledger.turn():
            yield place

    def refuse_if_blind() -> None:
        if is_blind:
            flask.abort(403, "that would show the suggestions, and this review is blind")

    def blind() -> bool:
        return is_blind or "blind" in flask.request.args

    def progress(place: Seat | Desk) -> dict[str, Any]:
        return task_progress(place) if isinstance(place, Desk) else queue.progress(place, blind())

    @pages.get("/")
    @needs(Act.WORK)
    def page() -> str:
        return flask.render_template("review.html", exports=EXPORTS, blind=is_blind)

    @pages.get("/api/session")
    @needs(Act.WORK)
    def about() -> dict[str, Any]:
        place = place_of(False)
        said = {"reviewer": place.person.name, "file": "", "annotators": [], "documents": []}
        if isinstance(place, Desk):
            with place.ledger.turn():
                return said | {"blind": True, "pooled": place.is_pooled}
        session = place.ledger
        return said | {
            "file": session.log.name.name,
            "annotators": [] if is_blind else session.panel.annotators,
            "documents": list(dict.fromkeys(i.sentence.document for i in session.items.values())),
            "probabilities": session.adjudicator.settings.method == "combined",
            "annotating": session.annotating,
            "blind": is_blind,
            "sample": bool(session.sample),
        }

    @pages.get("/api/queue")
    @needs(Act.WORK)
    def rows() -> dict[str, Any]:
        with turn(is_listing=True) as place:
            if isinstance(place, Desk):
                place.look_again()
                return {"queue": task_rows(place, flask.request.args), **progress(place)}
            found = queue.rows(place, flask.request.args, blind())
            return {"queue": found, "warnings": place.ledger.panel.faults(), **progress(place)}

    @pages.post("/api/next")
    @needs(Act.ANNOTATE)
    def next_task() -> dict[str, Any]:
        with turn() as desk:
            task = desk.next_task(field("after", str, ""))
            return {"row": task and task_row(desk, task), **progress(desk)}

    @pages.get("/api/progress")
    @needs(Act.WORK)
    def count() -> dict[str, Any]:
        """The page asks for it when it has no item open."""
        with turn() as place:
            if isinstance(place, Seat):
                place.leave()
            return progress(place)

    @pages.get("/api/bound")
    @needs(Act.OVERSEE)
    def bound() -> dict[str, str]:
        with turn() as seat:
            return {"bound": str(spot_check(seat.ledger.result(chains=False)) or "")}

    @pages.get("/api/item")
    @needs(Act.WORK)
    def item() -> dict[str, Any]:
        with turn() as place:
            subject = place.subject(flask.request.args.get("id", ""))
            place.take(subject)
            if isinstance(place, Desk):
                return task_view(place, subject)
        return item_view(place, subject, blind())  # its chains are slow, so others need not wait

    @pages.get("/api/word")
    @needs(Act.COMPARE)
    def word() -> list[dict[str, Any]]:
        with turn() as seat:
            return word_view(seat, seat.subject(flask.request.args.get("id", "")), blind())

    @pages.post("/api/decide")
    @needs(Act.DECIDE)
    def decide() -> dict[str, Any]:
        """The senses are read as the page showed them. Another word's get a question, unless `meant`."""
        with turn() as place:
            subject, inventory = place.subject(field("id", str)), place.ledger.panel.inventory
            shown, names, seen = place.as_shown(subject), field("senses", list), seen_in_request()
            seen.check_is_of(shown, inventory)
            keys = [k for k in keys_of(names, shown, seen.edition, inventory) if k != NO_SENSE.key]
            senses, _ = senses_today(shown, keys, seen.edition, inventory)
            if (question := _question_about(shown, senses)) and not field("meant", bool, False):
                return {"question": question}
            place.decide(subject, keys, seen)
            saved = keys if seen.edition != inventory.history.current else [s.name for s in senses]
            return {"saved": saved, **progress(place)}

    @pages.post("/api/note")
    @needs(Act.WORK)
    def note() -> dict[str, str]:
        place: Any = place_of(False)  # a note needs no graph, and is saved without one
        subject = place.subject(field("id", str))
        with place.ledger.turn():
            place.ledger.note(subject, place.person, field("note", str), field("before", str, ""))
            return {"note": place.ledger.note_on(subject, place.person)}

    @pages.post("/api/correct")
    @needs(Act.ANNOTATE)
    def correct() -> dict[str, Any]:
        with turn() as desk:
            desk.correct(desk.subject(field("id", str)), field("lemma", str), field("pos", str))
            return progress(desk)

    @pages.post("/api/undo")
    @needs(Act.WORK)
    def undo() -> dict[str, Any]:
        with turn() as place:
            undone = place.ledger.undo(place.person, field("action", str), place.sample)
            shown, event = place.as_shown(undone[0][0]), undone[0][1]
            inventory = place.ledger.panel.inventory
            senses, _ = senses_today(shown, event.names, event.edition, inventory)
            names = [s.name for s in senses if s != NO_SENSE and event.status != ACCEPTED]
            is_listed = isinstance(place, Desk) or shown.id in place.ledger.items
            step = {"count": len(undone), "status": event.status, "word": shown.word}
            return step | {"id": shown.id * is_listed, "senses": names, **progress(place)}

    @pages.post("/api/accept")
    @needs(Act.OVERSEE)
    def accept() -> dict[str, Any]:
        """A `preview` only says what would be accepted. Its `revision` holds the act to just that."""
        refuse_if_blind()
        if not 0 <= (least := field("confidence", float)) <= 1:
            raise InputError("a confidence is between 0 and 1")
        with turn() as seat:
            found = seat.ledger.confident(least)
            revision = digest([(d.item.id, d.fingerprint, d.sense.key) for d in found])
            if field("preview", bool, False):
                errors = sum(1 - (d.confidence or 0) for d in found)
                return {"count": len(found), "errors": errors, "revision": revision}
            if field("revision", str, revision) != revision:
                raise StaleError("the suggestions have changed since they were counted; look again")
            return {"count": seat.accept(found), **progress(seat)}

    @pages.post("/api/export")
    @needs(Act.OVERSEE)
    def export() -> flask.Response:
        def result(chains: bool) -> Result:
            whole: Result = seat.ledger.result(chains)
            if field("final", bool, False):
                seat.ledger.check_final(whole)
            return whole

        refuse_if_blind()
        with turn(is_listing=True) as seat:
            return download(field("format", str), result)

    return pages


def _question_about(item: Item, senses: Sequence[Sense]) -> str:
    others = [sense for sense in senses if not (sense.is_refusal or is_of_word(sense, item))]
    if unknown := [sense.key for sense in others if not sense.known]:
        raise InputError(f"the lexicon has no sense {unknown[0]}")
    return " ".join(
        f"{s.name} is a sense of the {PARTS_OF_SPEECH.get(s.pos, 'word')} '{s.lemma}' ({s.gloss}), "
        f"but this is the {PARTS_OF_SPEECH.get(item.pos, 'word')} '{item.lemma}'."
        for s in others
    )
