"""A signature: the settings of a run written out, with the graph, weights and model that it used.

The fields are named as a result stores them. One that has a default is left out while it is empty.
"""

import json
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct, structs

from ssi.lexicon.sense_history import SenseHistory


class SignedSettings(Struct, frozen=True, omit_defaults=True):
    threshold: float
    min_confidence: float
    max_length: int
    without: tuple[str, ...]
    seed: int
    numbering: str | None
    """The setting `wordnet`."""
    grammar: str = ""
    """Its name, if the user chose one."""
    language: str = ""
    tagger: str = ""
    """The name and version of a spaCy pipeline."""
    trust: dict[str, float] = {}
    all_senses: bool = False


class SignedGraph(Struct, frozen=True, omit_defaults=True):
    wordnet: str
    collocations: dict[str, str]
    syntagnet: bool
    lexicon: str = ""
    inventory: str = ""
    clusters: str = ""
    """With the two before it: the id or the digest of what that setting named."""
    edited: str = ""
    """The stamp of a lexicon that was changed by hand."""


class Signature(Struct, frozen=True, omit_defaults=True, dict=True):
    method: str | None
    """`None` where no method ran, as in a conversion."""
    settings: SignedSettings
    grammar: str
    """The name and digest of the grammar, once `without` has been taken out of it."""
    weights: dict[str, Any] | None
    model: str | None
    graph: SignedGraph
    version: str
    judge: dict[str, int] = {}
    """How many items each language model has answered."""
    audited: str = ""
    converted_from: str = ""

    @classmethod
    def of_senses(cls, lexicon: str = "", inventory: str = "") -> "Signature":
        """One that says only whose senses a file has, as that of a batch of tasks does."""
        graph = SignedGraph("", {}, False, lexicon, inventory)
        return cls(None, SignedSettings(0.0, 0.0, 0, (), 0, None), "", None, None, graph, "")

    def differences(self, other: "Signature") -> set[str]:
        """The names of the settings, and of the other fields, that could make their decisions differ."""
        if self == other:
            return set()
        return {name for name, value in self._by_name.items() if value != other._by_name[name]}

    @cached_property
    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self))

    @cached_property
    def _by_name(self) -> dict[str, object]:
        found = structs.asdict(self) | structs.asdict(self.graph) | structs.asdict(self.settings)
        for name in "settings", "graph", "syntagnet", "numbering":
            del found[name]
        # A grammar's file may change under its name, and a model is the same in any folder.
        found["grammar"] = self.grammar, self.settings.grammar
        found["model"] = str(self.model).rpartition(":")[2]
        found["wordnet_in_graph"] = found.pop("wordnet")
        return found


class Attachments(Struct, frozen=True, omit_defaults=True):
    """What a signature only names, because it is long. A result holds it once."""

    inventory: SenseHistory | None = None
    """The project's own senses, with their earlier editions."""
    clusters: tuple[tuple[str, str, str], ...] = ()
    grammar: str = ""
    """The rules of the user's own grammar."""
    model: str = ""
    """The folder of the user's own sentence model."""

    @property
    def senses(self) -> SenseHistory:
        return self.inventory or SenseHistory()


class SignedRun(Struct, frozen=True):
    """What a result says once, beside its fit."""

    signature: Signature
    attached: Attachments = Attachments()
    fitted_on: str = ""
    """A digest of all that the run read. It is empty if it took its fit from another panel."""
    held: bool = False
    """Whether it has suggestions that it would not make by itself, such as an earlier batch's."""
    moved: str = ""
    """In a project: a digest of the suggestions that have been replaced, which ends a spot check."""
    id: str = ""
    """In a project: the run's name in its history."""
