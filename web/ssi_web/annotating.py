"""An annotator's routes. They answer as those of a blind review do, so that one page serves both."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import flask

from ssi import InputError, SsiError
from ssi.corpus.lookup import named_senses
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.senses import NO_SENSE
from ssi.project.team import Team
from ssi.review.desk import Desk
from ssi.review.reviewer import merged_note
from ssi.support.errors import StaleError
from ssi_web.fields import field
from ssi_web.items import passage_of
from ssi_web.queue import of_the_word
from ssi_web.review import question_about


def annotating_routes(team: Team, name: Callable[[], str]) -> flask.Blueprint:
    routes = flask.Blueprint("annotating", __name__)

    @contextmanager
    def at_desk() -> Iterator[Desk]:
        try:
            if flask.request.endpoint == "annotating.rows" or not team.is_read:
                team.catch_up(with_answers=False)
        except SsiError as error:  # its message may quote another's answer
            if not team.is_read:
                raise InputError(
                    "there are no tasks to show yet; ask the project's lead"
                ) from error
        with ExitStack() as stack:
            try:
                desk = stack.enter_context(team.desk(name()))
            except SsiError as error:
                raise InputError("the project's files cannot be read; ask its lead") from error
            yield desk

    @routes.get("/api/session")
    def about() -> dict[str, Any]:
        return {"reviewer": name(), "file": "", "annotators": [], "documents": [], "blind": True}

    @routes.get("/api/queue")
    def rows() -> dict[str, Any]:
        wanted = flask.request.args.get("status", "open")
        with at_desk() as desk:
            fitting = of_the_word(
                [t.item for t in desk.tasks.values()], flask.request.args.get("word", "")
            )
            found = [
                row
                for key, task in desk.tasks.items()
                if task.item in fitting and (row := _row(desk, key))
                if wanted in ("all", row["status"], desk.put_for(key).note and "noted")
            ]
            return {"queue": found, **_progress(desk)}

    @routes.get("/api/progress")
    def count() -> dict[str, int]:
        with at_desk() as desk:
            return _progress(desk)

    @routes.get("/api/item")
    def item() -> dict[str, Any]:
        key = flask.request.args.get("id", "")
        with at_desk() as desk:
            shown, answer = desk.as_shown(key), desk.answer_to(key)
            cards = dict.fromkeys([*shown.senses, *(s for s in answer if not s.is_refusal)])
            return {
                **_row(desk, key),
                **passage_of(shown, desk.tasks[key].context),
                "revision": 0,
                "decided": [sense.key for sense in answer if sense != NO_SENSE],
                "decisions": [],
                "own": [sense.gloss if sense.is_refusal else sense.name for sense in answer],
                "note": desk.put_for(key).note,
                "notes": [],
                "candidates": [s.as_json() | {"annotators": [], "rationales": []} for s in cards],
                "senses": [sense.as_json() for sense in shown.senses],
            }

    @routes.post("/api/decide")
    def decide() -> dict[str, Any]:
        key = field("id", str)
        with at_desk() as desk:
            shown, inventory = desk.as_shown(key), desk.panel.inventory
            senses = named_senses(shown, field("senses", list), inventory) or (NO_SENSE,)
            if (question := question_about(shown, senses)) and not field("meant", bool, False):
                return {"question": question}
            names, edition = tuple(sense.key for sense in senses), inventory.history.current
            desk.save(key, desk.put_for(key)._replace(names=names, edition=edition), True)
            return {"saved": [s.name for s in senses if s != NO_SENSE], **_progress(desk)}

    @routes.post("/api/note")
    def note() -> dict[str, str]:
        with at_desk() as desk:
            put = desk.put_for(key := field("id", str))
            text = merged_note(put.note, field("before", str, ""), field("note", str))
            desk.save(key, put._replace(note=text))
            return {"note": text}

    @routes.post("/api/correct")
    def correct() -> dict[str, int]:
        """The word is another lemma or part of speech, so any answer to it must be given anew."""
        key, pos = field("id", str), field("pos", str)
        with at_desk() as desk:
            shown, inventory = desk.as_shown(key), desk.panel.inventory
            if pos not in PARTS_OF_SPEECH:
                raise InputError("choose a part of speech")
            typed = inventory.as_lemma(field("lemma", str)[:200])
            lemmas = inventory.spelt(typed, pos) or inventory.lemmas(typed, pos)
            if not lemmas:
                raise InputError(
                    f"the lexicon has no {PARTS_OF_SPEECH[pos]} '{typed}'; leave a note"
                )
            if (lemmas[0], pos) != (shown.lemma, shown.pos):
                desk.save(key, desk.put_for(key)._replace(names=(), reading=(lemmas[0], pos)), True)
            return _progress(desk)

    @routes.post("/api/undo")
    def undo() -> dict[str, Any]:
        with at_desk() as desk:
            if not desk.steps or field("action", int) != len(desk.steps):
                raise StaleError("there have been changes elsewhere, so nothing was undone")
            key, before = desk.steps[-1]
            undone = [sense.name for sense in desk.answer_to(key) if sense != NO_SENSE]
            desk.save(key, before._replace(note=desk.put_for(key).note))
            desk.steps.pop()
            step = {"count": 1, "status": "reviewed", "id": key, "word": desk.tasks[key].item.word}
            return step | {"senses": undone, **_progress(desk)}

    return routes


def _row(desk: Desk, key: str) -> dict[str, Any]:
    status = "answered" if desk.put_for(key).names else "open"
    return {"id": key, "word": desk.tasks[key].item.word, "status": status}


def _progress(desk: Desk) -> dict[str, int]:
    done = sum(bool(desk.put_for(key).names) for key in desk.tasks)
    return {"total": len(desk.tasks), "done": done, "undo": len(desk.steps)}
