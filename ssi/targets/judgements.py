"""What a language model made of an item."""

from typing import Annotated

import msgspec
from msgspec import Struct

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


class Judgement(Struct, frozen=True):
    model: str
    sense: str
    """A sense's key, or that of "no sense fits"."""
    reason: str
    weight: Annotated[float, msgspec.Meta(ge=0, le=10)] = 0
    """What the model's word is worth in this corpus, in log-odds."""
    label: str = "model-labelled"
