"""Any files in, one corpus out. A file's format is told from its content."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from ssi.corpus.decisions import Status
from ssi.corpus.documents import Answer, Corpus
from ssi.formats import migrations
from ssi.formats.read.builder import Builder
from ssi.formats.read.conll_u import CONLLU
from ssi.formats.read.dealt import add_task_answers
from ssi.formats.read.doccano import DOCCANO, DOCCANO_CLASSES
from ssi.formats.read.format import Format
from ssi.formats.read.json_lines import JSON_ROWS, LOG, RESULT
from ssi.formats.read.keys import KEYS
from ssi.formats.read.label_studio import LABEL_STUDIO
from ssi.formats.read.lexical_sample import LEXICAL_SAMPLE
from ssi.formats.read.mturk import MTURK
from ssi.formats.read.openai_batch import OPENAI_BATCH
from ssi.formats.read.paths import Named, named_files
from ssi.formats.read.prodigy import PRODIGY
from ssi.formats.read.raganato import RAGANATO
from ssi.formats.read.semcor import SEMCOR
from ssi.formats.read.sheets import sheet_of
from ssi.formats.read.source import ReadOptions, Source
from ssi.formats.read.tables import TABLE, read_table
from ssi.formats.read.task_sheets import TASK_SHEETS
from ssi.formats.read.ufsac import UFSAC
from ssi.formats.read.uima import UIMA
from ssi.formats.read.webanno import WEBANNO
from ssi.formats.read.webanno_2 import WEBANNO_2
from ssi.lexicon.senses import NO_SENSE
from ssi.support.errors import InputError
from ssi.support.files import has_conflict
from ssi.support.wording import some
from ssi.targets.signature import SignedRun
from ssi.work.corrections import Corrections, in_force, text_edits
from ssi.work.journal import is_journal

FORMATS = [
    LOG,
    SEMCOR,
    UIMA,
    UFSAC,
    LEXICAL_SAMPLE,
    RAGANATO,
    RESULT,
    PRODIGY,
    OPENAI_BATCH,
    LABEL_STUDIO,
    DOCCANO,
    DOCCANO_CLASSES,
    JSON_ROWS,
    WEBANNO,
    WEBANNO_2,
    CONLLU,
    TASK_SHEETS,
    MTURK,
    TABLE,
    KEYS,
]
"""A file is read by the first that recognises it."""


def read(*paths: str | Path, **options: Any) -> Corpus:
    """The corpus and answers in these files, in any order and any formats.

    The options are the fields of `ReadOptions`.
    """
    if not paths:
        raise InputError("no files are given")
    chosen = ReadOptions(**options)
    return read_batches({"": list(named_files([Path(path) for path in paths], chosen))}, chosen)


def read_batches(batches: Mapping[str, Sequence[Named]], options: ReadOptions) -> Corpus:
    """The files of each batch, in order. The batch with no name is that of files that are in none."""
    by_format, notes = defaultdict(list), list[str]()
    for batch, named in batches.items():
        for path, sources in named:
            for source, format_ in _recognised(path, sources, notes):
                by_format[batch, format_].append(source)
    results = [sources[0] for (_, format_), sources in by_format.items() if format_ is RESULT]
    if options.labels is None and results and len(by_format) > 1:
        # The other files name senses as the result does.
        options = replace(options, labels=labels_under(read(results[0].path).stored.run))
    known, _ = in_force(options.corrections, options.events)
    corpus = _build(by_format, options, known)
    if corpus.stored.corrections != known:  # a correction in one file holds for all
        corpus = _build(by_format, options, corpus.stored.corrections)
    paths = [path for named in batches.values() for path, _ in named]
    if not (any(corpus.items()) or options.may_be_empty):
        raise InputError(f"{some(list(map(str, paths)))}: no items")
    corpus.paths, corpus.notes = [path.resolve() for path in paths], notes + corpus.notes
    migrations.task(corpus.stored, bool(corpus.answers))
    return corpus


def _build(
    by_format: Mapping[tuple[str, Format], list[Source]],
    options: ReadOptions,
    corrections: Corrections,
) -> Corpus:
    builder = Builder(options, corrections)
    stored = builder.corpus.stored
    stored.events += options.events
    for (batch, format_), sources in by_format.items():
        builder.batch = batch
        for source in sources:
            source.options, builder.corpus.files[str(source.path)] = options, format_.name
        format_.read(sources, builder)
    builder.batch = ""
    builder.later("the tasks", partial(add_task_answers, builder))
    corpus = builder.finish()
    text_cells = [*stored.text_cells, *options.text_cells]
    stored.events += text_edits(text_cells, stored.events, stored.warnings)
    stored.corrections, stored.rival_corrections = in_force(options.corrections, stored.events)
    return corpus


def labels_under(run: SignedRun | None) -> set[str] | None:
    """The option `labels` for files that go with a result."""
    if not (run and (run.signature.graph.lexicon or run.signature.graph.inventory)):
        return None
    return {entry.sense for entry in run.attached.senses.entries}


def _recognised(
    path: Path, sources: list[Source], notes: list[str]
) -> Iterator[tuple[Source, Format]]:
    passed_over = []
    for source in sources:
        if has_conflict(source.data) and not is_journal(source.data):  # there, both sides stand
            raise InputError(f"{source.path}: git has left a conflict in it; resolve that first")
        formats = (each for each in FORMATS if each.in_folders or not source.in_collection)
        if format_ := next((each for each in formats if each.recognises(source)), None):
            yield source, format_
        else:
            passed_over.append(source.path.name)
    if len(passed_over) == len(sources):
        raise InputError(
            f"{path}: no SemCor files in it, and no annotation tool's export. "
            "Name tables and key files one by one"
        )
    if passed_over:
        notes.append(f"{path}: not read: {some(passed_over)}")


def from_rows(rows: Iterable[Mapping[str, object]], **options: Any) -> Corpus:
    """A corpus from the rows of a long or a wide table, each a mapping from column to value.

    A pandas `DataFrame` is such a table. A named index is a column of it.
    """
    if hasattr(frame := cast(Any, rows), "to_dict") and hasattr(frame, "columns"):
        frame = frame.reset_index(drop=not any(frame.index.names)).rename(columns=str)
        if twice := list(frame.columns[frame.columns.duplicated()]):
            raise InputError(f"the table has two columns named {twice[0]}")
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    if not (numbered := [(f"row {number}", row) for number, row in enumerate(rows, start=1)]):
        raise InputError("no rows are given")
    builder = Builder(ReadOptions(**options))
    read_table(sheet_of("annotator", numbered), builder)
    builder.end_file("the rows")
    return builder.finish()


def read_labels(path: str | Path, **options: Any) -> dict[str, Answer]:
    """One answer an item: a gold standard, one annotator's answers, or what was decided."""
    return labels_of(read(path, **options), path)


def labels_of(found: Corpus, path: str | Path) -> dict[str, Answer]:
    if found.stored.is_result:
        labels = {
            item: Answer(
                own.senses or (NO_SENSE.key,) * (own.record.status is Status.REVIEWED),
                own.origin,
                edition=own.record.in_edition,
            )
            for item, own in found.stored.items.items()
        }
    elif found.curated:
        labels = found.curated
    elif len(found.answers) > 1:
        raise InputError(f"{path}: expected one set of answers, not {some(sorted(found.answers))}")
    else:
        labels = next(iter(found.answers.values()), {})
    return {item: answer for item, answer in labels.items() if answer.names}
