"""Accuracy against answers bought, on real crowds, and how well SSI foretells it.

It needs the group `benchmark`, and writes `docs/asking.svg`.
"""

import tempfile
import warnings
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from statistics import fmean

import numpy as np
from matplotlib.figure import Figure

import ssi
import ssi_loader
from common import markdown, weights_without
from replay import SYSTEMS_PANEL, Crowd, Replay, active_lab
from ssi.engine.asking import Wanted
from ssi.evaluation.intervals import agreement_intervals
from ssi.evaluation.plots import svg
from ssi.support.home import cache_folder

WITH_TEXT = "container", "location", "artifact"
ORDERS = {"masc-nine": 5, **dict.fromkeys(WITH_TEXT, 10), SYSTEMS_PANEL: 2}
ROUNDS, REVIEWS = 8, 50
SSI, FIXED, VOTE, LEAD, ACTIVE = (
    "SSI asks",
    "Fixed overlap, SSI settles",
    "Fixed overlap, majority",
    "Until a sense leads by two",
    "ActiveLab",
)
Curves = dict[str, list[tuple[float, float]]]
"""For each way of asking: the answers an item, and the accuracy."""


def curves_of(crowd: Crowd, seed: int) -> tuple[Curves, list[float]]:
    """With pairwise agreement: of all the crowd's answers, as SSI says it, and of those bought."""
    curves: Curves = defaultdict(list)
    replay = Replay(crowd, seed)
    for done in range(ROUNDS + 1):
        if done % 2 == 0:
            curves[SSI].append(
                (replay.answers_an_item, replay.accuracy(result := replay.settled()))
            )
        replay.ask_a_round()
    bought = [item.with_answers(item.answers) for item in result.panel.items()]
    groups = crowd.everyone.items(), result.panel.items(), bought
    agreement = [agreement_intervals(list(items))[0].value or 0 for items in groups]

    replay = Replay(crowd, seed)
    for overlap in range(1, 6):
        curves[VOTE].append((overlap, replay.majority()))
        curves[FIXED].append((overlap, replay.accuracy(replay.settled())))
        replay.buy(replay.left, len(replay.left))

    replay = Replay(crowd, seed)
    while replay.buy([i for i, v in replay.votes.items() if _lead([*v.values()]) < 2], 10**9):
        pass
    curves[LEAD].append((replay.answers_an_item, replay.majority()))
    if crowd.name in WITH_TEXT:
        with redirect_stdout(None):  # its remarks on annotators who overlap with no one
            found = list(active_lab(Replay(crowd, seed), ROUNDS))
        curves[ACTIVE] = [(1 + done / 4, found[done]) for done in range(0, ROUNDS + 1, 2)]
    return curves, agreement


def _lead(votes: list[int]) -> int:
    first, second, *_ = sorted([*votes, 0], reverse=True)
    return first - second


