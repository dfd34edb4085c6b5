import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from ssi.engine.engine import Engine
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.words import as_lemma
from ssi.support.decoding import decode, read_text
from ssi.support.errors import InputError, LimitError
from ssi.support.wording import counted
from ssi_cli import options
from ssi_cli.session import open_graph
from ssi_cli.terminal import Notices, plain, show_table
from ssi_cypher.adhoc import ROWS_AT_A_TIME, run_query
from ssi_cypher.cookbook import example_parameters, recipe, recipes
from ssi_cypher.graph import Neo4jGraph
from ssi_loader import own_server

_DEEPEST = 100
_SPELLINGS: dict[str, Callable[[str], str]] = {"lemma": as_lemma, "pos": pos_of_tag}
"""How the graph spells what the cookbook's parameters name."""


@click.command()
@click.argument("cypher", required=False)
@click.option("--file", type=options.PATH, help="Read the query from a file.")
@click.option("--param", multiple=True, metavar="NAME=VALUE", help="A parameter. May be repeated.")
@options.as_json
@click.option("--write", is_flag=True, help="Let the query change the graph.")
def query(
    cypher: str | None, file: Path | None, param: tuple[str, ...], as_json: bool, write: bool
) -> None:
    """Run a Cypher query, or one of the cookbook's by name. With neither, list the cookbook.

    `-` reads it from standard input. It may only read, unless --write is given.

    \b
    Examples:
      ssi query "MATCH (s:SsiSense {lemma: 'basil'})-->(n) RETURN s.key, n.gloss"
      ssi query chains-navigli2008 --param 'a=basil#n#1' --param 'b=leaf#n#1'
    """
    if cypher is None and not file:
        rows = ([n, ", ".join(example_parameters(t)), _purpose(t)] for n, t in recipes().items())
        show_table(["Name", "Parameters", "Asks"], rows)
        return
    text = _text(cypher, file)
    given = dict(map(_name_and_value, param))
    examples = example_parameters(text)
    if missing := [name for name in examples if name not in given and f"${name}" in text]:
        needed = " ".join(f"--param {name}=…" for name in missing)
        raise InputError(f"the query needs {needed}; for example, {json.dumps(examples)}")
    if unused := [name for name in given if not re.search(rf"\$`?{re.escape(name)}\b", text)]:
        raise InputError(f"the query has no parameter ${unused[0]}")
    if text in recipes().values():
        given |= {name: spelt(given[name]) for name, spelt in _SPELLINGS.items() if name in given}
    with open_graph(loaded=not own_server()) as graph:
        values = {name: _typed(given[name], examples.get(name), graph) for name in given}
        with run_query(graph.database, text, values, write) as (columns, found):
            count = (_show_json if as_json else _show_rows)(columns, found)
    if not as_json:
        Notices().note(f"{counted(count, 'row')}.")


def _text(cypher: str | None, file: Path | None) -> str:
    if file and cypher is not None:
        raise click.UsageError("Give either a query or --file.")
    text = read_text(file) if file else decode(sys.stdin.buffer.read()) if cypher == "-" else cypher
    if not (text and text.strip()):
        raise InputError("the query is empty")
    if re.fullmatch(r"[\w./\\-]+", text.strip()):  # one word is no Cypher
        if not (found := recipe(text)):
            raise InputError(
                f"the cookbook has no '{text}'; `ssi query` lists it, and --file reads a file"
            )
        return found
    return text


def _purpose(text: str) -> str:
    return text.removeprefix("// ").partition("?")[0] + "?"


def _name_and_value(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not (name.strip() and equals):
        raise InputError(f"--param takes NAME=VALUE, not '{pair}'")
    return name.strip().removeprefix("$"), value


def _typed(value: str, example: object, graph: Neo4jGraph) -> object:
    """Of the same type as the query's own example. With no example, JSON if it can be."""
    if isinstance(example, str):
        is_sense = "%" in example and "/" not in value  # another lexicon's keys are as stored
        return Engine(graph).as_shown().inventory().known_sense(value).key if is_sense else value
    parsed = _as_json(value)
    if isinstance(example, list) and example and isinstance(example[0], str):
        listed = parsed if isinstance(parsed, list) else re.findall(r"[^\s,]+", value.strip("[]"))
        return [_typed(str(each).strip("'"), example[0], graph) for each in listed]
    return parsed


def _as_json(value: str) -> object:
    """Text that is no JSON stays as it is."""
    try:
        parsed = json.loads(value, parse_constant=str, parse_int=_number, parse_float=_number)
        if _depth(parsed) <= _DEEPEST:
            return parsed
    except ValueError:
        return value
    except RecursionError:
        pass
    raise LimitError(f"--param: a value may be nested {_DEEPEST} levels deep at most")


def _depth(value: object) -> int:
    inner = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, inner), default=0) if isinstance(inner, list) else 0


def _number(digits: str) -> float:
    is_whole = digits.lstrip("-").isdigit()
    number = int(digits) if is_whole and len(digits) <= 20 else float(digits)
    if math.isinf(number) or (is_whole and not -(2**63) <= number < 2**63):
        raise LimitError(
            f"--param: {digits[:30]} is too large for Neo4j; to pass it as text, put it in quotes"
        )
    return number


def _show_json(columns: list[str], rows: Iterator[list[Any]]) -> int:
    """An array with a row a line, in ASCII, which any terminal can hold."""
    count = 0
    for count, row in enumerate(rows, start=1):
        fields = json.dumps(dict(zip(columns, row, strict=True)), default=str)
        sys.stdout.write(f"{'[' if count == 1 else ','}\n{fields}")
    click.echo("\n]" if count else "[]")
    return count


def _show_rows(columns: list[str], rows: Iterator[list[Any]]) -> int:
    """A table; or lines with tabs as they come, if there are too many to lay out."""
    first = list(islice(rows, ROWS_AT_A_TIME))
    count = len(first)
    if count == ROWS_AT_A_TIME:
        for count, row in enumerate(chain([columns], first, rows)):  # noqa: B007
            cells = (re.sub(r"[\t\n]", " ", _cell(value)) for value in row)
            sys.stdout.write(plain("\t".join(cells)) + "\n")
    elif columns:
        show_table(columns, ([_cell(value) for value in row] for row in first))
    return count


def _cell(value: object) -> str:
    if isinstance(value, list) and len(value) % 2 and value and isinstance(value[0], dict):
        # A path alternates nodes and relationship types.
        steps = [step.get("name") if isinstance(step, dict) else f"-{step}-" for step in value]
        if all(isinstance(step, str) for step in steps):
            return " ".join(map(str, steps))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
