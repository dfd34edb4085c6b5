"""Precision, recall and F1 (Navigli 2008, section 5.1.1)."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ssi.corpus.documents import Answer
from ssi.corpus.lookup import senses_of_answer
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.names import Key, Numbered, is_name, parse_name
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError


class Tally(NamedTuple):
    right: float
    answered: int
    items: int

    @classmethod
    def of(cls, credits: Iterable[float | None]) -> "Tally":
        """From each item's credit, which is `None` where no answer was given."""
        listed = list(credits)
        given = [credit for credit in listed if credit is not None]
        return cls(sum(given), len(given), len(listed))

    @property
    def precision(self) -> float:
        return 100 * self.right / self.answered if self.answered else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.right / self.items if self.items else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.answered + self.items) if self.items else 0.0

    def as_json(self) -> dict[str, float]:
        figures = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        counts = {"items": self.items, "answered": self.answered}
        return {name: round(figure, 2) for name, figure in figures.items()} | counts


def credit(answer: Iterable[Sense], gold: Collection[str]) -> float | None:
    """1 for a sense whose synset is one of gold's. Several senses share the point."""
    synsets = {sense.synset for sense in answer}
    return len(synsets.intersection(gold)) / len(synsets) if synsets else None


def _names_word(name: str, sense: Sense) -> bool:
    return name == sense.key or (is_name(name) and isinstance(parse_name(name), Key | Numbered))


def score(gold: Mapping[str, Answer], answers: Mapping[str, Answer], inventory: Inventory) -> Tally:
    """Answers to items that gold lacks are not scored."""
    if answers and not gold.keys() & answers.keys():
        raise InputError(f"{next(iter(answers.values())).origin}: no answer matches a gold item")
    inventory.fetch_named(name for a in (*gold.values(), *answers.values()) for name in a.names)

    def item_credit(item: str) -> float | None:
        right = senses_of_answer(gold[item], "", "", inventory)
        if item not in answers:
            return None
        # A synset's name or offset does not say which of its words the item is.
        names_word = gold[item].lemma or _names_word(gold[item].names[0], right[0])
        given = senses_of_answer(
            answers[item], right[0].lemma if names_word else "", right[0].pos, inventory
        )
        fitting, meant = ([s.cluster or s.synset for s in each] for each in (right, given))
        if not (weights := answers[item].weights):
            return len({*meant} & {*fitting}) / len({*meant})
        # As in Senseval's scorer, the point is shared by the weights.
        earned = (weight for sense, weight in zip(meant, weights, strict=True) if sense in fitting)
        return sum(earned) / sum(weights)

    return Tally.of(map(item_credit, gold))
