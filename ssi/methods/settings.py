"""The choices that a run is made with."""

import math
import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import starmap
from pathlib import Path
from typing import Any, Self

from ssi.chains.grammar import MAX_LENGTH, Grammar, shipped
from ssi.chains.relations import RELATIONS
from ssi.evidence import EVIDENCE
from ssi.language.spacy_tagger import installed_pipelines
from ssi.lexicon.base import LABELS, NONE, WORDNET, Edition
from ssi.lexicon.clusters import SUPERSENSE, Clustered
from ssi.lexicon.entries import Entry
from ssi.lexicon.sense_history import SenseHistory
from ssi.methods import METHODS
from ssi.support.errors import InputError
from ssi.targets.signature import SignedRun

_RELATION_GROUPS = {
    "collocations": ["related-to"],
    "gloss-links": ["gloss-link"],
    "hypernymy": ["kind-of"],
    "meronymy": ["part-of", "has-part"],
    "additional-relations": [
        *("entails", "cause", "pertains-to", "attribute"),
        *("similar-to", "see-also", "antonym", "nominalization"),
    ],
}

_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")

KNOWLEDGE = (*EVIDENCE, "flags", *_RELATION_GROUPS, *RELATIONS)
"""What `without` may name, beside a collocation source."""

_INHERITED = {
    *("method", "grammar", "max_length", "threshold", "min_confidence", "without", "seed", "model"),
    *("wordnet", "trust", "lexicon", "language", "tagger", "inventory", "clusters"),
    *("audited", "all_senses"),
}
"""The settings that a result passes on."""
OF_A_METHOD = {"threshold": None, "max_length": None, "grammar": None, "audited": ""}
"""The settings that go with a method, and that another method does not inherit."""


@dataclass(frozen=True)
class Settings:
    """Where the input is a result, each setting that is not given is that result's."""

    method: str = "combined"
    grammar: str | Path | Grammar | None = None
    """A shipped grammar's name, or a file. Each method has its own default."""
    max_length: int | None = None
    threshold: float | None = None
    """A sense's score must be above this."""
    min_confidence: float = 0
    without: Collection[str] = ()
    seed: int = 0
    """For the baselines' draws."""
    chains: bool = True
    """Whether to fetch the strongest chains of each candidate."""
    jobs: int = 2
    model: Path | None = None
    """The folder of an ONNX sentence model, in place of the one that is fetched."""
    cache: Path | None = None
    """A folder in which to store chains and vectors between runs."""
    wordnet: str | None = None
    """The version that sense numbers and offsets follow. Without it, SSI asks where it matters."""
    trust: Mapping[str, float] = field(default_factory=dict)
    """The accuracy that the user knows some annotators to have."""
    lexicon: str | None = None
    """`ID`, `ID:VERSION`, `wordnet` or `none`. By default, the one that the answers are from."""
    language: str | None = None
    """The text's language, as a BCP 47 tag such as `de`, where its lexicon and files do not say."""
    tagger: str | None = None
    """An installed spaCy pipeline, or its folder, to give untagged words their parts of speech."""
    inventory: Sequence[Entry] = ()
    """The project's own senses, from `read_inventory`."""
    clusters: Sequence[Clustered] | str = ()
    """Coarse senses: from `read_clusters`, or `supersense`."""
    judge: str | None = None
    """A language model to ask about the least confident items, at the address in OPENAI_BASE_URL."""
    judge_limit: int = 100
    audited: str = ""
    """An annotator whose tags are to be doubted and kept, where disputes would be settled."""
    all_senses: bool = False
    """Whether a word with no answers chooses among all its senses."""
    senses_only: bool = False
    """Whether the output, such as a key file, has no room for flags, evidence or fingerprints."""
    sense_history: SenseHistory = field(default_factory=SenseHistory, compare=False, repr=False)
    """The editions that the inventory has had. Results and projects pass it on."""
    defaults_given: frozenset[str] = field(default=frozenset(), repr=False, kw_only=True)
    """Those that were given their default value, and so are not left to a result.

    It is part of the value: `Settings(seed=0)` overrules a result's seed, and `Settings()` does not.
    """

    def __new__(cls, *values: Any, **settings: Any) -> Self:
        self = super().__new__(cls)
        given = dict(zip((each.name for each in fields(cls)), values, strict=False)) | settings
        self.__dict__["_passed"] = settings.get("defaults_given", names_given(given))
        return self

    def __post_init__(self) -> None:
        object.__setattr__(self, "defaults_given", self.__dict__.pop("_passed") - self._changed())
        if self.method not in METHODS:
            raise InputError(f"no method '{self.method}'; choose from {', '.join(METHODS)}")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"the least confidence is between 0 and 1, not {self.min_confidence}")
        if self.threshold is not None and not 0 <= self.threshold < math.inf:
            raise InputError(f"the threshold is a number from 0 up, not {self.threshold}")
        for name, accuracy in self.trust.items():
            if not 0 <= accuracy <= 1:
                raise InputError(f"trust is an accuracy from 0 to 1, not {accuracy:g} for {name}")
        for name, table in ("inventory", self.inventory), ("clusters", self.clusters):
            if not isinstance(table, list | tuple) and (name, table) != ("clusters", SUPERSENSE):
                raise InputError(f"`{name}` takes what `ssi.read_{name}(path)` gives")
        if self.language and not _LANGUAGE_TAG.fullmatch(self.language):
            raise InputError(f"a language is a tag such as de or pt-BR, not '{self.language[:40]}'")
        if self.judge_limit < 0:
            raise InputError(f"the judge's limit is a number of items, not {self.judge_limit}")
        if (self.judge or self.audited) and self.method != "combined":
            raise InputError(
                f"a judge or an audit needs the method `combined`, not `{self.method}`"
            )
        if not 1 <= self.jobs <= 64:
            raise InputError(f"jobs is between 1 and 64, not {self.jobs}")

    @property
    def numbering(self) -> str | None:
        return self.wordnet or os.environ.get("SSI_WORDNET") or None

    @property
    def labels(self) -> set[str] | None:
        """The option `labels` of `read`."""
        is_wordnet = self.lexicon in (None, WORDNET) and not self.inventory
        return None if is_wordnet else {entry.sense for entry in self.inventory}

    @property
    def given(self) -> frozenset[str]:
        """The settings that are not left to a result."""
        return self.defaults_given | self._changed()

    def using(self, **settings: Any) -> Self:
        """The same, with these settings given too."""
        return replace(self, **settings, defaults_given=self.given | names_given(settings))

    def over(self, run: SignedRun, named: Collection[str]) -> Self:
        """The same, with each setting that the user has not named taken from an earlier run.

        A judge is never taken over, since it would be sent the text. Its answers are in the result.
        """
        stored, earlier = _settings_in(run), run.signature
        if "inventory" in named:
            stored["lexicon"] = earlier.graph.lexicon or None
        if "method" in named and self.method != earlier.method:
            stored |= OF_A_METHOD
        taken = {name: value for name, value in stored.items() if name not in named}
        return self.using(**taken, sense_history=self.sense_history.joined(run.attached.senses))

    def steps(self, to_draw: bool = False) -> int:
        """The most in a chain. A picture gets one more than `combined` scores, to help explain."""
        usual = (3 if to_draw else 2) if self.method == "combined" else MAX_LENGTH
        return usual if self.max_length is None else self.max_length

    def grammar_for(self, edition: Edition, to_draw: bool = False) -> Grammar:
        """The method's grammar, less the knowledge that this run does without."""
        left_out = set(self.without)
        source = self.grammar or ("combined" if self.method == "combined" else "navigli2008")
        if isinstance(source, Grammar):
            grammar = Grammar.parse(source.text, source.name, self.steps(to_draw))
        else:
            grammar = Grammar.load(source, self.steps(to_draw))
        relations = {r for name in left_out for r in _RELATION_GROUPS.get(name, [name])}
        sources = left_out & edition.collocations.keys()
        if not self.grammar and "syntagnet" in edition.collocations.keys() - sources:
            relations.add("gloss-link")  # a stand-in, which only dilutes the real thing
        if sources == edition.collocations.keys() and not edition.edited:
            return grammar.without(relations | {"related-to"})
        return grammar.without(relations, sources)

    def _changed(self) -> frozenset[str]:
        defaults: dict[str, object] = {each.name: each.default for each in fields(self)}
        defaults["trust"] = {}
        return names_given({n: v for n in _INHERITED if (v := getattr(self, n)) != defaults[n]})


