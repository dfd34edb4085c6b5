"""Word senses. Their keys and their synsets' ids are opaque strings."""

from dataclasses import asdict, dataclass, field
from functools import cached_property


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of one lemma. Senses that share a `synset` are the same answer."""

    key: str
    synset: str = field(compare=False)
    lemma: str
    pos: str = field(compare=False)
    number: int = field(default=0, compare=False)
    count: int = field(default=0, compare=False)
    """How often the lexicon says it is used, or else SemCor. In other languages, its synset."""
    gloss: str = field(default="", compare=False)
    examples: tuple[str, ...] = field(default=(), compare=False)
    synonyms: tuple[str, ...] = field(default=(), compare=False)
    degree: int = field(default=0, compare=False)
    own_synset: str = field(default="", compare=False)
    ili: str = field(default="", compare=False)
    wordnet: str = field(default="", compare=False)
    """With the two before it, outside WordNet 3.0: its synset's ids in its own lexicon, in the
    interlingual index, and in WordNet 3.0."""
    supersense: str = field(default="", compare=False)
    linked: tuple[str, ...] | None = field(default=None, compare=False)
    """For a project's own sense, or a cluster: the graph's synsets that it stands for."""
    cluster: str = field(default="", compare=False)
    is_label: bool = field(default=False, compare=False)
    """Its key is a project's own label."""
    is_ranked: bool = field(default=True, compare=False)
    """Its number says how common it is, as in English wordnets, and is not just its place."""

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def known(self) -> bool:
        return self.number > 0

    @property
    def is_refusal(self) -> bool:
        """Whether it is an answer that gives no sense: that none fits, or that the word is no target."""
        return not self.number and self in (NO_SENSE, NO_TARGET)

    @property
    def described(self) -> bool:
        """Whether anything says what it means. Nothing does for a bare label."""
        return bool(self.gloss or self.examples or self.synonyms[1:])

    @property
    def synsets(self) -> tuple[str, ...]:
        """Where its chains start in the graph."""
        return (self.synset,) if self.linked is None else self.linked

    @property
    def name(self) -> str:
        """The papers' notation, `smell#n#1`."""
        if self.known and not self.is_label:
            return f"{self.lemma}#{self.pos}#{self.number}"
        return {NO_SENSE: "no sense fits", NO_TARGET: "not a target"}.get(self, self.key)

    def as_json(self) -> dict[str, object]:
        fields = list(asdict(self).items())
        always = [name for name, _ in fields].index("own_synset")
        return (
            dict(fields[:always]) | {k: v for k, v in fields[always:-2] if v} | {"name": self.name}
        )


class Senses(list[Sense]):
    """A word's senses. All its uses share one such list, which is never changed."""

    @cached_property
    def shares(self) -> dict[Sense, float]:
        """How likely each is, out of context: its smoothed share of SemCor's uses."""
        return in_proportion({s: s.count + (1 / s.number if s.is_ranked else 0.5) for s in self})

    @cached_property
    def rarest(self) -> float:
        return min(self.shares.values(), default=1)

    @cached_property
    def synsets(self) -> set[str]:
        return {sense.synset for sense in self}

    @cached_property
    def keys(self) -> str:
        """Their keys, a line each."""
        return "\n".join(sense.key for sense in self)


def in_proportion(amounts: dict[Sense, float]) -> dict[Sense, float]:
    total = sum(amounts.values())
    return {sense: amount / total for sense, amount in amounts.items()}


NO_SENSE = Sense("NOTA", synset="NOTA", lemma="", pos="", gloss="none of the word's senses")
"""The answer that no sense fits. It agrees with itself, and disputes any sense."""
NO_TARGET = Sense("NOT_A_TARGET", "NOT_A_TARGET", "", "", gloss="this word should not be annotated")
"""The answer that a word is no target, as a name or a word in the wrong class is."""
