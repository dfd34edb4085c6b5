"""JSON Lines and JSON arrays: SSI's own results and logs, or the rows of a table as objects."""

from ssi.formats.read.builder import Builder
from ssi.formats.read.format import Format, one_by_one
from ssi.formats.read.objects import first_object, is_json, objects
from ssi.formats.read.results import read_records
from ssi.formats.read.sheets import Sheets, sheet_of
from ssi.formats.read.source import Source
from ssi.formats.read.tables import read_sheets
from ssi.work.journal import is_journal
from ssi.work.logs import LogFile


def _read_result(source: Source, builder: Builder) -> None:
    read_records(objects(source), builder)


def _read_log(source: Source, builder: Builder) -> None:
    builder.corpus.stored.events += LogFile(source.path).events


def _read_rows(sources: list[Source], builder: Builder) -> None:
    sheets = {s: Sheets([sheet_of(s.annotator, list(objects(s)))], []) for s in sources}
    read_sheets(sheets, builder)


RESULT = Format("SSI result", lambda s: "answers" in first_object(s), one_by_one(_read_result))
LOG = Format("SSI's log", lambda s: is_journal(s.data), one_by_one(_read_log), in_folders=True)
JSON_ROWS = Format("JSON rows", is_json, _read_rows)
