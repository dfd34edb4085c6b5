"""A language model that answers its share of a batch, as any annotator would."""

from collections.abc import Iterable
from pathlib import Path

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.reviews import PLANTED
from ssi.corpus.stored import outstanding
from ssi.engine.settled_uses import SettledUses
from ssi.formats.answer_files import ENDING, answer_file, append, lines_in
from ssi.formats.write.tasks import answer_line
from ssi.language.chat_model import ChatModel
from ssi.methods.combined.asking import Ask, Asking
from ssi.methods.settings import Settings
from ssi.support.files import read_bytes
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.targets.judgements import MODEL, is_model, shown
from ssi.targets.target import Target


def models_among(annotators: Iterable[str], cache: Path | None) -> dict[str, ChatModel]:
    """By their names as annotators."""
    names = (name for name in annotators if is_model(name))
    return {name: ChatModel(name.removeprefix(MODEL), cache) for name in names}


def unfinished(folders: Iterable[Path], request: str) -> tuple[Path, list[str]] | None:
    """The batch that the same request made, if a model has tasks left in it; and those models."""
    for folder in folders:
        names = []
        for path in sorted(folder.glob(f"*{ENDING}")):
            lines = [line for _, line in lines_in(read_bytes(path), path)]
            left = {x.get("item") for x in lines} - {
                x.get("item") for x in lines if x.get("senses")
            }
            if left and lines[0].get("request") == request:
                names.append(lines[0]["annotator"])
        if names:
            return folder, names
    return None


def ask_models(
    annotators: Iterable[str],
    panel: Panel,
    folder: Path,
    guidelines: str,
    limit: int,
    settings: Settings,
    progress: Progress,
) -> None:
    """The models among the annotators answer a batch. Each answer is saved as it comes."""
    items, batch = {item.id: item for item in panel.items()}, folder.resolve().name
    for name, model in models_among(annotators, settings.cache).items():
        left = [items[id_] for id_, *task in outstanding(panel.stored) if task == [batch, name]]
        waiting = {item.sentence.text for item in left}
        settled = SettledUses(
            item
            for item in items.values()
            if item.sentence.text not in waiting and not _is_planted(item, panel)
        )
        asks: dict[Target, Ask] = {
            item: Ask(item.with_answers({}), {s: settled.of(item, s)[:1] for s in item.senses})
            for item in left[:limit]
        }
        asking, answered = Asking(model, guidelines), 0
        for item, said in asking.answers(asks, settings.jobs, progress):
            answer = {"senses": [said.sense.key], "note": said.reason, "label": "model-labelled"}
            append(
                answer_file(folder, name),
                [answer_line(items[item.id], batch, name, panel) | answer],
            )
            answered += 1
        report = [f"{shown(name)} answered {answered:,} of {counted(len(left), 'task')}."]
        report += [f"No answer: {asking.why_not()}."] * bool(asking.why_not())
        report += [f"--model-limit is {limit:,}."] * (len(left) > limit)
        report += ["The same command asks for the rest, and --reassign gives them to others."] * (
            answered < len(left)
        )
        progress.note(" ".join(report))


def _is_planted(item: Item, panel: Panel) -> bool:
    dealt = (stored := panel.stored.items.get(item.id)) and stored.dealt
    is_again = any(task.again for task in (dealt or {}).values())
    return is_again or any(event.who == PLANTED for event in item.history)
