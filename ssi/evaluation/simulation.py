"""Simulated disputes (section 5.1.1): one annotator gives the gold sense, the other a rival."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.evaluation.clusters import Clusters
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError
from ssi.targets.contexts import Context

SECOND_DISPUTE = 0.15
"""The chance of a second dispute in a sentence. The paper has 1.05 to 1.2 disputes a sentence."""
_NAME_CLASSES = {"person", "group", "location"}


@dataclass(frozen=True)
class Recipe:
    seed: int
    level: str = "random"
    clusters: Clusters | None = None
    rate: float | None = None
    """The share of the words with a possible rival that are disputed."""
    balanced: bool = False
    """Whether the rival is as often the more frequent sense as the less."""
    adverbs: bool = False
    disputes: int | None = None
    """Stop after the sentence that reaches this many."""

    def __post_init__(self) -> None:
        levels = ("random", *(self.clusters.levels if self.clusters else ()))
        if self.level not in levels:
            offer = f"this file has {', '.join(levels[1:])}" if self.clusters else "give --clusters"
            raise InputError(
                f"the level '{self.level}' needs a sense-cluster file that has it; {offer}"
            )

    def rivals(self, item: Item, gold: list[Sense]) -> list[Sense]:
        is_name = item.lemma in _NAME_CLASSES and not item.word.lower().startswith(item.lemma)
        if gold[0] not in item.senses or is_name or (item.pos == "r" and not self.adverbs):
            return []
        others = [sense for sense in item.senses if sense.synset not in {s.synset for s in gold}]
        if self.clusters and self.level != "random":
            return [sense for sense in others if self.clusters.level(gold[0], sense) == self.level]
        return others


@dataclass
class Simulation:
    contexts: list[Context] = field(default_factory=list)
    gold: dict[str, list[Sense]] = field(default_factory=dict)
    answers: tuple[dict[str, list[Sense]], ...] = field(default_factory=lambda: ({}, {}))
    disputes: int = 0


def simulate(panel: Panel, gold: Mapping[str, list[Sense]], recipe: Recipe) -> Simulation:
    draw = random.Random(recipe.seed)
    simulation = Simulation()
    lead = 0  # rivals more frequent than gold, less those that are rarer
    for context in panel.contexts:
        items = [item for item in items_in(context) if item.id in gold]
        rivals = {item: found for item in items if (found := recipe.rivals(item, gold[item.id]))}
        if recipe.rate is None:
            wanted = 1 + (draw.random() < SECOND_DISPUTE)
        else:
            wanted = sum(draw.random() < recipe.rate for _ in rivals)
        disputed: dict[Item, Sense] = {}
        for _ in range(wanted):
            options = {item: senses for item, senses in rivals.items() if item not in disputed}
            side = (draw.choice([1, -1]) if not lead else -lead) if recipe.balanced else 0
            if side:
                options = {
                    item: fitting
                    for item, senses in options.items()
                    if (
                        fitting := [
                            s for s in senses if side * (s.count - gold[item.id][0].count) > 0
                        ]
                    )
                }
            if options:
                item = draw.choice(list(options))
                disputed[item] = draw.choice(options[item])
                lead += side
        for item in items:
            simulation.gold[item.id] = gold[item.id]
            senses = [gold[item.id][0], disputed.get(item, gold[item.id][0])]
            draw.shuffle(senses)  # so that neither annotator is the right one
            for answers, sense in zip(simulation.answers, senses, strict=True):
                answers[item.id] = [sense]
        simulation.contexts.append(context)
        simulation.disputes += len(disputed)
        if recipe.disputes and simulation.disputes >= recipe.disputes:
            break
    if not simulation.disputes:
        raise InputError("no word in this corpus has a rival sense of the kind asked for")
    return simulation
