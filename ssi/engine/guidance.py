"""What people and earlier runs have settled, beside the annotators' answers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.engine.beside import logs_beside
from ssi.engine.planted import plant
from ssi.engine.review_files import in_file, in_the_input, take_in, teach, unmatched
from ssi.support.errors import InputError
from ssi.support.home import login_name
from ssi.support.progress import Progress
from ssi.support.wording import counted
from ssi.work.events import Event
from ssi.work.logs import Log, LogFile, is_log


class Input(Enum):
    """What becomes of the decisions that the input has: a result, or the graph."""

    RERUN = auto()
    """They are made again if anything that the run read has changed."""
    DESCRIBED = auto()
    """They stay as they are, unless an option asks for others."""
    GROWING = auto()
    """They stay as they are, for as long as the run's signature does."""


class Keeper(Protocol):
    """A project, as a run sees it."""

    @property
    def log(self) -> Log: ...

    def keep(self, events: Iterable[Event], panel: Panel) -> None:
        """Log the events that are new, and remember the inventory that they were read under."""

    def save(self, result: Result, progress: Progress, trying: Collection[str] = ()) -> None:
        """Make a result the project's own, unless it differs in a setting that is only being tried."""


@dataclass(frozen=True)
class Guidance:
    decisions: Sequence[Path] = ()
    """Reviewers' files. The log beside an input is taken too."""
    known: Path | None = None
    """Planted answers. By default, those that `ssi tasks` left beside the inputs."""
    learn_from: Path | None = None
    previous: Corpus | None = None
    """An earlier batch's result, as `read` gives it."""
    hold: bool = False
    """Whether the fit of `previous` stands too."""
    input: Input = Input.RERUN
    accepts_loss: bool = False
    """Whether to give up the lines that the logs have lost, which otherwise stop a release."""
    project: Keeper | None = None
    """Its log has been read with its files, and gets every event that it lacks."""
    already_read: Mapping[Path, Corpus] = field(default_factory=dict)
    """Those of `decisions` that need not be read again."""
    reading: Mapping[str, Any] = field(default_factory=dict)
    """The options of `read` for these files."""

    def __post_init__(self) -> None:
        if self.hold and not self.previous:
            raise InputError("--hold holds the measures of --previous")

    @property
    def files(self) -> list[Path | None]:
        previous = self.previous.paths if self.previous else []
        return [*self.decisions, self.known, self.learn_from, *previous]

    def apply(self, panel: Panel, progress: Progress) -> None:
        """Give the panel's items their reviews, their planted answers and their lessons."""
        reading = {**self.reading, "labels": panel.inventory.naming.labels}
        files = {path.resolve(): path for path in [*logs_beside(panel.paths), *self.decisions]}
        panel.logs, stored = [self.project.log] if self.project else [], panel.stored
        panel.logs += (LogFile(path) for path in panel.paths if is_log(path))
        found = {panel.logs[0].name if panel.logs else Path("the input"): in_the_input(panel)}
        for path in files.values():
            found[path] = in_file(path, panel, self.already_read.get(path), **reading)
            progress.note(f"{path}: a person has decided {counted(found[path].decided, 'item')}.")
        take_in(found.values(), panel)
        plant(self.known, panel, progress, **reading)
        if self.learn_from:
            teach(self.learn_from, panel, progress, **reading)
        for path, each in found.items():
            stored.warnings += unmatched(path, each.strays)
        for log in panel.logs if self.accepts_loss else ():
            log.accept_losses(login_name())
        if self.project:
            strays = (event for each in found.values() for event in each.strays if event.id)
            histories = (event for item in panel.items() for event in item.history)
            self.project.keep(chain(stored.events, histories, strays), panel)
        for warning in panel.warnings():
            progress.note(warning)