def names_given(settings: Mapping[str, Any]) -> frozenset[str]:
    """`None` leaves a setting open. So does an empty inventory, lest its labels be misread."""
    given = {name for name, value in settings.items() if value is not None} & _INHERITED
    return frozenset(given if settings.get("inventory") else given - {"inventory"})


def _settings_in(run: SignedRun) -> dict[str, Any]:
    signature, attached = run.signature, run.attached
    signed, graph, entries = signature.settings, signature.graph, attached.senses.entries
    # Without their inventory, own senses are read as bare labels, and never as a wordnet's numbers.
    is_lost = graph.inventory not in ("", LABELS) and not entries
    clusters = tuple(starmap(Clustered, attached.clusters))
    stored: dict[str, Any] = {
        "lexicon": NONE if is_lost else graph.lexicon or WORDNET,
        "inventory": entries,
        "clusters": SUPERSENSE if graph.clusters == SUPERSENSE else clusters,
        "language": signed.language or None,
        "wordnet": signed.numbering,
    }
    if signed.tagger and (name := signed.tagger.partition(":")[0]) in installed_pipelines():
        stored["tagger"] = name
    if not signature.method:
        return stored
    as_signed = "threshold", "min_confidence", "without", "seed", "trust", "all_senses"
    stored |= {name: getattr(signed, name) for name in as_signed}
    stored |= {"method": signature.method, "audited": signature.audited}
    stored["max_length"] = signed.max_length or None
    if attached.grammar:
        stored["grammar"] = Grammar.parse(attached.grammar, signed.grammar, signed.max_length)
    elif signed.grammar in shipped():
        stored["grammar"] = signed.grammar
    if attached.model and Path(attached.model).is_dir():
        stored["model"] = Path(attached.model)
    return stored
