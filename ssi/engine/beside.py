"""Logs that lie beside the input files, and that no option has named."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ssi.corpus.panel import Panel
from ssi.engine.review_files import in_file
from ssi.formats import migrations
from ssi.formats.write.replacing import free_name
from ssi.support.errors import InputError
from ssi.support.files import whole_file
from ssi.support.progress import Progress
from ssi.support.wording import counted, some
from ssi.work.events import Event, History, merge, standing_decisions, standing_notes
from ssi.work.journal import Journal
from ssi.work.logs import LogFile, is_log


def own_log(path: Path) -> Path:
    """Where a review of this input is saved, unless the reviewer names another file."""
    return path.resolve().with_suffix(".decisions.jsonl")


def is_any_log(path: Path) -> bool:
    """Of today's kind, or of the kind that earlier versions wrote."""
    return is_log(path) or migrations.is_sqlite(path, of_ssi=True)


def logs_beside(inputs: Iterable[Path]) -> list[Path]:
    logs = dict.fromkeys(map(own_log, inputs))
    return [path for log in logs for path in (log.with_suffix(".sqlite"), log) if is_any_log(path)]


def opened_log(path: Path, progress: Progress) -> LogFile:
    """For a review to write in. An earlier version's log is brought up to date, and a copy is kept."""
    if migrations.is_sqlite(path):
        events, aside = migrations.sqlite_log(path), free_name(path)
        shutil.copy2(path, aside)
        with whole_file(path) as draft:
            Journal[Event](Event, list, list).append(draft, events, [])
        progress.note(f"{path} is now a log in JSON Lines. What it was is kept as {aside.name}.")
    return LogFile.opened(path)


def check_no_log_is_left_out(panel: Panel) -> None:
    """For a release or a report: a log beside the inputs must add nothing to the panel's reviews."""
    check_nothing_is_lost(panel)
    taken = {Path(file).resolve() for file in (*panel.paths, *(log.name for log in panel.logs))}
    for log in (log for log in _logs_near(panel.paths) if log.resolve() not in taken):
        histories = in_file(log, replace(panel, logs=[])).histories
        if ids := [item.id for item, own in histories.items() if _adds_to(item.history, own)]:
            raise InputError(
                f"{log} has reviews of {counted(len(ids), 'item')} that would be left out "
                f"({some(sorted(ids))}). Add it with --decisions, or move it to another folder"
            )


def check_nothing_is_lost(panel: Panel) -> None:
    if faults := panel.faults():
        raise InputError(faults[0].removesuffix("."))


def _logs_near(inputs: list[Path]) -> Iterator[Path]:
    for folder in dict.fromkeys(each for path in inputs for each in (path.parent, path)):
        files = []
        with suppress(OSError):  # an input that is no folder, or a folder that cannot be listed
            files = sorted(folder.iterdir())
        yield from filter(is_any_log, files)


def _adds_to(history: History, more: Iterable[Event]) -> bool:
    def standing(events: History) -> set[str]:
        return {event.key for event in [*standing_decisions(events), *standing_notes(events)]}

    return standing(merge(history, more)) != standing(history)
