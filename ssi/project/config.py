"""`ssi.toml`: what a project's options would say."""

import json
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ssi.chains.grammar import shipped
from ssi.formats.read.sense_tables import read_clusters, read_inventory
from ssi.lexicon.clusters import SUPERSENSE
from ssi.methods.settings import Settings
from ssi.support.decoding import read_text
from ssi.support.errors import InputError, at

FORMAT = 1
_TEXT, _NUMBER, _WHOLE, _LIST, _TABLE = (
    "text in quotation marks",
    "a number",
    "a whole number",
    "a list",
    "a table",
)
_SETTINGS = {
    **dict.fromkeys(["lexicon", "language", "inventory", "clusters", "method"], _TEXT),
    **dict.fromkeys(["grammar", "model", "wordnet", "tagger"], _TEXT),
    **dict.fromkeys(["min_confidence", "threshold"], _NUMBER),
    **dict.fromkeys(["max_length", "seed"], _WHOLE),
    "without": _LIST,
    "trust": _TABLE,
}
_READING = {
    "layer": _TEXT,
    "feature": _TEXT,
    "encoding": _TEXT,
    "annotators": _LIST,
    "columns": _TABLE,
}
_EXAMPLES = {
    "lexicon": "omw-it",
    "language": "it",
    "tagger": "it_core_news_sm",
    "inventory": "inventory.csv",
    "clusters": "clusters.csv",
    "method": "combined",
    "min_confidence": 0.5,
    "without": ["syntagnet"],
    "encoding": "windows-1252",
}
_TABLES = """# trust = { ann = 0.95 }
# columns = { text = "Input.sentence" }
"""


@dataclass(frozen=True)
class Config:
    settings: Settings
    reading: dict[str, Any]
    """Options of `read`."""
    files: list[Path]
    """Those that it names."""


def new_config(given: dict[str, str]) -> str:
    """The text of a new file. What is not given is shown as a comment."""
    values = {
        name: json.dumps(given.get(name, _EXAMPLES[name]), ensure_ascii=False) for name in _EXAMPLES
    }
    lines = [f"{'# ' * (name not in given)}{name} = {value}\n" for name, value in values.items()]
    heading = (
        "# Each setting means what the option of its name does. Files are relative to this one.\n"
    )
    return "".join([heading, f"format = {FORMAT}\n\n", *lines, _TABLES])


def read_config(path: Path) -> Config:
    try:
        given = {k.replace("-", "_"): v for k, v in tomllib.loads(read_text(path)).items()}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path}: not TOML: {error}. Text goes in straight quotation marks"
        ) from error
    if str(version := given.pop("format", FORMAT)) != str(FORMAT):
        raise InputError(f"{path}: a newer SSI made this project (format {version}); upgrade SSI")
    with at(path):
        values = {name: _checked(name, value) for name, value in given.items()}
        reading = {name: values.pop(name) for name in _READING if name in values}
        files = {
            name: path.parent / Path(value).expanduser()
            for name in ("inventory", "clusters", "grammar", "model")
            if (value := values.get(name)) and value not in (SUPERSENSE, *shipped())
        }
        readers = {"inventory": read_inventory, "clusters": read_clusters}
        for name, file in files.items():
            values[name] = readers[name](file, reading.get("encoding")) if name in readers else file
        values |= {name: () for name in readers if values.get(name) == ""}
        return Config(Settings(**values), reading, list(files.values()))


def _checked(name: str, value: Any) -> Any:
    if not (kind := (_SETTINGS | _READING).get(name)):
        near = get_close_matches(name, [*_SETTINGS, *_READING], 1)
        hint = (
            f"; is it '{near[0]}'?" if near else f"; there are {', '.join([*_SETTINGS, *_READING])}"
        )
        raise InputError(f"no setting '{name}'{hint}")
    if name == "wordnet" and isinstance(value, float):
        return str(value)
    if kind == _LIST and isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    inner = (int, float) if name == "trust" else (str,)
    fits = {
        _TEXT: type(value) is str,
        _NUMBER: type(value) in (int, float),
        _WHOLE: type(value) is int,
        _LIST: type(value) is list and all(type(each) is str for each in value),
        _TABLE: type(value) is dict and all(type(each) in inner for each in value.values()),
    }
    if not fits[kind]:
        example = {"trust": "{ ann = 0.95 }", "columns": '{ text = "Input.sentence" }'}.get(name)
        hint = f", as in {example}. Other settings go above any [{name}]" if example else ""
        raise InputError(f"'{name}' takes {kind}{hint}")
    return value
