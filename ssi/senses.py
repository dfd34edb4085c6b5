"""Word senses, as WordNet 3.0 has them."""

from dataclasses import asdict, dataclass, field

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_POS_OF_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_SPELLINGS = {
    "n": "n noun propn nn nns nnp nnps np nps",
    "v": "v verb aux vb vbd vbg vbn vbp vbz",
    "a": "a s j adj adjective jj jjr jjs",
    "r": "r adv adverb rb rbr rbs",
}
_POS_OF_TAG = {tag: pos for pos, tags in _SPELLINGS.items() for tag in tags.split()}


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of one lemma. Senses that share a `synset` are the same answer."""

    key: str
    synset: str = field(compare=False)
    lemma: str = field(compare=False)
    pos: str = field(compare=False)
    number: int = field(default=0, compare=False)
    count: int = field(default=0, compare=False)
    """How often SemCor uses it."""
    gloss: str = field(default="", compare=False)
    examples: tuple[str, ...] = field(default=(), compare=False)
    synonyms: tuple[str, ...] = field(default=(), compare=False)
    degree: int = field(default=0, compare=False)

    def __hash__(self) -> int:
        return hash(self.key)

    @classmethod
    def unknown(cls, key: str) -> "Sense":
        """A key that WordNet 3.0 lacks: it equals only itself, and has no chains."""
        return cls(key, synset=key.lower(), lemma=lemma_of(key), pos=pos_of_key(key))

    @property
    def known(self) -> bool:
        return self.number > 0

    @property
    def name(self) -> str:
        """The papers' notation, `smell#n#1`."""
        return f"{self.lemma}#{self.pos}#{self.number}" if self.known else self.key

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"name": self.name}


def as_lemma(word: str) -> str:
    """WordNet's spelling of a word: lower case, with underscores for spaces."""
    return "_".join(word.replace("’", "'").lower().split())


def lemma_of(key: str) -> str:
    return as_lemma(key.rpartition("%")[0])


def pos_of_key(key: str) -> str:
    return _POS_OF_KEY.get(key.rpartition("%")[2][:1], "")


def pos_of_tag(tag: str) -> str:
    """`n`, `v`, `a` or `r` for a WordNet, Universal or Penn tag; empty for any other."""
    return _POS_OF_TAG.get(tag.strip().lower().rstrip("."), "")
