"""The routes of the review page."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import flask

from ssi import InputError, write
from ssi.formats.writing import has_chains
from ssi.rulings import check_final
from ssi_web import views
from ssi_web.desk import Desk
from ssi_web.fields import field

EXPORTS = {
    "jsonl": "JSON Lines, with everything",
    "key.txt": "A key file",
    "csv": "CSV",
    "xlsx": "An Excel workbook",
    "zip": "A Raganato corpus with its keys and provenance",
}


def review_pages(desk: Desk) -> flask.Blueprint:
    pages = flask.Blueprint("review", __name__)

    @contextmanager
    def turn() -> Iterator[None]:
        with desk.lock:
            desk.refresh()
            yield

    @pages.get("/")
    def page() -> str:
        return flask.render_template("review.html", filters=views.FILTERS, exports=EXPORTS)

    @pages.get("/api/session")
    def session() -> dict[str, Any]:
        return {
            "reviewer": desk.reviewer,
            "file": desk.log.path.name,
            "annotators": desk.panel.annotators,
            "documents": list(dict.fromkeys(i.sentence.document for i in desk.items.values())),
            "probabilities": desk.settings.method == "combined",
        }

    @pages.get("/api/queue")
    def queue() -> dict[str, Any]:
        with turn():
            return {"queue": views.queue(desk, flask.request.args), **views.progress(desk)}

    @pages.get("/api/item")
    def item() -> dict[str, Any]:
        with turn():
            return views.item_view(desk, desk.item(flask.request.args.get("id", "")))

    @pages.post("/api/decide")
    def decide() -> dict[str, int]:
        with turn():
            about = desk.item(field("id", str))
            desk.decide(
                about, field("senses", list), field("note", str, ""), field("revision", int)
            )
            return views.progress(desk)

    @pages.post("/api/note")
    def note() -> dict[str, int]:
        with turn():
            about = desk.item(field("id", str))
            desk.annotate(about, field("note", str), field("revision", int))
            return {"revision": desk.revision(about), **views.progress(desk)}

    @pages.post("/api/undo")
    def undo() -> dict[str, Any]:
        with turn():
            undone = desk.undo(field("action", int))
            return {"items": [item.id for item in undone], **views.progress(desk)}

    @pages.post("/api/accept")
    def accept() -> dict[str, Any]:
        """With `preview`, only says what would be accepted."""
        if not 0 <= (least := field("confidence", float)) <= 1:
            raise InputError("a confidence is between 0 and 1")
        with turn():
            if not field("preview", bool, False):
                return {"count": desk.accept(least), **views.progress(desk)}
            found = desk.confident(least)
            return {"count": len(found), "errors": sum(1 - (d.confidence or 0) for d in found)}

    @pages.post("/api/export")
    def export() -> flask.Response:
        if (kind := field("format", str)) not in EXPORTS:
            raise InputError(f"the formats are {', '.join(EXPORTS)}")
        with turn(), tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "corpus" if kind == "zip" else f"decisions.{kind}")
            result = desk.result(has_chains(path))
            if field("final", bool, False):
                check_final(result)
            write(result, path)
            if kind == "zip":
                path = Path(shutil.make_archive(str(path), "zip", path))
            content = io.BytesIO(path.read_bytes())
        return flask.send_file(content, as_attachment=True, download_name=path.name)

    return pages
