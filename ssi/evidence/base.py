"""What every kind of evidence is asked, and how it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ssi.context import SemanticContext
from ssi.item import Item
from ssi.logit import Terms
from ssi.senses import Sense


@dataclass(eq=False)
class Question:
    """Which of these senses does this word have?"""

    context: SemanticContext
    item: Item
    senses: list[Sense]
    support: dict[Sense, dict[Sense, float]] = field(default_factory=dict)
    """For each sense, what its chains to each sense around it came to, when last measured."""


Measure = Callable[[Question], Terms]


class Evidence(Protocol):
    def prepare(self, questions: Sequence[Question]) -> Measure:
        """Fetch all that these questions need. The measure reads their context as it then stands."""
