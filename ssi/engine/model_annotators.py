"""A language model that answers its share of a batch, as any annotator would."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ssi.corpus.panel import Panel
from ssi.corpus.stored import StoredRun
from ssi.engine.settled_uses import SettledUses
from ssi.formats.read.reading import read
from ssi.language.chat_model import ChatModel
from ssi.methods.combined.asking import Ask, Asking
from ssi.methods.settings import Settings
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.targets.judgements import MODEL, is_model, shown
from ssi.targets.target import Target
from ssi.work.events import ANNOTATOR, ANSWERED, Event, now
from ssi.work.logs import Log
from ssi.work.tasks import Task, outstanding


def models_among(annotators: Iterable[str], cache: Path | None) -> dict[str, ChatModel]:
    """By their names as annotators."""
    names = sorted(filter(is_model, annotators))
    return {name: ChatModel(name.removeprefix(MODEL), cache) for name in names}


def unfinished(stored: StoredRun, request: str) -> list[Task]:
    """The tasks that a command has dealt to language models, and that these have yet to answer."""
    tasks = outstanding(stored.tasks.values())
    return [task for task in tasks if task.request == request and is_model(task.annotator)]


def is_unfinished(folder: Path, request: str) -> bool:
    """Whether a folder is a batch in which the same command has left a model some tasks."""
    with suppress(InputError):
        return any(folder.glob("model-*")) and bool(unfinished(read(folder).stored, request))
    return False


def ask_models(
    panel: Panel,
    request: str,
    log: Log,
    guidelines: str,
    limit: int,
    settings: Settings,
    progress: Progress,
) -> None:
    """The models answer what is `unfinished`. Each answer goes into the log as it comes."""
    tasks, items = unfinished(panel.stored, request), panel.by_id
    planted = {task.item for task in panel.stored.tasks.values() if task.is_repeat}
    planted |= {item.id for item in panel.items() if item.known and item.known.is_lesson}
    for name, model in models_among({t.annotator for t in tasks}, settings.cache).items():
        left = {task.item: task for task in tasks if task.annotator == name}
        waiting = {items[id_].sentence.text for id_ in left}
        settled = SettledUses(
            i for i in panel.items() if i.sentence.text not in waiting and i.id not in planted
        )
        asks: dict[Target, Ask] = {
            item: Ask(item.with_answers({}), {s: settled.of(item, s)[:1] for s in item.senses})
            for item in (items[id_] for id_ in islice(left, limit))
        }
        asking, answered = Asking(model, guidelines), 0
        for item, said in asking.answers(asks, settings.jobs, progress):
            answer = Event(ANSWERED, (said.sense.key,), name, now(), said.reason, ANNOTATOR)
            seen, edition = items[item.id].occurrence, panel.inventory.history.current
            with log.step() as step:
                step.append(answer.but(seen=seen, edition=edition, task=left[item.id].id))
            answered += 1
        report = [f"{shown(name)} answered {answered:,} of {counted(len(left), 'task')}."]
        report += [f"No answer: {asking.why_not()}."] * bool(asking.why_not())
        report += [f"--model-limit is {limit:,}."] * (len(left) > limit)
        report += ["The same command asks for the rest, and --reassign gives them to others."] * (
            answered < len(left)
        )
        progress.note(" ".join(report))
