"""A project's folder: its files, read as the options of a run would name them."""

import filecmp
import hashlib
import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.result import Result
from ssi.engine.guidance import Guidance
from ssi.formats.read.reading import labels_under, read, read_batches
from ssi.formats.read.sense_tables import read_clusters, read_inventory
from ssi.formats.read.source import ReadOptions, folder_of
from ssi.formats.write.jsonl import write_jsonl
from ssi.formats.write.replacing import free_name, replace_file
from ssi.formats.write.writing import TABLES
from ssi.lexicon.clusters import SUPERSENSE
from ssi.lexicon.entries import edition_of
from ssi.methods.settings import Settings
from ssi.project.config import new_config, read_config
from ssi.project.copies import ProjectCopy, ProjectLog
from ssi.project.corrections import typed_corrections, unused
from ssi.project.files import Annotations, annotations_in, files_in
from ssi.project.history import ProjectHistory
from ssi.project.people import People
from ssi.support.decoding import read_text
from ssi.support.errors import InputError, writing
from ssi.support.files import has_conflict, read_bytes, write_text
from ssi.support.home import LOGS, PROJECT_FILE, project_folder
from ssi.support.progress import Progress
from ssi.support.wording import some
from ssi.work.events import LEAD, Event
from ssi.work.logs import Log, LogFile, is_log
from ssi.work.tasks import is_note


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.annotations, self.reviews = root / "annotations", root / "reviews"
        self.result, self.corrections = root / "result.jsonl", root / "corrections.csv"
        self.copy = ProjectCopy(root)
        self.people = self.copy.scratch / "people.json"
        self.last_result = self.copy.scratch / "last.jsonl"
        self._lock = FileLock(self.copy.scratch / "lock")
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
            for part in "annotations", "reviews", ".ssi":
                (root / part).mkdir(parents=True, exist_ok=True)
            for name, file in tables.items():
                settings[name] = _within(root, file, progress).as_posix()
        except OSError as error:
            raise InputError(f"cannot make a project in {root}: {error.strerror}") from error
        write_text(root / PROJECT_FILE, new_config(settings))
        with (folder := cls(root)).locked():  # which names this copy as the first
            return folder

    @cached_property
    def log(self) -> Log:
        (log := ProjectLog(self.copy)).others.append(self.history.journal)
        return log

    @cached_property
    def history(self) -> ProjectHistory:
        return ProjectHistory(self.copy)

    @property
    def settings(self) -> Settings:
        """Those of `ssi.toml`. The rest are the last run's, as with `--previous`."""
        settings = self.config.settings
        deleted = set(self.history.configured) - settings.given - {"lexicon", "inventory"}
        senses = self.history.senses
        return replace(settings, sense_history=senses, defaults_given=settings.given | deleted)

    @property
    def guidelines(self) -> str:
        return read_text(file) if (file := self.root / "guidelines.md").is_file() else ""

    def contents(self, **options: Any) -> Annotations:
        named = {file.resolve() for file in self.config.files}
        return annotations_in(self.annotations, ReadOptions(**self.config.reading | options), named)

    def read(self, guidance: Guidance, **options: Any) -> tuple[Corpus, Guidance]:
        """All that annotators gave, and `guidance` with all the reviews and the last run added.

        The corpus is empty if nothing has been dealt or moved in.
        """
        if not self.log.lost():
            People.of(self.people).log_their_roles(self.log)
            self._take_in_result()
        options = self.config.reading | options
        previous = guidance.previous or self.history.as_previous()
        if options.get("labels") is None and previous:
            options["labels"] = labels_under(previous.stored.run)
        found = self.contents(**options)
        shared = {name: options.get(name) for name in ("layer", "feature", "encoding", "labels")}
        shared["may_be_empty"] = True
        reviews = [*files_in(self.reviews), *found.logs, *guidance.decisions]
        logged = [event for path in reviews if is_log(path) for event in LogFile(path).events]
        sheets = {p: _sheet(p, shared) for p in reviews if p.suffix.lower() in TABLES}
        corpus = Corpus()
        if found.batches:
            work: dict[str, Any] = {
                "corrections": typed_corrections(self.corrections),
                "events": [*self.log.events, *logged],
                "text_cells": [cell for each in sheets.values() for cell in each.stored.text_cells],
            }
            corpus = read_batches(found.batches, ReadOptions(**options | work, unanswered=True))
            corpus.notes += [f"{each}: the project has no such sentence" for each in unused(corpus)]
            corpus.paths += [self.annotations.resolve(), self.reviews.resolve()]
        more: dict[str, Any] = {"project": self, "reading": shared, "already_read": sheets}
        return corpus, replace(guidance, decisions=reviews, previous=previous, **more)

    def _take_in_result(self) -> None:
        """`result.jsonl` is derived, so it is read only if it is from elsewhere or an earlier SSI."""
        data = read_bytes(self.result) if self.result.is_file() else b""
        own = re.search(rb'"moved": "\w*", "id": "(\w+)"', data[: data.find(b"\n")])
        if not data or (own and self.history.has_run(own[1].decode())):
            return
        id_ = hashlib.sha256(data.replace(b"\r", b"")).hexdigest()[:12]
        if self.history.has_run(id_) or (has_conflict(data) and self.history.journal.records):
            return
        stored = read(self.result, labels=()).stored
        batches = set(map(folder_of, self.annotations.glob("*/*")))  # their notes are read again
        events = (
            e for item in stored.items.values() for e in item.history if e.folder not in batches
        )
        self.log.keep(map(self.log.rules.with_role, events))
        with self.locked():
            self.history.take_in(stored, id_)

    def check_has_items(self, sentences: Collection[object]) -> None:
        if not sentences:
            raise InputError(
                f"{self.annotations} holds no answers. Move the annotators' files or a result into "
                "it, or deal out a text with `ssi tasks`"
            )

    def check_output(self, path: Path) -> None:
        """What SSI decides must not come back as an annotator's answers, or as a person's reviews."""
        if (target := path.resolve()).parent == self.reviews.resolve():
            self.reviews.mkdir(exist_ok=True)  # git keeps no empty folder
        if target.is_relative_to(self.annotations.resolve()):
            raise InputError(f"{path} would be read as annotators' answers; write it elsewhere")
        if target.is_relative_to(self.reviews.resolve()) and path.suffix.lower() not in TABLES:
            raise InputError(f"{path} would be read as a person's reviews; write it elsewhere")

        if any(target.is_relative_to((self.root / each).resolve()) for each in (LOGS, "history")):
            raise InputError(
                f"{path} would be read as a part of the project's logs; write it elsewhere"
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For one command at a time. Reading needs no lock, as each file is replaced whole."""
        assert self.copy.identity
        with writing(self.copy.scratch):
            lock = self._lock.acquire()
        with lock:
            yield

    @contextmanager
    def changing_people(self) -> Iterator[People]:
        with self.locked():
            (people := People.of(self.people)).log_their_roles(self.log)
            before = [name for name, role in people.invited.values() if role == LEAD]
            yield people
            write_text(self.people, json.dumps(msgspec.to_builtins(people), indent=1))
            people.log_their_roles(self.log, revoked=before)

    def keep(self, events: Iterable[Event], panel: Panel) -> None:
        if self.log.lost():  # as on an older commit, where a new line would be in git's way
            return
        senses = panel.inventory.history
        own = edition_of(self.config.settings.inventory), self.history.senses.current
        if senses.current and senses.current in own:  # and not one that an option only tries out
            with self.locked():
                self.history.remember(senses)
        self.log.keep(map(self.log.rules.with_role, events))

    def save(self, result: Result, progress: Progress, trying: Collection[str] = ()) -> None:
        def write(draft: Path) -> None:
            write_jsonl(result, draft)
            if self.result.is_file() and not filecmp.cmp(draft, self.result, shallow=False):
                shutil.copy(self.result, self.last_result)

        with self.locked():
            self.history.journal.refresh()
            last = self.history.last_signature
            if tried := sorted(result.made_by.differences(last) & {*trying} if last else ()):
                names = ", ".join(f"--{name.replace('_', '-')}" for name in tried)
                progress.note(
                    f"{self.result} stays as it was: only this copy is made under {names}."
                )
                return
            gone = _answers_gone(result.panel, self.history.held())
            result.run = self.history.save(result, sorted(self.config.settings.given))
            events = {event.id for event in self.log.events if is_note(event) or not event.task}
            if aside := replace_file(self.result, write, events, gone):
                progress.note(aside.notice(self.result))

    def next_batch(self) -> Path:
        """Batches are in the order of their names. A clone's have its name too, so that they merge."""
        self.annotations.mkdir(exist_ok=True)
        names = [path.name for path in self.annotations.glob("[!.]*") if path.is_dir()]
        numbers = [int(found[1]) for name in names if (found := re.match(r"batch(\d+)", name))]
        name, copy = f"batch{max([len(names), *numbers]) + 1}", self.copy.identity
        return self.annotations / (name if copy.is_first else f"{name}-{copy.name}")


def _sheet(path: Path, options: Mapping[str, Any]) -> Corpus:
    if (sheet := read(path, **options)).stored.tasks:
        raise InputError(
            f"{path} is an annotator's tasks, and here would count as a review; move it to its "
            "batch in annotations/"
        )
    return sheet


def _answers_gone(panel: Panel, held: Mapping[str, Record]) -> str:
    """What to say if answers have left the files that are not tasks, whose own answers are logged."""
    dealt = {(task.item, task.annotator) for task in panel.stored.tasks.values()}
    gone = Counter(
        name
        for item in panel.items()
        for name in (held[item.id].answers if item.id in held else ())
        if name not in item.answers and (item.id, name) not in dealt
    )
    whose = some([f"{count:,} of {name}'s" for name, count in gone.items()])
    return whose and f"it has answers that are in no file now ({whose}). Was one saved over another"


def _within(root: Path, file: Path, progress: Progress) -> Path:
    """The file's place in the project, where it is copied if it is elsewhere."""
    if file.resolve().is_relative_to(root.resolve()):
        return file.resolve().relative_to(root.resolve())
    copy = free_name(root / file.name) if (root / file.name).exists() else root / file.name
    shutil.copyfile(file, copy)
    progress.note(f"Copied {file} to {copy}. From now on, edit that one.")
    return Path(copy.name)
