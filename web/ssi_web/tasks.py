"""What the review page shows an annotator, as plain data. It is shaped as a blind review's is."""

from collections.abc import Mapping
from typing import Any

from ssi.corpus.standing import senses_today
from ssi.lexicon.senses import NO_SENSE
from ssi.review.desk import Desk
from ssi.review.ledger import Seen
from ssi.work.events import standing_notes
from ssi.work.tasks import Task
from ssi_web.fields import revision_of
from ssi_web.items import passage_of
from ssi_web.queue import of_the_word


def task_rows(desk: Desk, filters: Mapping[str, str]) -> list[dict[str, Any]]:
    items, wanted = desk.ledger.panel.by_id, filters.get("status", "open")
    fitting = of_the_word([items[t.item] for t in desk.tasks.values()], filters.get("word", ""))
    return [
        row
        for task in desk.tasks.values()
        if items[task.item] in fitting and (row := task_row(desk, task))
        if wanted in ("all", row["status"], standing_notes(task.history) and "noted")
    ]


def task_progress(desk: Desk) -> dict[str, Any]:
    tasks = desk.tasks.values()
    done = sum(task.is_answered for task in tasks)
    return {"total": len(tasks), "done": done, "undo": desk.ledger.last_step(desk.person)}


def task_view(desk: Desk, task: Task) -> dict[str, Any]:
    shown, inventory, given = desk.as_shown(task), desk.ledger.panel.inventory, task.answer
    answer = senses_today(shown, given.names, given.edition, inventory)[0] if given else ()
    cards = dict.fromkeys([*shown.senses, *(sense for sense in answer if not sense.is_refusal)])
    return {
        **task_row(desk, task),
        **passage_of(shown, desk.ledger.context_of[task.item]),
        "revision": revision_of(Seen.of(shown, inventory)),
        "decided": [sense.key for sense in answer if sense != NO_SENSE],
        "decisions": [],
        "own": [sense.gloss if sense.is_refusal else sense.name for sense in answer],
        "note": desk.ledger.note_on(task, desk.person),
        "notes": [],
        "candidates": [sense.as_json() | {"annotators": [], "rationales": []} for sense in cards],
        "senses": [sense.as_json() for sense in shown.senses],
    }


def task_row(desk: Desk, task: Task) -> dict[str, Any]:
    word = desk.ledger.panel.by_id[task.item].word
    return {"id": task.row, "word": word, "status": "answered" if task.is_answered else "open"}
