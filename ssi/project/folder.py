"""A project's folder: its files, read as the options of a run would name them."""

import filecmp
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.engine.guidance import Guidance, Input
from ssi.formats.read.reading import labels_under, read, read_batches
from ssi.formats.read.sense_tables import read_clusters, read_inventory
from ssi.formats.read.source import ReadOptions
from ssi.formats.write.jsonl import write_jsonl
from ssi.formats.write.replacing import free_name
from ssi.formats.write.writing import TABLES
from ssi.lexicon.clusters import SUPERSENSE
from ssi.methods.settings import Settings
from ssi.project.config import new_config, read_config
from ssi.project.corrections import corrections_in, unused
from ssi.project.files import Annotations, annotations_in, files_in
from ssi.project.memory import Memory
from ssi.support.decoding import read_text
from ssi.support.errors import InputError, ResourceError
from ssi.support.files import whole_file, write_text
from ssi.support.home import PROJECT_FILE, project_folder
from ssi.support.progress import Progress
from ssi.support.wording import some


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.annotations, self.reviews = root / "annotations", root / "reviews"
        self.result, self.log = root / "result.jsonl", self.reviews / "log.sqlite"
        self.corrections, self._history = root / "corrections.csv", root / "history.json"
        self.scratch = root / ".ssi"
        """For this machine alone: the lock, who is invited, and the result before the last run."""
        self.people = self.scratch / "people.json"
        self.last_result = self.scratch / "last.jsonl"
        self._lock = FileLock(self.scratch / "lock")
        self.config = read_config(root / PROJECT_FILE)

    @classmethod
    def around(cls, start: Path = Path()) -> "Folder | None":
        """The project that a folder is in. Its paths are relative where they can be, for messages."""
        if not (root := project_folder(start)):
            return None
        return cls(root if start.is_absolute() else Path(os.path.relpath(root)))

    @classmethod
    def create(cls, root: Path, progress: Progress, **given: str | Path | None) -> "Folder":
        """A table that is elsewhere is copied in, so that the folder is whole wherever it goes."""
        if (root / PROJECT_FILE).exists():
            raise InputError(f"{root} is a project already; its settings are in {PROJECT_FILE}")
        settings = {name: str(value) for name, value in given.items() if value}
        Settings(language=settings.get("language"))
        tables = {
            name: Path(settings[name])
            for name in ("inventory", "clusters")
            if settings.get(name, SUPERSENSE) != SUPERSENSE
        }
        for name, file in tables.items():
            (read_inventory if name == "inventory" else read_clusters)(file)
        try:
            for part in "annotations", "reviews":
                (root / part).mkdir(parents=True, exist_ok=True)
            for name, file in tables.items():
                settings[name] = _within(root, file, progress).as_posix()
        except OSError as error:
            raise InputError(f"cannot make a project in {root}: {error.strerror}") from error
        write_text(root / PROJECT_FILE, new_config(settings))
        return cls(root)

    @property
    def settings(self) -> Settings:
        """Those of `ssi.toml`. The rest are the result's, as with `--previous`."""
        memory, settings = Memory.read(self._history), self.config.settings
        deleted = set(memory.configured) - settings.given - {"lexicon", "inventory"}
        return replace(
            settings, sense_history=memory.senses, defaults_given=settings.given | deleted
        )

    @property
    def guidelines(self) -> str:
        return read_text(file) if (file := self.root / "guidelines.md").is_file() else ""

    def contents(self, **options: Any) -> Annotations:
        named = {file.resolve() for file in self.config.files}
        return annotations_in(self.annotations, ReadOptions(**self.config.reading | options), named)

    def read(self, guidance: Guidance, **options: Any) -> tuple[Corpus, Guidance]:
        """All that annotators gave, and `guidance` with all the reviews and the result added.

        The corpus is empty if nothing has been dealt or moved in.
        """
        options = self.config.reading | options
        previous = guidance.previous
        if not previous and self.result.is_file() and self.result.stat().st_size:
            previous = read(self.result, labels=())
        if options.get("labels") is None and previous:
            options["labels"] = labels_under(previous.stored.signature)
        found = self.contents(**options)
        reviews = [*files_in(self.reviews), *found.logs]
        shared = {name: options.get(name) for name in ("layer", "feature", "encoding", "labels")}
        shared["may_be_empty"] = True
        corpus = Corpus()
        if found.batches:
            corrections = corrections_in(self.corrections, reviews, **shared)
            own: dict[str, Any] = options | {"unanswered": True, "corrections": corrections}
            corpus = read_batches(found.batches, ReadOptions(**own))
            corpus.notes += [f"{each}: the project has no such sentence" for each in unused(corpus)]
            corpus.paths += [self.annotations.resolve(), self.reviews.resolve()]
        decisions = [*reviews, *guidance.decisions]
        return corpus, replace(
            guidance, decisions=decisions, previous=previous, input=Input.PROJECT, reading=shared
        )

    def check_has_items(self, corpus: Corpus) -> None:
        if not corpus.sentences:
            raise InputError(
                f"{self.annotations} holds no answers. Move the annotators' files or a result into "
                "it, or deal out a text with `ssi tasks`"
            )

    def check_output(self, path: Path) -> None:
        """What SSI decides must not come back as an annotator's answers, or as a person's reviews."""
        target = path.resolve()
        if target.is_relative_to(self.annotations.resolve()):
            raise InputError(f"{path} would be read as annotators' answers; write it elsewhere")
        if target.is_relative_to(self.reviews.resolve()) and path.suffix.lower() not in TABLES:
            raise InputError(f"{path} would be read as a person's reviews; write it elsewhere")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For one command at a time. Reading needs no lock, as each file is replaced whole."""
        try:
            self.scratch.mkdir(exist_ok=True)
            (self.scratch / ".gitignore").write_text("*\n")
            self._lock.acquire()
        except OSError as error:
            raise ResourceError(f"cannot write in {self.root}: {error.strerror}") from error
        try:
            yield
        finally:
            self._lock.release()

    def remember(self, panel: Panel, configured: bool = False) -> None:
        """Note the inventory's edition, and the answers that have been read under it."""
        history = panel.inventory.history
        if history.current or configured:
            with self.locked():
                memory = Memory.read(self._history)
                memory.senses = history.joined(memory.senses)
                if configured:
                    memory.configured = sorted(self.config.settings.given)
                memory.write(self._history)

    def save(self, result: Result, previous: Corpus | None, progress: Progress) -> None:
        """Reviews of words that have left the project are kept in `reviews/`, for when they return."""
        kept = {event.id for item in result.panel.items() for event in item.history}
        stored = previous.stored.items.values() if previous else ()
        lost = sum(any(event.id not in kept for event in item.history) for item in stored)
        is_its_own = previous and previous.paths == [self.result.resolve()]
        with self.locked(), whole_file(self.result) as draft:
            write_jsonl(result, draft)
            if self.result.is_file() and not filecmp.cmp(draft, self.result, shallow=False):
                shutil.copy(self.result, self.last_result)
                if lost or not is_its_own:
                    self.reviews.mkdir(exist_ok=True)
                    aside = shutil.copy(self.result, free_name(self.reviews / self.result.name))
                    progress.note(f"The earlier result is kept as {aside}, for the reviews in it.")
                elif gone := _answers_gone(result, previous):
                    aside = shutil.copy(self.result, free_name(self.result))
                    whose = some([f"{count:,} of {name}'s" for name, count in gone.items()])
                    progress.note(
                        f"Answers that the project had are in none of its files now: {whose}. Was one "
                        f"file saved over another? The earlier result is kept as {aside}."
                    )
            self.remember(result.panel, configured=True)

    def next_batch(self) -> Path:
        """Batches are in the order of their names."""
        self.annotations.mkdir(exist_ok=True)
        names = [
            path.name
            for path in self.annotations.iterdir()
            if path.is_dir() and path.name[0] != "."
        ]
        numbers = [int(found[1]) for name in names if (found := re.fullmatch(r"batch(\d+)", name))]
        return self.annotations / f"batch{max([len(names), *numbers]) + 1}"


def _answers_gone(result: Result, previous: Corpus | None) -> Counter[str]:
    """By annotator, the answers of the previous result to items that now have none of theirs."""
    now = {item.id: item.answers for item in result.panel.items()}
    answers = previous.answers.items() if previous else ()
    return Counter(name for name, own in answers for id_ in own if name not in now.get(id_, [name]))


def _within(root: Path, file: Path, progress: Progress) -> Path:
    """The file's place in the project, where it is copied if it is elsewhere."""
    if file.resolve().is_relative_to(root.resolve()):
        return file.resolve().relative_to(root.resolve())
    copy = free_name(root / file.name) if (root / file.name).exists() else root / file.name
    shutil.copyfile(file, copy)
    progress.note(f"Copied {file} to {copy}. From now on, edit that one.")
    return Path(copy.name)
