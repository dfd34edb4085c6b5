"""The fields of a stored decision that are used again, and the kind of value that each must have."""

from typing import Any, NotRequired, TypedDict

import msgspec

from ssi.corpus.decisions import Status


class _Chain(TypedDict):
    nodes: list[str]
    names: list[str]
    relations: list[str]
    weight: int
    nearby: NotRequired[bool]


class _Candidate(TypedDict):
    sense: str
    annotators: list[str]
    score: float | None
    evidence: dict[str, float]
    anchors: list[str]
    words: NotRequired[list[str]]
    chains: list[_Chain]


class _Outcome(TypedDict):
    status: Status
    senses: list[str]
    confidence: float | None
    reason: str | None
    too_close: bool
    candidates: list[_Candidate]
    flag: _Candidate | None
    contender: _Candidate | None


def checked_outcome(fields: object) -> dict[str, Any]:
    """Those fields alone. It raises a `ValueError` that names one which is missing or wrong."""
    return dict(msgspec.convert(fields, _Outcome))
