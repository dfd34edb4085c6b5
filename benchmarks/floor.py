"""How far `combined` is above the majority on simulated crowds."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import ssi
from crowds import CROWDS, answers, ballots, bare_items, leaders
from ssi.chains.search import Lexicons

SEEDS = {20: 400, 100: 100, 1_000: 12, 5_000: 3}
"""By the panel's size. Smaller panels vary more, and so get more draws."""


def simulated(crowd: str, size: int, seed: int) -> tuple[ssi.Corpus, dict[str, str]]:
    """A corpus, and each item's right label."""
    draw, rows, right = random.Random(f"{crowd} {size} {seed}"), [], {}
    for place, (lemma, labels, label) in enumerate(bare_items(size, draw)):
        right[item := f"i{place}"] = label
        rows += [
            {"item": item, "lemma": lemma, "annotator": name, "sense": "|".join(given)}
            for name, given in answers(CROWDS[crowd], labels, label, draw).items()
        ]
    return ssi.from_rows(rows, labels=()), right


def gains(decisions: Iterable[ssi.Decision], right: Mapping[str, str]) -> list[float]:
    """On each dispute, how much more right SSI is than the majority. A tie counts as a draw."""
    found = []
    for decision in (decision for decision in decisions if decision.item.disputed):
        most, label = leaders(decision.item.votes), right[decision.item.id]
        best = leaders({c.sense: c.score or 0 for c in decision.candidates})
        found.append(fmean(s.key == label for s in best) - fmean(s.key == label for s in most))
    return found


def gain(crowd: str, size: int, seeds: int) -> float:
    """In points, over the disputes of all the seeds, with bare labels and no text."""
    settings, found = ssi.Settings(without=["flags"], chains=False), []
    for seed in range(seeds):
        corpus, right = simulated(crowd, size, seed)
        found += gains(ssi.adjudicate(corpus, None, settings), right)
    return 100 * fmean(found)


def gain_on_text(engine: ssi.Engine[Lexicons], folder: Path, crowd: str, size: int) -> float:
    """The same, on some of the ambiguous words of a corpus that has gold keys."""
    tagged = engine.panel(ssi.read(folder / "corpus.xml", folder / "gold.key.txt"))
    draw = random.Random(crowd)
    dealt = draw.sample([item for item in tagged.items() if item.senses[1:]], size)
    given = {item.id: ballots(CROWDS[crowd], item, item.chosen[0], draw) for item in dealt}
    panel = tagged.with_answers(lambda item: given.get(item.id, {}))
    panel = replace(panel, annotators=sorted({name for own in given.values() for name in own}))
    right = {item.id: item.chosen[0].key for item in dealt}
    return 100 * fmean(gains(engine.adjudicate(panel), right))
