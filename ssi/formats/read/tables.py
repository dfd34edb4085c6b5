"""Tables. Long: a row a judgement. Wide: a column an annotator. Or a table an annotator."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import groupby
from operator import itemgetter

from ssi.corpus.documents import Answer, Remark
from ssi.formats.read.builder import Builder
from ssi.formats.read.columns import answer_columns, cells_at, column_about, columns_of
from ssi.formats.read.fields import senses_in
from ssi.formats.read.format import Format
from ssi.formats.read.headings import ABOUT_AN_ANSWER, missing_column, plain
from ssi.formats.read.offsets import word_span
from ssi.formats.read.own_sheets import is_own, read_own_sheet
from ssi.formats.read.sheets import Sheet, Sheets, annotation_sheets
from ssi.formats.read.source import Source
from ssi.formats.read.workbooks import check_calculated
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.sentences import Sentence, Token
from ssi.language.words import UNSPACED, tokenise
from ssi.lexicon.names import NO_ANSWER, Key, is_name, is_plain_name, lemma_of, parse_name
from ssi.support.errors import InputError
from ssi.support.wording import digest, natural

Cells = Mapping[str, str]

_TOTAL = re.compile(
    r"(\W|\w+ )*((sub)?totals?|sum|count|mean|average|agree\w*|answer(s|ed)|n|Σ)\b[^.]*",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d\s.,%/]*|=.*")


def read_sheets(files: Mapping[Source, Sheets], builder: Builder) -> None:
    headings = [h for sheets in files.values() for sheet in sheets.found for h in sheet.header[1]]
    for column, heading in builder.options.columns.items():
        if plain(heading) not in map(plain, headings) and len(files) == len(builder.corpus.files):
            origin, listed = str(next(iter(files)).path), list(dict.fromkeys(headings))
            raise missing_column(origin, f"no column '{heading}'", column, listed)
    for source, sheets in files.items():
        builder.corpus.notes += sheets.notes
        for sheet in sheets.found:
            if is_own(sheet):
                read_own_sheet(sheet, source, builder)
            elif "text" in columns_of(sheet, builder.options):
                read_table(sheet, builder)
            else:
                builder.later(source.path, partial(read_table, sheet, builder))
            builder.end_file(source.path)


TABLE = Format(
    "table",
    lambda source: bool(source.parsed(annotation_sheets).found),
    lambda sources, builder: read_sheets(
        {s: s.parsed(annotation_sheets) for s in sources}, builder
    ),
)


def read_table(sheet: Sheet, builder: Builder) -> None:
    """A table without text only answers the items that other files have, if they have any."""
    origin, headings = sheet.header
    columns = columns_of(sheet, builder.options)
    if not columns.keys() & {"item", "text"}:
        what = "needs a column 'item' or 'text' to tell the items apart"
        raise missing_column(origin, what, "text", headings)
    sheet = _without_totals(sheet, columns, builder)
    annotators = answer_columns(sheet, columns, builder)
    if "text" not in columns and not builder.has_text:
        builder.corpus.notes.append(
            f"{origin}: no column 'text', so the words have no context; see --column"
        )
    beside = {
        place: [column_about(sheet, columns, place, what) for what in ABOUT_AN_ANSWER]
        for place in annotators.values()
    }
    needed = {*columns.values(), *beside, *(why for _, why in beside.values())}
    for place in sorted(k for k in sheet.uncalculated if k in needed):
        check_calculated([headings[place], *cells_at(sheet, place)], origin.rpartition(", row")[0])
    sureness = {k: _confidences(sheet, k, builder) for k, _ in beside.values() if k is not None}
    names_in = cache(partial(senses_in, options=builder.options))
    word_of = itemgetter(*columns.keys() - {"annotator", "sense", *ABOUT_AN_ANSWER})
    added: dict[object, str] = {}  # a long table gives each word again for each annotator
    for record, cells, origin in _in_order(list(_records(sheet, columns))):
        try:
            given = {k: names_in(cells[k]) for k in annotators.values()}
        except InputError as error:
            raise InputError(f"{origin}: {error}") from error
        about = [record.get(column, "").strip() for column in ("text", "lemma", "word")]
        if "text" in columns and not any([*about, *given.values()]):
            continue  # a remark under the table
        if "annotator" in columns and not record["annotator"]:
            raise InputError(f"{origin}: the annotator is missing")
        item = record.get("item", "")
        if "item" in columns and not item:
            raise InputError(f"{origin}: the item id is missing")
        if (word := (word_of(record), *given.values())) in added:
            item = added[word]
        elif "text" in columns or not builder.has_text:
            names, remarks = [n for own in given.values() for n in own], len(builder.corpus.remarks)
            item = add_item(record, names, origin, builder, headings)
            if remarks == len(builder.corpus.remarks):  # or else each row gets its own
                added[word] = item
        for name, place in annotators.items():
            sure, why = beside[place]
            answer = Answer(
                given[place],
                origin,
                lemma=record.get("lemma", ""),
                tag=record.get("pos", ""),
                confidence=None if sure is None else sureness[sure].get(cells[sure].strip()),
                rationale="" if why is None else cells[why].strip(),
            )
            builder.add_answer(record.get("annotator", name), item, answer)


def _without_totals(sheet: Sheet, columns: dict[str, int], builder: Builder) -> Sheet:
    """A row of totals has figures, and at most a label such as `Total` where a word should be."""
    about = [columns[c] for c in ("item", "text", "lemma", "word", "annotator") if c in columns]
    rows = []
    for origin, cells in sheet.rows:
        filled = [cells[k].strip() for k in about if k < len(cells) and cells[k].strip()]
        if len(filled) < 2 and _is_total(filled, cells) and not builder.knows("".join(filled)):
            builder.corpus.notes.append(f"{origin}: taken for a row of totals, and not read")
        else:
            rows.append((origin, cells))
    return sheet._replace(rows=rows)


def _is_total(label: list[str], cells: list[str]) -> bool:
    words = [cell.strip() for cell in cells if not _FIGURE.fullmatch(cell)]
    if any(map(is_plain_name, words)):
        return False
    return all(len(text) < 40 and _TOTAL.fullmatch(text) for text in label or words[:1])


def _in_order(records: list[tuple[Cells, list[str], str]]) -> list[tuple[Cells, list[str], str]]:
    """Ids give the order within a document, so that a sorted sheet keeps its neighbours."""
    first = records[0][0] if records else {}
    if "document" not in first or not (by := [c for c in ("sentence", "item") if c in first]):
        return records
    documents = {
        name: k for k, name in enumerate(dict.fromkeys(r["document"] for r, *_ in records))
    }
    ranks = {c: _ranks({record[c] for record, *_ in records}) for c in by}
    return sorted(
        records, key=lambda r: (documents[r[0]["document"]], *[ranks[c][r[0][c]] for c in by])
    )


def _ranks(ids: set[str]) -> dict[str, int]:
    alike = groupby(sorted((natural(id_), id_) for id_ in ids), key=itemgetter(0))
    return {id_: rank for rank, (_, own) in enumerate(alike) for _, id_ in own}


def _confidences(sheet: Sheet, place: int, builder: Builder) -> dict[str, float]:
    """What each cell of a column means, from 0 to 1. Its figures may be percentages."""
    cells = {cell for cell in cells_at(sheet, place) if cell.upper() not in NO_ANSWER}
    found = {c: re.fullmatch(r"(\d*[.,]?\d+(?:e-\d+)?) ?%?", c, re.IGNORECASE) for c in cells}
    figures = {cell: float(match[1].replace(",", ".")) for cell, match in found.items() if match}
    most = max(figures.values(), default=0)
    scale = 100 if most > 10 or any("%" in cell for cell in figures) else 1
    if most > scale or len(figures) < len(cells):
        builder.corpus.notes.append(
            f"{sheet.header[0]}: '{sheet.header[1][place]}' is not read, as it has more than "
            "figures from 0 to 1 or percentages"
        )
        return {}
    return {cell: figure / scale for cell, figure in figures.items()}


def add_item(
    record: Cells,
    names: list[str],
    origin: str,
    builder: Builder,
    headings: list[str] | None = None,
) -> str:
    """Add the word that a row is about, and give its id."""
    text, lemma, tag = (record.get(column, "") for column in ("text", "lemma", "pos"))
    if tag and not pos_of_tag(tag) and any(names):
        why = "with a part of speech that has no senses, taken from the sense instead"
        builder.corpus.remarks.append(Remark(origin, why, tag))
    if not text.strip():
        # The word stands in for the text, unless it may share its sentence with others.
        text = "" if lemma and record.get("sentence") else record.get("word", "")
        start, end, sought = 0, len(text), ""
    elif record.get("start") or record.get("end"):
        start, end, sought = *_span(record, origin), ""
    else:
        keys = (name for name in map(parse_name, filter(is_name, names)) if isinstance(name, Key))
        start, end = 0, 0
        sought = record.get("word") or lemma or next((lemma_of(key.key) for key in keys), "")
        if not sought and not builder.knows(record.get("item", "")):
            what = "which word? No column lemma, word or start says"
            raise missing_column(origin, what, "lemma", headings or list(record))
    document, sentence = record.get("document", ""), record.get("sentence", "")
    # A word with no id is given one that is the same in every file, and in every run.
    identity = document, sentence or text, sought.lower() or start
    item = record.get("item") or f"w{digest(identity, 10)}"
    token = Token(start, end, lemma, tag, item, sought)
    builder.add_sentence(Sentence(sentence, document, text, [token]), origin)
    return item


def _records(sheet: Sheet, columns: dict[str, int]) -> Iterator[tuple[Cells, list[str], str]]:
    headings = sheet.header[1]
    width = max(k for k, heading in enumerate(headings) if heading) + 1
    for origin, cells in sheet.rows:
        if "".join(cells[len(headings) :]).strip():
            raise InputError(
                f"{origin}: more cells than the header has; a text with the separator in it "
                "needs quotation marks"
            )
        cells = cells + [""] * (width - len(cells))
        # Offsets count the text's own spaces.
        record = {c: cells[k] if c == "text" else cells[k].strip() for c, k in columns.items()}
        yield record, cells, origin


def _span(record: Cells, origin: str) -> tuple[int, int]:
    text, word = record["text"], record.get("word", "")
    written = [record.get("start", ""), record.get("end", "")]
    numbers = [re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", number) for number in written]
    if not numbers[0] or (written[1] and not numbers[1]):
        raise InputError(
            f"{origin}: start and end must be whole numbers, not {' and '.join(written)!r}"
        )
    start = int(numbers[0][1])
    end = int(numbers[1][1]) if numbers[1] else _end(text, start, word, record.get("lemma", ""))
    return word_span(text, start, end, word, record.get("lemma", ""), origin)


def _end(text: str, start: int, word: str, lemma: str) -> int:
    """Of a word that has only its start."""
    if word or (lemma and UNSPACED.match(lemma) and text.startswith(lemma, start)):
        return start + len(word or lemma)
    return next((end for _, end in tokenise(text, start, start + 200)), start)
