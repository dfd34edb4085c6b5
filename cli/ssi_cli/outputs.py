"""Where results go. An output is checked before the work that it is to hold."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from ssi import Result, write
from ssi.corpus.summary import summary
from ssi.engine.edited import check_unedited
from ssi.evaluation.spot_check import spot_check
from ssi.formats.write.folder import check_folder
from ssi.formats.write.replacing import replace_file
from ssi.formats.write.tables import View
from ssi.formats.write.writing import has_chains, is_folder
from ssi.project.folder import Folder
from ssi.support.errors import InputError
from ssi_cli.terminal import Notices


def check_output(path: Path, inputs: Iterable[Path | str | None], folder: bool = False) -> None:
    given = [Path(name) for name in inputs if name]
    if project := Folder.around(path.resolve().parent):
        project.check_output(path)
    if folder:
        check_folder(path, given)
    elif path.exists():
        if any(name.exists() and path.samefile(name) for name in given):
            raise InputError(f"{path} is one of the inputs; write to another file")
        if not path.is_file():
            raise InputError(f"cannot write {path}: it is not a file")
        if not path.stat().st_mode & 0o200:
            raise InputError(f"cannot write {path}: it is read-only")
        check_unedited(path)
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def prepare_output(
    output: Path | None, inputs: Iterable[Path | str | None], final: bool = False
) -> bool:
    """Check where a result is to go, and say whether it will show chains."""
    if output is None:
        if final:
            raise InputError("--final needs -o: a folder for the corpus, or a file")
        return True
    chains = has_chains(output)
    check_output(output, inputs, folder=is_folder(output))
    return chains


def deliver(
    result: Result, output: Path | None, show: Callable[[Result], None], view: View | None = None
) -> None:
    if output:
        write(result, output, view)
    else:
        show(result)
    summarise(result)


def write_page(path: Path, html: str) -> None:
    if aside := replace_file(path, lambda draft: draft.write_text(html, "utf-8", newline="")):
        Notices().note(aside.notice(path))


def summarise(result: Result) -> None:
    for line in [*summary(result), *filter(None, [spot_check(result)])]:
        Notices().note(str(line))
