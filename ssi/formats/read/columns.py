"""Which column of a table holds what, and whose answers."""

from itertools import filterfalse

from ssi.formats.read.builder import Builder
from ssi.formats.read.fields import holding_senses, is_about_something_else, possible_senses
from ssi.formats.read.headings import ABOUT_AN_ANSWER, column_of, missing_column, plain
from ssi.formats.read.sheets import Sheet
from ssi.formats.read.source import ReadOptions
from ssi.formats.read.workbooks import is_uncalculated
from ssi.lexicon.names import is_plain_name
from ssi.support.errors import InputError


def columns_of(sheet: Sheet, options: ReadOptions) -> dict[str, int]:
    origin, headings = sheet.header
    named = [
        None if options.names(heading) else column_of(heading, options.columns)
        for heading in headings
    ]
    columns: dict[str, int] = {}
    for column in dict.fromkeys(filter(None, named)):
        places = [k for k, name in enumerate(named) if name == column]
        for best in options.columns.get(column, column), column:
            places = [k for k in places if plain(headings[k]) == plain(best)] or places
        if len(places) > 1 and column not in ABOUT_AN_ANSWER:
            twins = " and ".join(f"'{headings[k]}'" for k in places)
            raise InputError(
                f"{origin}: {twins} could each be the column '{column}'; rename one, "
                f"or choose with --column {column}=HEADING"
            )
        columns[column] = places[0]
    sentences = cells_at(sheet, columns["sentence"]) if "sentence" in columns else []
    if "text" not in columns and any(" " in cell for cell in sentences):
        columns["text"] = columns.pop("sentence")  # the sentences themselves, not their ids
    return columns


def answer_columns(sheet: Sheet, columns: dict[str, int], builder: Builder) -> dict[str, int]:
    """By annotator; or under the sheet's name, where a column says whose each row is."""
    (origin, headings), options = sheet.header, builder.options
    if "annotator" in columns:
        if "sense" not in columns:
            raise missing_column(
                origin, "no column 'sense' beside the annotators", "sense", headings
            )
        return {sheet.name: columns["sense"]}
    unnamed = [k for k, heading in enumerate(headings) if heading and k not in columns.values()]
    values = {
        str(k): possible_senses(filterfalse(is_uncalculated, cells_at(sheet, k)), options)
        for k in unnamed
        if not (k in sheet.hidden or is_about_something_else(headings[k]))
    }
    chosen = [k for k in unnamed if options.names(headings[k])]
    found = chosen or list(map(int, holding_senses(values, options)))
    if "sense" in columns and not chosen and not (found and columns["sense"] in sheet.hidden):
        others = [headings[k] for k in found if any(map(is_plain_name, values[str(k)]))]
        if others and "sense" not in options.columns:
            raise InputError(
                f"{origin}: '{headings[columns['sense']]}' marks a table of one annotator, but "
                f"there are senses in {', '.join(others)} too. Name the columns that vote with "
                f"--annotators, or the only one with --column sense={headings[columns['sense']]}"
            )
        return {sheet.name: columns["sense"]}
    if not found and not options.unanswered:
        what = "no column 'sense', and no column of senses for each annotator"
        what += " (for labels of your own, see --lexicon none)" * (options.labels is None)
        raise missing_column(origin, what, "sense", headings)
    names = [headings[k] for k in found]
    if len(set(map(str.casefold, names))) < len(names):
        raise InputError(f"{origin}: two annotators' columns have the same name")
    if left := [headings[k] + _why_left(sheet, k) for k in unnamed if k not in found]:
        builder.corpus.notes.append(
            f"{origin}: columns that do not vote, unless --annotators says so: {', '.join(left)}"
        )
    return dict(zip(names, found, strict=True))


def _why_left(sheet: Sheet, place: int) -> str:
    """The reason that a column does not vote, where a person could not tell by looking at it."""
    if place in sheet.hidden:
        return " (hidden)"
    if place in sheet.uncalculated and any(map(is_uncalculated, cells_at(sheet, place))):
        return " (formulas with no stored result)"
    return ""


def column_about(sheet: Sheet, columns: dict[str, int], place: int, what: str) -> int | None:
    """The column with the `confidence` or `rationale` of the answers in another."""
    headings = list(map(plain, sheet.header[1]))
    if place == columns.get("sense"):
        return columns.get(what)
    own = (headings[place] + what, what + headings[place])
    return next((k for k, heading in enumerate(headings) if heading in own), None)


def cells_at(sheet: Sheet, place: int) -> list[str]:
    """A column, with a blank for each row that ends before it."""
    return [cells[place].strip() if place < len(cells) else "" for _, cells in sheet.rows]
