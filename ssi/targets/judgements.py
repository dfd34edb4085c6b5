"""What a language model made of an item."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MODEL = "model:"
"""What the name of an annotator starts with, if it is a language model."""
_LABEL = " (model-labelled)"


def is_model(annotator: str) -> bool:
    return annotator.startswith(MODEL)


def shown(annotator: str) -> str:
    """An annotator's name as people read it, so that no model is taken for a person."""
    return annotator + _LABEL if is_model(annotator) else annotator


def as_named(annotator: str) -> str:
    """The name that `shown` was given."""
    return annotator.removesuffix(_LABEL) if is_model(annotator) else annotator


class Judgement(NamedTuple):
    model: str
    sense: str
    """A sense's key, or that of "no sense fits"."""
    reason: str
    weight: float = 0
    """What the model's word is worth in this corpus, in log-odds."""

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"label": "model-labelled"}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Judgement":
        weight = max(0.0, min(10.0, float(fields["weight"])))
        return cls(str(fields["model"]), str(fields["sense"]), str(fields["reason"]), weight)
