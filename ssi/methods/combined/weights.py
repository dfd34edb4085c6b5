"""The weights that `combined` ships with, in `weights.tsv`. One set serves every corpus."""

import csv
from functools import cache
from pathlib import Path

from ssi.evidence import kind_of
from ssi.evidence.hand_set import STATED_CONFIDENCE
from ssi.methods.combined.logit import Weights

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
RATINGS = "votes.ratings"
UNFITTED = {"votes.confidence": STATED_CONFIDENCE, "judge.answer": 1.0, RATINGS: 1.0}
"""Terms that are log-odds already."""

UNANSWERED, GLANCED = "text.unanswered", "text.glanced"
"""The text counts so many times where no annotator has read it, and where a glance stands for it."""
WITNESS = ("chains", "gloss-similarity")
"""The groups of terms that have seen no votes. `likeness` is fitted to those of the other uses."""
TEXT = (*WITNESS, "likeness")
"""The groups that read the sentence."""
_GROUPS = {
    "untagged-words": "chains",
    "nearby-sentences": "chains",
    "precedents.likeness": "likeness",
    "votes.skill": "skill",
    "votes.count": "count",
    "votes.count-by-skill": "count",
}


def shipped_weights() -> Weights:
    rows = csv.DictReader(WEIGHTS_FILE.read_text("utf-8").splitlines(), delimiter="\t")
    return {row["term"]: float(row["weight"]) for row in rows}


@cache
def group_of(term: str) -> str:
    """The terms of one group are adapted to a corpus together, by one scale."""
    return _GROUPS.get(term) or _GROUPS.get(kind_of(term)) or kind_of(term)
