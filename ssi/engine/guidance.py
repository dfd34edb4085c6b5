"""What people and earlier runs have settled, beside the annotators' answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.engine.beside import logs_beside
from ssi.engine.planted import plant
from ssi.engine.stored import apply_reviews, teach
from ssi.support.errors import InputError
from ssi.support.progress import Progress


class Input(Enum):
    """What becomes of the decisions that the input has: a result, the graph, or a project."""

    RERUN = auto()
    """Each is made again if anything that it read has changed."""
    DESCRIBED = auto()
    """They stay as they are, unless an option asks for others."""
    GROWING = auto()
    """They stay as they are, for as long as the run's signature does."""
    PROJECT = auto()
    """Those of `previous` stay as they are, unless an option or a setting asks for others."""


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
    own_log: Path | None = None
    """The log of a review in progress, which the review itself takes in."""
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
        files.pop(self.own_log.resolve() if self.own_log else Path(), None)
        apply_reviews(files.values(), panel, progress, **reading)
        plant(self.known, panel, progress, **reading)
        if self.learn_from:
            teach(self.learn_from, panel, progress, **reading)
