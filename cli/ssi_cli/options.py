"""Options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ssi.chains.grammar import MAX_LENGTH
from ssi.formats.read.sense_tables import read_clusters, read_inventory
from ssi.lexicon.clusters import SUPERSENSE
from ssi.methods import METHODS

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def comma_separated(_: object, __: object, given: tuple[str, ...]) -> tuple[str, ...]:
    """An empty value gives none, and so clears what a result would pass on."""
    return tuple(name.strip() for value in given if value for name in value.split(","))


def is_default(name: str) -> bool:
    """Whether the user has left an option of the running command unset."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.DEFAULT


def _entries(context: click.Context, _: object, path: Path | None) -> object:
    return read_inventory(path, context.params.get("encoding")) if path else ()


def _clustered(context: click.Context, _: object, given: str | None) -> object:
    if given in (None, "", SUPERSENSE):
        return given or ()
    return read_clusters(str(given), context.params.get("encoding"))


def _accuracies(_: object, __: object, given: tuple[str, ...]) -> dict[str, float]:
    found: dict[str, float] = {}
    for pair in (
        pair for value in given if value for pair in re.split(r",(?!\d+%?(?:,|$))", value)
    ):
        if not (match := re.fullmatch(r"\s*(.+?)\s*=\s*(\d*[.,]?\d+)\s*(%?)\s*", pair)):
            raise click.BadParameter(f"'{pair}' is not a name and an accuracy, as in ana=0.95")
        accuracy = float(match[2].replace(",", ".")) / (100 if match[3] else 1)
        if found.setdefault(match[1], accuracy) != accuracy:
            raise click.BadParameter(f"{match[1]} is given two accuracies")
    return found


def _fraction(_: object, __: object, given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    part, _, parts = (piece.strip() for piece in given.partition("/"))
    if not (part.isdecimal() and parts.isdecimal() and 1 <= int(part) <= int(parts) <= 1_000):
        raise click.BadParameter("write which part of how many, from 1/3 to 3/3")
    return int(part), int(parts)


# Whose senses they are, and how the text is read.
lexicon = click.option(
    "--lexicon",
    metavar="ID",
    help="ID or ID:VERSION of a loaded wordnet; or none, for bare labels. Default: the answers'.",
)
inventory = click.option(
    "--inventory",
    type=PATH,
    callback=_entries,
    help="A table of the project's own senses: sense, lemma, pos and definition.",
)
senses = together(lexicon, inventory)
coarse = click.option(
    "--clusters",
    metavar="FILE|supersense",
    callback=_clustered,
    help="Senses of one cluster agree: a table of sense and entry, or `supersense`.",
)
clusters = click.option(
    "--clusters", type=PATH, help="A table of senses with their entry, and perhaps homonym."
)
wordnet = click.option(
    "--wordnet",
    type=click.Choice(["3.0", "3.1"]),
    envvar="SSI_WORDNET",
    help="The version that sense numbers and offsets follow. Asked for only where it matters.",
)
language = click.option(
    "--language", metavar="TAG", help="The text's language, such as de, where nothing else says."
)
tagger = click.option(
    "--tagger", metavar="NAME", help="An installed spaCy pipeline, such as it_core_news_sm."
)
encoding = click.option(
    "--encoding",
    metavar="NAME",
    is_eager=True,
    help="Of text files that do not say theirs, such as windows-1252. Default: UTF-8.",
)

# How disputes are decided.
method = click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
knowledge = together(
    click.option("--grammar", metavar="NAME|FILE", help="navigli2008, navigli2006 or a file."),
    click.option(
        "--max-length", type=click.IntRange(1, MAX_LENGTH), help="The most steps in a chain."
    ),
    click.option(
        "--without",
        multiple=True,
        metavar="NAME",
        callback=comma_separated,
        help="Leave out a source of knowledge, such as syntagnet or meronymy. May be repeated.",
    ),
)
tuning = together(
    click.option(
        "--min-confidence", default=0.0, help="Leave less confident choices undecided (0 to 1)."
    ),
    click.option("--threshold", type=float, help="The score that a sense must exceed."),
    knowledge,
    click.option("--model", type=PATH, envvar="SSI_MODEL", help="An ONNX sentence model's folder."),
    click.option("--cache/--no-cache", default=True, help="Keep what is computed for later runs."),
    click.option("--seed", default=0, help="For the baselines' draws."),
    click.option("--jobs", default=2, show_default=True, help="Connections to work over."),
)
judge = together(
    click.option(
        "--judge",
        metavar="MODEL",
        help="Send the least confident items' sentences to this language model, at OPENAI_BASE_URL.",
    ),
    click.option(
        "--judge-limit",
        default=100,
        show_default=True,
        type=click.IntRange(0),
        help="The most items to ask it about.",
    ),
)
trust = click.option(
    "--trust",
    multiple=True,
    metavar="NAME=ACCURACY",
    callback=_accuracies,
    help="An annotator's accuracy, where you know it, as in ana=0.95. May be repeated.",
)

# People's work.
decisions = click.option(
    "--decisions",
    type=PATH,
    multiple=True,
    help="A reviewer's work: a review's log, an edited result, or keys. May be repeated.",
)
known = click.option(
    "--known", type=PATH, metavar="KEYS", help="Known answers, which rate the annotators."
)
learn_from = click.option(
    "--learn-from",
    type=PATH,
    metavar="KEYS",
    help="Adapt the weights to items that a person has settled: keys, or a review's decisions.",
)
share = click.option(
    "--share",
    metavar="PART/OF",
    callback=_fraction,
    help="Only one reviewer's part of the items, by word, as in 1/3.",
)

# Where results go.
output = click.option(
    "-o", "--output", type=PATH, help="Write .jsonl, .key.txt, .csv, .xlsx, .conllu, or a folder."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
final = click.option(
    "--final", is_flag=True, help="For publication: fail while any item still needs a person."
)
web = together(
    click.option("--port", default=0, type=click.IntRange(0, 65535), help="Default: a free one."),
    click.option("--browser/--no-browser", default=True, help="Open the page."),
)