def forecasts_of(crowd: Crowd, seed: int, rounds: int) -> list[float]:
    """After some rounds and 50 random reviews: errors, and what four rounds or a tenth's reviews mend.

    Each figure is given as it was foretold, and then as it was.
    """
    replay, size = Replay(crowd, seed), len(crowd.answers)
    for _ in range(rounds):
        replay.ask_a_round()
    with tempfile.TemporaryDirectory() as folder:
        drawn = replay.draw.sample(sorted(crowd.answers), REVIEWS)
        replay.reviews = [Path(folder, "reviewer.key")]
        replay.reviews[0].write_text("".join(f"{i} {crowd.gold[i][0].key}\n" for i in drawn))
        result = replay.settled()
        decisions = {decision.item.id: decision for decision in result}
        prospects = crowd.engine.prospects(result.panel, decisions, result.measures)
        wrong = {i.id: chance for i, chance in prospects.wrong.items() if not i.known}
        queue = sorted(wrong, key=lambda id_: decisions[id_].confidence or 0)[: size // 10]
        found = sum(not crowd.is_right(i, (s.synset for s in decisions[i].senses)) for i in queue)
        wants = Wanted.of(result.panel, prospects).undealt(result.panel)[:size]
        for _ in range(4):
            replay.ask_a_round()
        before, after = (size * (1 - replay.accuracy(r) / 100) for r in (result, replay.settled()))
    by_reviews = sum(sorted(wrong.values(), reverse=True)[: size // 10])
    return [
        sum(wrong.values()),
        before,
        sum(w.worth for w in wants),
        before - after,
        by_reviews,
        found,
    ]


def mean_of(several: list[Curves]) -> Curves:
    means = {way: np.mean([curves[way] for curves in several], axis=0) for way in several[0]}
    return {way: [(x, y) for x, y in points.tolist()] for way, points in means.items()}


def accuracy_table(curves: dict[str, Curves]) -> str:
    def cells(own: Curves, way: str, places: list[int]) -> str:
        return "; ".join(f"{own[way][k][1]:.1f}" for k in places) if way in own else "–"

    headings = ["", "Majority of 3; 5", "SSI settles 2; 3", "Lead by two", "ActiveLab at 2; 2.5; 3"]
    rows = [
        [
            name,
            cells(own, VOTE, [2, 4]),
            cells(own, FIXED, [1, 2]),
            "{1:.1f} at {0:.1f}".format(*own[LEAD][0]),
            cells(own, ACTIVE, [2, 3, 4]),
            cells(own, SSI, [1, 2, 3, 4]),
            f"{own[SSI][-1][0]:.1f}",
        ]
        for name, own in curves.items()
    ]
    return markdown([*headings, "SSI asks, at 1.5; 2; 2.5; 3", "It stops at"], rows)


def plot(curves: dict[str, Curves]) -> str:
    figure = Figure((9, 3.4), layout="constrained")
    colours = {SSI: "#0072b2", ACTIVE: "#009e73", VOTE: "#888888", LEAD: "#d55e00"}
    for axes, (title, own) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        for way in (way for way in colours if way in own):
            axes.plot(
                *zip(*own[way], strict=True), "o-", markersize=4, color=colours[way], label=way
            )
        axes.set(title=title, xlabel="Answers bought for each item", ylabel="Accuracy (%)")
    return svg(figure)


def main() -> None:
    warnings.simplefilter("ignore")  # cleanlab's, of rare classes
    curves, agreements, forecasts = {}, [], []
    with ssi_loader.connect() as graph:
        engine = ssi.Engine(graph, ssi.Settings(cache=cache_folder(), chains=False))
        for name, orders in ORDERS.items():
            crowd = Crowd(name, engine)
            with weights_without("" if name == SYSTEMS_PANEL else crowd.source):
                own, agreed = zip(*(curves_of(crowd, seed) for seed in range(orders)), strict=True)
                curves[f"`{name}`"] = mean_of(list(own))
                agreements.append([f"`{name}`", *(f"{x:.1f}" for x in np.mean(agreed, axis=0))])
                for rounds in 0, 2:
                    runs = [forecasts_of(crowd, seed, rounds) for seed in range(orders)]
                    means = [f"{fmean(column):.0f}" for column in zip(*runs, strict=True)]
                    pairs = map("; ".join, zip(means[::2], means[1::2], strict=True))
                    forecasts.append([f"`{name}`, at {1 + rounds / 4:g}", *pairs])
    three = curves["Mean of the three"] = mean_of([curves[f"`{name}`"] for name in WITH_TEXT])
    print(accuracy_table(curves), end="\n\n")
    print(markdown(["", "Errors", "Mended by answers", "Mended by reviews"], forecasts), end="\n\n")
    print(
        markdown(
            ["", "All the crowd's answers", "As SSI says it", "All that were bought"], agreements
        )
    )
    shown = {"Three crowds of five, with text": three, "MASC, with no text": curves["`masc-nine`"]}
    Path(__file__).parents[1].joinpath("docs", "asking.svg").write_text(plot(shown))


if __name__ == "__main__":
    main()
