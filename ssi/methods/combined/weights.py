"""The weights that `combined` ships with, in `weights.tsv`. One set serves every corpus."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

from ssi.evidence import kind_of
from ssi.evidence.base import Terms
from ssi.methods.combined.logit import Weights

Tables = Mapping[str, Weights]
"""Weights, by the question that they answer."""

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
UNFITTED = {"votes.confidence": 0.5, "judge.answer": 1.0, "judge.backing": 1.0}
"""Terms that are log-odds already. Annotators overstate their confidence, so it counts for half."""

TEXT = ("chains", "gloss-similarity", "likeness")
"""The groups of terms that read the sentence, and have seen none of its votes."""
_GROUPS = {
    "untagged-words": "chains",
    "nearby-sentences": "chains",
    "precedents.likeness": "likeness",
    "votes.skill": "skill",
}


def shipped_weights() -> Tables:
    tables: dict[str, dict[str, float]] = defaultdict(dict)
    for row in csv.DictReader(WEIGHTS_FILE.read_text("utf-8").splitlines(), delimiter="\t"):
        tables[row["table"]][row["term"]] = float(row["weight"])
    return dict(tables)


@cache
def group_of(term: str) -> str:
    """The terms of one group are adapted to a corpus together, by one scale."""
    return _GROUPS.get(term) or _GROUPS.get(kind_of(term)) or kind_of(term)


def contributions(terms: Terms, weights: Weights, option: int) -> dict[str, float]:
    """What each kind gives one option, in log-odds against the average option."""
    given: dict[str, float] = {}
    for name, values in terms.items():
        if name in weights and (any(values) or kind_of(name) != "dictionary"):
            amount = weights[name] * (values[option] - fmean(values))
            given[kind_of(name)] = round(given.get(kind_of(name), 0) + amount, 9) + 0.0
    return given
