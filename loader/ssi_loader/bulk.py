"""WordNet for a local server that has no database yet, by Neo4j's bulk importer."""

import csv
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ssi.support.errors import ResourceError
from ssi.support.threads import workers
from ssi_cypher.schema import TYPES
from ssi_loader import store
from ssi_loader.downloads import Downloads
from ssi_loader.server.local import LocalServer
from ssi_loader.sources.gloss_links import add_gloss_links
from ssi_loader.sources.rows import LexiconRows
from ssi_loader.sources.syntagnet import SYNTAGNET, syntagnet_pairs
from ssi_loader.sources.wordnet import read_wordnet

_APART = "\x1f"
"""Between the members of a list."""
_KINDS = {str: "string", int: "long", bool: "boolean", list: "string[]"}


def fill_if_new(downloads: Downloads, declined_syntagnet: bool) -> None:
    """The lexicon is not yet marked as whole. The server's first `load` finishes it."""
    progress = downloads.progress
    server = LocalServer(progress=progress)
    with server.turn():
        if not server.is_new():
            return
        with workers(1) as pool:
            progress.note(f"Fetching Neo4j {server.version}…")
            jars = pool.submit(Downloads().neo4j, server.version)
            wordnet, state = _lexicon(downloads, declined_syntagnet)
            progress.note("Loading WordNet into a new database…")
            server.import_database(jars.result(), partial(_tables, wordnet, state))


def _lexicon(downloads: Downloads, declined_syntagnet: bool) -> tuple[LexiconRows, dict[str, Any]]:
    """WordNet with SyntagNet's pairs among its links, and the properties of its `SsiLexicon` node."""
    wordnet = read_wordnet(downloads.wordnet(), downloads.progress)
    add_gloss_links(wordnet, downloads.progress)
    state = store.new_state(declined_syntagnet) | {"has_wordnet": True, "wordnet": wordnet.version}
    if not declined_syntagnet:
        with suppress(ResourceError):  # `load` says why it cannot be had
            synsets = {sense["key"]: sense["synset"] for sense in wordnet.senses}
            pairs = syntagnet_pairs(downloads.syntagnet(), synsets, downloads.progress)
            both_ways, digest = store.as_stored(pairs)
            wordnet.links["related-to"] = set(both_ways)
            state["collocations"] = json.dumps({SYNTAGNET: digest})
    return wordnet, state


def _tables(wordnet: LexiconRows, state: dict[str, Any], folder: Path) -> list[str]:
    """Write them, and give the importer's arguments."""

    def table(name: str, heading: list[str], rows: Iterable[Iterable[object]]) -> str:
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(chain([heading], rows))
        return f"./{name}.csv"

    def nodes(label: str, key: str, rows: list[dict[str, Any]], but: str = "") -> list[str]:
        if not rows:
            return []
        kinds = {name: _KINDS[type(value)] for name, value in rows[0].items() if name != but}
        heading = [f"{name}:{f'ID({label})' if name == key else kinds[name]}" for name in kinds]
        return [f"--nodes={label}={table(label, heading, (_cells(row, kinds) for row in rows))}"]

    members = ([sense["key"], sense["synset"]] for sense in wordnet.senses)
    links = (
        (a, b, TYPES[name], SYNTAGNET * (name == "related-to"))
        for name, pairs in wordnet.links.items()
        for a, b in sorted(pairs)
    )
    of_links = [":START_ID(SsiSynset)", ":END_ID(SsiSynset)", ":TYPE", "sources:string[]"]
    of_members = [":START_ID(SsiSense)", ":END_ID(SsiSynset)"]
    return [
        f"--array-delimiter=U+{ord(_APART):04X}",
        *nodes("SsiLexicon", "id", [state]),
        *nodes("SsiSynset", "id", wordnet.synsets),
        *nodes("SsiSense", "key", wordnet.senses, but="synset"),
        *nodes("SsiForm", "id", store.forms_of(wordnet)),
        f"--relationships=IN_SYNSET={table('members', of_members, members)}",
        f"--relationships={table('links', of_links, links)}",
    ]


def _cells(row: Mapping[str, Any], kinds: Mapping[str, str]) -> list[object]:
    return [
        _APART.join(row[name]) if kind[-1] == "]" else row[name] for name, kind in kinds.items()
    ]
