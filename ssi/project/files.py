"""What each file in a project's folders is taken for."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ssi.engine.beside import is_any_log
from ssi.formats.read.paths import Named, named_files, stem
from ssi.formats.read.plain_text import plain_text
from ssi.formats.read.source import ReadOptions
from ssi.formats.write.tasks import CONFIGURATION_FILE
from ssi.support.wording import natural

_OF_OTHER_PROGRAMS = ("thumbs.db", "desktop.ini", "__macosx", CONFIGURATION_FILE)
_FOR_PEOPLE = (".md", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".png", ".jpg", ".jpeg")
_LEFT_BY_PROGRAMS = ("-journal", "-wal", "-shm", "~", ".tmp", ".bak")
_OF_SEMCOR = (".xml", ".sgml", "")


@dataclass
class Annotations:
    """The contents of `annotations/`."""

    batches: dict[str, list[Named]] = field(default_factory=dict)
    logs: list[Path] = field(default_factory=list)
    """Those that were moved in with the files that they lay beside."""
    texts: list[Path] = field(default_factory=list)
    """Plain text, which is there to be dealt."""


def annotations_in(folder: Path, options: ReadOptions, others: Collection[Path]) -> Annotations:
    """Each subfolder is a batch. `others` are files that the project reads as something else."""
    found, entries = Annotations(), _listed(folder)
    groups = {"": [path for path in entries if path.is_file()]}
    groups |= {path.name: list(_parts(path, is_batch=True)) for path in entries if path.is_dir()}
    for batch, paths in groups.items():
        answers = []
        for path in (path for path in paths if path.resolve() not in others):
            if is_any_log(path):
                found.logs.append(path)
            elif plain_text(path, options.encoding):
                found.texts.append(path)
            else:
                answers.append(path)
        if named := list(_named(answers, options)):
            found.batches[batch] = named
    return found


def files_in(folder: Path) -> list[Path]:
    """At any depth. An annotation tool's unpacked export counts as one."""
    return list(_parts(folder, is_batch=True))


def _named(paths: list[Path], options: ReadOptions) -> Iterator[Named]:
    """A file's annotator is its name; or where folders hold files of one name, its folder's."""
    folders = Counter(name for name, _ in {(stem(path.name), path.parent) for path in paths})
    for given in paths:
        for path, sources in named_files([given], options):
            for source in sources if folders[stem(path.name)] > 1 else ():
                source.annotator = path.parent.name
            yield path, sources


def _parts(folder: Path, is_batch: bool = False) -> Iterator[Path]:
    entries = _listed(folder)
    files = [path for path in entries if path.is_file()]
    is_export = any(path.match("exportedproject*.json") for path in files)
    is_semcor = not is_batch and files[1:] and all(p.suffix.lower() in _OF_SEMCOR for p in files)
    if is_export or is_semcor:
        yield folder
        return
    for path in entries:
        yield from _parts(path) if path.is_dir() and not path.is_symlink() else [path]


def _listed(folder: Path) -> list[Path]:
    """Git keeps no empty folder, so a missing one is empty."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(filter(_is_data, paths), key=lambda path: natural(path.name))


def _is_data(path: Path) -> bool:
    name = path.name.lower()
    if name.startswith((".", "~$", "readme")) or name in _OF_OTHER_PROGRAMS:
        return False
    return path.is_dir() or (
        not name.endswith((*_FOR_PEOPLE, *_LEFT_BY_PROGRAMS)) and path.stat().st_size > 0
    )
