"""A signature: the settings of a run written out, with the graph, weights and model that it used."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from ssi.lexicon.clusters import Clustered
from ssi.lexicon.entries import Entry
from ssi.lexicon.sense_history import SenseHistory


@dataclass(frozen=True)
class Attachments:
    """What a signature only names, because it is long. A result holds it once."""

    senses: SenseHistory = field(default_factory=SenseHistory)
    """The inventory, and its earlier editions."""
    clusters: tuple[Clustered, ...] = ()
    grammar: str = ""
    """The rules of the user's own grammar."""
    model: str = ""
    """The folder of the user's own sentence model."""

    @property
    def inventory(self) -> Sequence[Entry]:
        return self.senses.editions.get(self.senses.current, ())

    def as_json(self, with_answers: bool = True) -> dict[str, Any]:
        """The rows are without their origins, which are places in the user's files."""
        return _filled(
            inventory=self.inventory and self.senses.as_json(with_answers),
            clusters=[row[:-1] for row in self.clusters],
            grammar=self.grammar,
            model=self.model,
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Attachments":
        senses = SenseHistory.from_json(stored.get("inventory", {}))
        clusters = tuple(Clustered(*_texts(row)) for row in stored.get("clusters", ()))
        return cls(senses, clusters, *(str(stored.get(k, "")) for k in ("grammar", "model")))


@dataclass(frozen=True)
class Signature:
    """A field that is named like one of `Settings` holds that setting, or a digest of it."""

    method: str | None = None
    """`None` where no method ran, as in a conversion."""
    threshold: float = 0
    min_confidence: float = 0
    max_length: int = 0
    grammar: str = ""
    """Its name, if the user chose one."""
    without: tuple[str, ...] = ()
    seed: int = 0
    wordnet: str | None = None
    language: str = ""
    tagger: str = ""
    """The name and version of a spaCy pipeline."""
    trust: Mapping[str, float] = field(default_factory=dict)
    audited: str = ""
    all_senses: bool = False
    lexicon: str = ""
    inventory: str = ""
    clusters: str = ""
    model: str | None = None

    grammar_in_force: str = ""
    """The name and digest of the grammar, once `without` has been taken out of it."""
    weights: Mapping[str, Any] | None = None
    wordnet_in_graph: str = ""
    collocations: Mapping[str, str] = field(default_factory=dict)
    edited: str = ""
    """The stamp of a lexicon that was changed by hand."""
    judges: Mapping[str, int] = field(default_factory=dict)
    """How many items each language model has answered."""
    converted_from: str = ""
    version: str = ""
    attached: Attachments = field(default_factory=Attachments, compare=False, repr=False)

    def differences(self, other: "Signature") -> set[str]:
        """The fields that differ. A model is the same under any folder's name."""
        found = {
            each.name
            for each in fields(self)
            if each.compare and getattr(self, each.name) != getattr(other, each.name)
        }
        if str(self.model).rpartition(":")[2] == str(other.model).rpartition(":")[2]:
            found.discard("model")
        return found

    def as_json(self) -> dict[str, Any]:
        settings = {
            "threshold": self.threshold,
            "min_confidence": self.min_confidence,
            "max_length": self.max_length,
            "without": list(self.without),
            "seed": self.seed,
            "numbering": self.wordnet,
        } | _filled(
            grammar=self.grammar,
            language=self.language,
            tagger=self.tagger,
            trust=dict(self.trust),
            all_senses=self.all_senses,
        )
        graph = {
            "wordnet": self.wordnet_in_graph,
            "collocations": dict(self.collocations),
            "syntagnet": "syntagnet" in self.collocations,
        } | _filled(
            lexicon=self.lexicon,
            inventory=self.inventory,
            clusters=self.clusters,
            edited=self.edited,
        )
        return {
            "method": self.method,
            "settings": settings,
            "grammar": self.grammar_in_force,
            "weights": self.weights and dict(self.weights),
            "model": self.model,
            "graph": graph,
            "version": self.version,
        } | _filled(
            judge=dict(self.judges), audited=self.audited, converted_from=self.converted_from
        )

    @cached_property
    def text(self) -> str:
        return json.dumps(self.as_json())

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Signature":
        """It raises `AttributeError`, `TypeError` or `ValueError` on a field of the wrong kind."""
        settings, graph = stored.get("settings", {}), stored.get("graph", {})
        method, model, weights = (stored.get(name) for name in ("method", "model", "weights"))
        return cls(
            method=str(method) if method else None,
            threshold=float(settings.get("threshold", 0)),
            min_confidence=float(settings.get("min_confidence", 0)),
            max_length=int(settings.get("max_length", 0)),
            grammar=str(settings.get("grammar", "")),
            without=_texts(settings.get("without", ())),
            seed=int(settings.get("seed", 0)),
            wordnet=str(settings["numbering"]) if settings.get("numbering") else None,
            language=str(settings.get("language", "")),
            tagger=str(settings.get("tagger", "")),
            trust={name: float(each) for name, each in settings.get("trust", {}).items()},
            audited=str(stored.get("audited", "")),
            all_senses=bool(settings.get("all_senses")),
            lexicon=str(graph.get("lexicon", "")),
            inventory=str(graph.get("inventory", "")),
            clusters=str(graph.get("clusters", "")),
            model=str(model) if model else None,
            grammar_in_force=str(stored.get("grammar", "")),
            weights=dict(weights) if weights else None,
            wordnet_in_graph=str(graph.get("wordnet", "")),
            collocations=dict(graph.get("collocations", {})),
            edited=str(graph.get("edited", "")),
            judges={name: int(count) for name, count in stored.get("judge", {}).items()},
            converted_from=str(stored.get("converted_from", "")),
            version=str(stored.get("version", "")),
        )


def _filled(**given: Any) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value}


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(map(str, values))
