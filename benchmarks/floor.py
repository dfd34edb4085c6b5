"""How far `combined` is above the majority on simulated crowds with bare labels and no text."""

import random
from collections.abc import Iterable, Mapping
from statistics import fmean

import ssi
from crowds import CROWDS, answers, bare_items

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
        votes, label = decision.item.votes(), right[decision.item.id]
        most = [sense for sense in votes if votes[sense] == max(votes.values())]
        best = [c.sense for c in decision.candidates if c.score == decision.candidates[0].score]
        found.append(fmean(s.key == label for s in best) - fmean(s.key == label for s in most))
    return found


def gain(crowd: str, size: int, seeds: int) -> float:
    """In points, over the disputes of all the seeds."""
    settings, found = ssi.Settings(without=["flags"], chains=False), []
    for seed in range(seeds):
        corpus, right = simulated(crowd, size, seed)
        found += gains(ssi.adjudicate(corpus, None, settings), right)
    return 100 * fmean(found)
