"""SyntagNet, which stands in for the papers' collocations."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from ssi.chains.chain import Pair
from ssi.support.decoding import read_text
from ssi.support.errors import InputError
from ssi.support.progress import Progress

SYNTAGNET = "syntagnet"
_LICENCE_NOTE = (
    "SyntagNet is licensed CC BY-NC-SA 4.0, for non-commercial use only. "
    "`ssi load --no-syntagnet` does without it."
)


def syntagnet_pairs(path: Path, synsets: Mapping[str, str], progress: Progress) -> list[Pair]:
    """`synsets` has the synset of each of WordNet's sense keys."""
    progress.note(_LICENCE_NOTE)
    try:
        return [(synsets[a], synsets[b]) for a, b in read_syntagnet(path)]
    except KeyError as error:
        raise InputError(f"{path}: {error} is no sense in WordNet 3.0") from error


def read_syntagnet(path: Path) -> list[tuple[str, str]]:
    """Pairs of sense keys."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        entries = yaml.load(read_text(path), loader)
        return [(key, other) for key, entry in entries.items() for other in entry["collocation"]]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not SyntagNet's collocations.yaml, or damaged") from error
