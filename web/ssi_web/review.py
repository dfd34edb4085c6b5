"""The routes of the review page."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import flask

from ssi import InputError, Item, Result, Sense
from ssi.corpus.histories import is_of_word, senses_today
from ssi.corpus.lookup import named_senses
from ssi.evaluation.spot_check import spot_check
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.senses import NO_SENSE
from ssi.review.seats import Seat
from ssi_web import queue
from ssi_web.exports import EXPORTS, download
from ssi_web.fields import field
from ssi_web.items import item_view, word_view


def review_pages(seat_of: Callable[[], Seat], is_blind: bool) -> flask.Blueprint:
    """`seat_of` gives the place of whoever has sent the request."""
    pages = flask.Blueprint("review", __name__)

    @contextmanager
    def turn(unless_blind: bool = False) -> Iterator[Seat]:
        if unless_blind and is_blind:
            flask.abort(403, "that would show the suggestions, and this review is blind")
        seat = seat_of()
        seat.session.check_lexicon()
        with seat.session.turn(seat.name):
            seat.session.reviewer.refresh()
            yield seat

    def blind() -> bool:
        return is_blind or "blind" in flask.request.args

    def asked_for(seat: Seat) -> Item:
        return seat.session.item(flask.request.args.get("id", ""))

    def progress(seat: Seat) -> dict[str, int]:
        return queue.progress(seat, blind())

    @pages.get("/")
    def page() -> str:
        return flask.render_template("review.html", exports=EXPORTS, blind=is_blind)

    @pages.get("/api/session")
    def about() -> dict[str, Any]:
        session = (seat := seat_of()).session
        return {
            "reviewer": seat.name,
            "file": session.reviewer.log.path.name,
            "annotators": [] if is_blind else session.panel.annotators,
            "documents": list(dict.fromkeys(i.sentence.document for i in session.items.values())),
            "probabilities": session.adjudicator.settings.method == "combined",
            "annotating": session.annotating,
            "blind": is_blind,
            "sample": bool(session.sample),
        }

    @pages.get("/api/queue")
    def rows() -> dict[str, Any]:
        with turn() as seat:
            return {"queue": queue.rows(seat, flask.request.args, blind()), **progress(seat)}

    @pages.get("/api/progress")
    def count() -> dict[str, int]:
        """The page asks for it when it has no item open."""
        with turn() as seat:
            seat.leave()
            return progress(seat)

    @pages.get("/api/bound")
    def bound() -> dict[str, str]:
        with turn() as seat:
            return {"bound": str(spot_check(seat.session.result(chains=False)) or "")}

    @pages.get("/api/item")
    def item() -> dict[str, Any]:
        with turn() as seat:
            seat.take(about := asked_for(seat))
        return item_view(seat, about, blind())  # its chains are slow, so others need not wait

    @pages.get("/api/word")
    def word() -> list[dict[str, Any]]:
        with turn() as seat:
            return word_view(seat, asked_for(seat), blind())

    @pages.post("/api/decide")
    def decide() -> dict[str, Any]:
        """Another word's sense gets a question, unless it is `meant`."""
        with turn() as seat:
            about = seat.session.item(field("id", str))
            named = named_senses(about, field("senses", list), seat.session.panel.inventory)
            senses = [sense for sense in named if sense != NO_SENSE]
            if (question := question_about(about, senses)) and not field("meant", bool, False):
                return {"question": question}
            seat.take(about)
            seat.session.decide(
                about, senses, field("revision", int), seat.is_second_opinion(about)
            )
            seat.leave()
            return {"saved": [sense.name for sense in senses], **progress(seat)}

    @pages.post("/api/note")
    def note() -> dict[str, str]:
        session = (seat := seat_of()).session
        with session.turn(seat.name):  # a note needs no graph, and is saved without one
            about = session.item(field("id", str))
            session.reviewer.note(about, field("note", str), field("before", str, ""))
            return {"note": session.reviewer.note_on(about)}

    @pages.post("/api/undo")
    def undo() -> dict[str, Any]:
        with turn() as seat:
            undone = seat.session.reviewer.undo(field("action", int))
            item, event = undone[0]
            senses, _ = senses_today(item, event.names, event.edition, seat.session.panel.inventory)
            step = {"count": len(undone), "status": event.status, "word": item.word}
            step["id"] = item.id if item.id in seat.session.items else ""
            names = [sense.name for sense in senses if event.status == "reviewed"]
            return step | {"senses": names, **progress(seat)}

    @pages.post("/api/accept")
    def accept() -> dict[str, Any]:
        """With `preview`, only says what would be accepted."""
        if not 0 <= (least := field("confidence", float)) <= 1:
            raise InputError("a confidence is between 0 and 1")
        with turn(unless_blind=True) as seat:
            found = seat.session.confident(least)
            if field("preview", bool, False):
                return {"count": len(found), "errors": sum(1 - (d.confidence or 0) for d in found)}
            return {"count": seat.session.reviewer.accept(found), **progress(seat)}

    @pages.post("/api/export")
    def export() -> flask.Response:
        def result(chains: bool) -> Result:
            whole = seat.session.result(chains)
            if field("final", bool, False):
                seat.session.check_final(whole)
                seat.second_opinions.check_none_is_due(whole.panel.items())
            return whole

        with turn(unless_blind=True) as seat:
            return download(field("format", str), result)

    return pages


def question_about(item: Item, senses: Sequence[Sense]) -> str:
    others = [
        sense
        for sense in senses
        if not (sense.is_refusal or sense in item.senses or is_of_word(sense, item))
    ]
    if unknown := [sense.key for sense in others if not sense.known]:
        raise InputError(f"the lexicon has no sense {unknown[0]}")
    return " ".join(
        f"{s.name} is a sense of the {PARTS_OF_SPEECH.get(s.pos, 'word')} '{s.lemma}' ({s.gloss}), "
        f"but this is the {PARTS_OF_SPEECH.get(item.pos, 'word')} '{item.lemma}'."
        for s in others
    )
