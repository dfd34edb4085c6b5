"""Key files: `id sense…` as Raganato has them, and Senseval's `item id sense[/weight]… !! note`."""

import re
from collections.abc import Iterable
from functools import partial
from sys import intern

import regex
from msgspec import structs

from ssi.corpus.documents import Answer
from ssi.formats.read.builder import Builder
from ssi.formats.read.format import Format
from ssi.formats.read.source import Source
from ssi.language.prose import is_mostly_words
from ssi.lexicon.names import NO_ANSWER, looks_like_a_sense
from ssi.support.errors import InputError

_WEIGHT = re.compile(r"(\d{1,20}\.?\d{0,30}|\.\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)
_LEXICAL_ITEM = re.compile(r"\D+[.-][nvarj]")
_BRAT = re.compile(r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*(\t|$)")
_SAMPLE = 200

Line = tuple[int, list[str]]


def _read(sources: list[Source], builder: Builder) -> None:
    files = list(map(_lines, sources))
    repeat = ids_repeat(
        (fields[0], fields[1])
        for lines in files
        if _is_senseval(lines, builder)
        for _, fields in lines
        if len(fields) > 1
    )
    for source, lines in zip(sources, files, strict=True):
        builder.later(source.path, partial(_read_lines, source, lines, repeat, builder))


def _is_keys(source: Source) -> bool:
    """They have no mark of their own, so the files that are plainly something else are refused."""
    lines = [line.partition("!!")[0].strip() for line in source.head.splitlines()[:_SAMPLE]]
    lines = [line for line in lines if line and not line.startswith("#")]

    def most(pattern: str) -> bool:
        return 2 * sum(bool(regex.search(pattern, line)) for line in lines) > len(lines)

    if any(_BRAT.match(line) for line in lines):
        why = (
            "brat's standoff format is not read. Import it into INCEpTION, and export it from there"
        )
    elif most(r"\p{Sentence_Terminal}\W*$|(\S+\s+){8}") and is_mostly_words("\n".join(lines)):
        why = "running text, with no answers. `ssi tasks` and `ssi disambiguate` take it as a .txt file"
    elif most(r"^[^\s,;]*[,;]"):
        why = "a table with no header that SSI knows; name its columns item, text, annotator and sense"
    else:
        return True
    raise InputError(f"{source.path}: {why}")


KEYS = Format("keys", _is_keys, _read)


def ids_repeat(instances: Iterable[tuple[str, str]]) -> bool:
    """Whether two words have an instance id in common, so that an item's id needs its word."""
    distinct = set(instances)
    return len({id_ for _, id_ in distinct}) < len(distinct)


def _lines(source: Source) -> list[Line]:
    lines = [
        (number, list(map(intern, fields)))  # annotators repeat ids and senses
        for number, line in enumerate(source.text.splitlines(), start=1)
        if (fields := line.partition("!!")[0].split()) and not fields[0].startswith("#")
    ]
    if not lines:
        raise InputError(f"{source.path}: no answers in it")
    return lines


def _read_lines(source: Source, lines: list[Line], repeat: bool, builder: Builder) -> None:
    """Where no file has a text, each new id is an item."""
    senseval, seen = _is_senseval(lines, builder), set()
    for number, fields in lines:
        origin = source.line(number)
        if senseval and len(fields) < 2:
            raise InputError(f"{origin}: expected a lexical item, an instance id and its senses")
        item, *tags = fields[senseval:]
        answer = _answer(tags, origin)
        if senseval:
            answer, whole = structs.replace(answer, group=fields[0]), f"{fields[0]}.{item}"
            own = whole if repeat or builder.knows(whole) else item
            item = builder.instances.get((fields[0], item), own)
            if item in seen:  # as in Senseval's scorer
                builder.drop(origin, "to an instance that an earlier line has answered", item)
                continue
            seen.add(item)
        if not builder.has_text:
            builder.add_bare_item(item, origin)
        builder.add_answer(source.annotator, item, answer)
    lines.clear()  # the next file's answers can have their memory


def _is_senseval(lines: list[Line], builder: Builder) -> bool:
    def has_id_second(fields: list[str]) -> bool:
        if len(fields) < 3:
            return False
        if builder.knows(fields[1]) != builder.knows(fields[0]):
            return builder.knows(fields[1])
        if _LEXICAL_ITEM.fullmatch(fields[0]) or fields[1].startswith(f"{fields[0]}."):
            return True
        if builder.options.labels is not None:  # any text may be a sense, but no id is given twice
            return firsts.count(fields[0]) > 1
        second, third = (_split(tag)[0] for tag in fields[1:3])
        is_sense = second.upper() in NO_ANSWER or looks_like_a_sense(second)
        return not is_sense or (second.isdigit() and not third.isdigit())

    sample = [fields for _, fields in lines[:_SAMPLE]]
    firsts = [fields[0] for fields in sample]
    return 2 * sum(map(has_id_second, sample)) > len(sample)


def _split(tag: str) -> tuple[str, float | None]:
    """A sense and its weight. The slash in `km/h%1:28:00::` is no weight's."""
    name, slash, weight = tag.rpartition("/")
    return (name, float(weight)) if slash and _WEIGHT.fullmatch(weight) else (tag, None)


def _answer(tags: list[str], origin: str) -> Answer:
    weighted = [_split(tag) for tag in tags]
    weighted = [(name, weight) for name, weight in weighted if name.upper() not in NO_ANSWER]
    weights = [weight for _, weight in weighted]
    if None in weights or not any(weights):  # one missing weight voids the line's weights
        return Answer(tuple(name for name, _ in weighted), origin)
    kept = {name: weight for name, weight in weighted if weight}
    return Answer(tuple(kept), origin, tuple(kept.values()))
