"""`corrections.csv`, in which a person can list a project's corrected sentences by hand."""

from pathlib import Path

from ssi.corpus.documents import Corpus
from ssi.formats.own_sheets import unguarded
from ssi.formats.read.sheets import named_rows
from ssi.support.errors import InputError
from ssi.work.corrections import Correction, add_correction

_COLUMNS = {"before": "before", "after": "after"}


def typed_corrections(file: Path) -> dict[str, Correction]:
    found: dict[str, Correction] = {}
    if file.is_file() and file.stat().st_size:
        for row, origin in named_rows(file, None, _COLUMNS, required=2, least=0):
            before, after = (" ".join(unguarded(row[each]).split()) for each in _COLUMNS)
            if not (before and after):
                raise InputError(f"{origin}: expected a sentence as it was, and as it should be")
            add_correction(found, before, Correction(after, origin))
    return found


def unused(corpus: Corpus) -> list[str]:
    """Where each correction is that no sentence has been given."""
    corrections = corpus.stored.corrections
    reached = {sentence.text for sentence in corpus.sentences} | corrections.keys()
    return [each.origin for each in corrections.values() if each.text not in reached]
