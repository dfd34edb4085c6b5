"""A table that a person has worked in is not SSI's to replace."""

from pathlib import Path

from ssi.formats.read.own_sheets import SheetError
from ssi.formats.read.reading import read
from ssi.formats.write.writing import TABLES
from ssi.support.errors import InputError
from ssi.support.wording import some


def check_unedited(path: Path) -> None:
    if path.suffix.lower() not in TABLES or not path.is_file():
        return
    try:
        corpus = read(path)
    except InputError as error:
        if not isinstance(error, SheetError):
            return  # no table of SSI's, and the user has named it to be replaced
        raise InputError(
            f"{path} has been changed since SSI wrote it; write to another file"
        ) from error
    if any(task.history for task in corpus.stored.tasks.values()):
        raise InputError(f"{path} holds an annotator's answers; write to another file")
    rows = corpus.stored.items
    if any(row.old_row for row in rows.values()):
        raise InputError(
            f"an earlier SSI wrote {path}, and it may have been edited since; write to another file"
        )
    if edited := [item for item, row in rows.items() if row.edited]:
        raise InputError(
            f"{path} has been edited since SSI wrote it ({some(edited)}). Write to another "
            f"file, and give this one as --decisions to keep the edits"
        )
