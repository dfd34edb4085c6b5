"""Tables. Long: a row a judgement. Wide: a column an annotator. Or a table an annotator."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count, groupby, repeat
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
    sheet = _in_order(_without_totals(sheet, columns, builder), columns)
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
    _check_width(sheet)
    answers = [_answers(sheet, columns, k, sure, why, builder) for k, (sure, why) in beside.items()]
    people = cells_at(sheet, columns["annotator"]) if "annotator" in columns else repeat(None)
    about = [column for column in columns if column not in ("annotator", "sense", *ABOUT_AN_ANSWER)]
    words = zip(*(_cells_of(sheet, column, columns[column]) for column in about), strict=True)
    added: dict[tuple[str, ...], str] = {}  # a long table gives each word again for each annotator
    by_row = zip(*answers, strict=True) if answers else repeat(())
    for (origin, _), word, who, given in zip(sheet.rows, words, people, by_row, strict=False):
        if not (item := added.get(word)):
            record = dict(zip(about, word, strict=True))
            names, remarks = [n for each in given for n in each.names], len(builder.corpus.remarks)
            if not (item := _item_in(record, names, origin, headings, builder)):
                continue
            # Otherwise the next such row may name another word by its keys, or need its own remark.
            is_plain = not record.get("text") or any(map(record.get, ("lemma", "word", "start")))
            if is_plain and names and remarks == len(builder.corpus.remarks):
                added[word] = item
        if who == "":
            raise InputError(f"{origin}: the annotator is missing")
        for place, name in enumerate(annotators):
            builder.add_answer(who or name, item, given[place])


def _item_in(
    record: Cells, names: list[str], origin: str, headings: list[str], builder: Builder
) -> str:
    """The id of the item that a row answers. A remark under the table has none."""
    word = (record.get(column, "").strip() for column in ("text", "lemma", "word"))
    if "text" in record and not (names or any(word)):
        return ""
    if record.get("item") == "":
        raise InputError(f"{origin}: the item id is missing")
    if "text" in record or not builder.has_text:
        return add_item(record, names, origin, builder, headings)
    return record["item"]


def _cells_of(sheet: Sheet, column: str, place: int) -> list[str]:
    if column != "text":
        return cells_at(sheet, place)
    # Offsets count the text's own spaces.
    return [cells[place] if place < len(cells) else "" for _, cells in sheet.rows]


def _answers(
    sheet: Sheet,
    columns: dict[str, int],
    place: int,
    confidence: int | None,
    rationale: int | None,
    builder: Builder,
) -> Iterator[Answer]:
    """Each row's answer in one column. `confidence` and `rationale` are the places of its own."""

    def column(place: int | None) -> Iterable[str]:
        return repeat("") if place is None else cells_at(sheet, place)

    cells, origins = cells_at(sheet, place), [origin for origin, _ in sheet.rows]
    names = {}
    for cell in dict.fromkeys(cells):
        try:
            names[cell] = senses_in(cell, builder.options)
        except InputError as error:
            raise InputError(f"{origins[cells.index(cell)]}: {error}") from error
    sureness = {} if confidence is None else _confidences(sheet, confidence, builder)
    word = column(columns.get("lemma")), column(columns.get("pos"))
    stated = map(sureness.get, column(confidence)), column(rationale)
    return map(Answer, map(names.__getitem__, cells), origins, repeat(()), *word, *stated)


def _check_width(sheet: Sheet) -> None:
    width = len(sheet.header[1])
    for origin, cells in sheet.rows:
        if len(cells) > width and "".join(cells[width:]).strip():
            raise InputError(
                f"{origin}: more cells than the header has; a text with the separator in it "
                "needs quotation marks"
            )


def _without_totals(sheet: Sheet, columns: dict[str, int], builder: Builder) -> Sheet:
    """A row of totals has figures, and at most a label such as `Total` where a word should be."""
    places = [columns[c] for c in ("item", "text", "lemma", "word", "annotator") if c in columns]
    if places[1:] and all(all(cells_at(sheet, place)) for place in places[:2]):
        return sheet
    about = zip(*(cells_at(sheet, place) for place in places), strict=True)
    rows = []
    for row, cells in zip(sheet.rows, about, strict=True):
        is_bare = cells.count("") >= len(places) - 1
        if is_bare and _is_total(label := "".join(cells), row[1]) and not builder.knows(label):
            builder.corpus.notes.append(f"{row[0]}: taken for a row of totals, and not read")
        else:
            rows.append(row)
    return sheet._replace(rows=rows)


def _is_total(label: str, cells: list[str]) -> bool:
    words = [cell.strip() for cell in cells if not _FIGURE.fullmatch(cell)]
    if any(map(is_plain_name, words)):
        return False
    label = label or "".join(words[:1])
    return not label or bool(len(label) < 40 and _TOTAL.fullmatch(label))


def _in_order(sheet: Sheet, columns: dict[str, int]) -> Sheet:
    """Ids give the order within a document, so that a sorted sheet keeps its neighbours."""
    if "document" not in columns or not (by := [c for c in ("sentence", "item") if c in columns]):
        return sheet
    documents, *ids = (cells_at(sheet, columns[column]) for column in ("document", *by))
    first = {name: k for k, name in enumerate(dict.fromkeys(documents))}
    ranks = (map(_ranks(set(own)).get, own) for own in ids)
    ranked = zip(map(first.get, documents), *ranks, count(), sheet.rows, strict=False)
    return sheet._replace(rows=[row for *_, row in sorted(ranked)])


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
