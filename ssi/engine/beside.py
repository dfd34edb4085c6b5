"""Review logs that lie beside the input files, and that no option has named."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ssi.corpus.panel import Panel
from ssi.corpus.reviews import History, merge, standing_decisions, standing_notes
from ssi.engine.log import is_review_file, is_ssi_log
from ssi.engine.stored import stored_histories
from ssi.support.errors import InputError
from ssi.support.progress import Silent
from ssi.support.wording import counted, some


def own_log(path: Path) -> Path:
    """Where a review of this input is saved, unless the reviewer names another file."""
    return path.resolve().with_suffix(".decisions.sqlite")


def logs_beside(inputs: Iterable[Path]) -> list[Path]:
    return [log for log in dict.fromkeys(map(own_log, inputs)) if is_review_file(log)]


def check_no_log_is_left_out(panel: Panel) -> None:
    """For a release or a report: a log beside the inputs must add nothing to the panel's reviews."""
    for log in _logs_near(panel.paths):
        histories = stored_histories(log, panel, Silent())
        if ids := [i.id for i, own in histories.items() if _adds_to(i.history, own)]:
            raise InputError(
                f"{log} has reviews of {counted(len(ids), 'item')} that would be left out "
                f"({some(sorted(ids))}). Add it with --decisions, or move it to another folder"
            )


def _logs_near(inputs: list[Path]) -> Iterator[Path]:
    for folder in dict.fromkeys(each for path in inputs for each in (path.parent, path)):
        files = []
        with suppress(OSError):  # an input that is no folder, or a folder that cannot be listed
            files = sorted(folder.iterdir())
        yield from filter(is_ssi_log, files)


def _adds_to(history: History, more: History) -> bool:
    def standing(events: History) -> set[str]:
        return {event.id for event in [*standing_decisions(events), *standing_notes(events)]}

    return standing(merge(history, more)) != standing(history)
