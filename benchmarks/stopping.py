"""When to stop reviewing: whether the spot check's bound holds, and what the queue's order saves."""

import random
from statistics import fmean, median

import ssi
import ssi_loader
from common import DATA, SYSTEMS, markdown, panel
from ssi.corpus.panel import look_up_gold
from ssi.corpus.summary import urgency
from ssi.evaluation.spot_check import Checked, lower_bound
from ssi.formats.read.reading import read_labels
from ssi.support.home import cache_folder
from ssi.support.progress import Silent
from ssi_cypher import Neo4jGraph

PROJECTS, LOOKS, DRAWS_A_LOOK = 400, 16, 25


def errors_in_queue_order(engine: ssi.Engine[Neo4jGraph], name: str) -> list[bool]:
    """The page's open queue, and then the other items, least confident first."""
    result = engine.adjudicate(ssi.read(*panel(name, *SYSTEMS)))
    gold = look_up_gold(
        result.panel, read_labels(DATA / "panels" / name / "gold.key.txt"), Silent()
    )
    return [
        {s.synset for s in d.senses}.isdisjoint(s.synset for s in gold[d.item.id])
        for d in sorted(result, key=lambda d: (not d.needs_review, urgency(d)))
    ]


def project(wrong: list[bool], seed: int, from_queue: int) -> tuple[bool, list[float]]:
    """Whether the bound was ever above the truth, and its gap at each look. Gold is the reviewer."""
    drawn = random.Random(seed).sample(range(len(wrong)), len(wrong))
    reviews: dict[int, Checked] = {}
    gaps = []
    for look in range(LOOKS):
        for k in [k for k in range(len(wrong)) if k not in reviews][:from_queue]:
            reviews[k] = Checked(f"{look:02}a", False, wrong[k])
        for step, k in enumerate([k for k in drawn if k not in reviews][:DRAWS_A_LOOK]):
            reviews[k] = Checked(f"{look:02}b{step:02}", True, wrong[k])
        truth = fmean(not error for k, error in enumerate(wrong) if k not in reviews)
        gaps.append(100 * (truth - lower_bound([reviews.get(k) for k in drawn]).accuracy))
    return min(gaps) < -1e-9, gaps


def reviews_to_mend(wrong: list[bool], share: float) -> str:
    needed = round(share * sum(wrong))
    in_order = [k for k, error in enumerate(wrong, start=1) if error][needed - 1]
    at_random = needed * (len(wrong) + 1) / (sum(wrong) + 1)  # the mean over all orders
    return f"{in_order:,} against {at_random:,.0f}"


def main() -> None:
    with ssi_loader.connect() as graph:
        engine = ssi.Engine(graph, ssi.Settings(chains=False, cache=cache_folder()))
        panels = {name: errors_in_queue_order(engine, name) for name in ("senseval3", "semeval")}
    rows = []
    for name, wrong in panels.items():
        for lead, from_queue in ("only samples", 0), ("also reviews the queue", DRAWS_A_LOOK):
            runs = [project(wrong, seed, from_queue) for seed in range(PROJECTS)]
            gaps = [f"{median(gaps[look] for _, gaps in runs):.1f}" for look in (3, LOOKS - 1)]
            rows.append([f"`{name}`, {lead}", f"{100 * fmean(bad for bad, _ in runs):.1f}", *gaps])
    print(markdown(["Lead", "Ever too high, %", "Gap after 100 draws", "After 400"], rows))
    rows = [
        [f"`{name}`", f"{sum(wrong):,} of {len(wrong):,}"]
        + [reviews_to_mend(wrong, share) for share in (0.25, 0.5)]
        for name, wrong in panels.items()
    ]
    print(markdown(["Panel", "Errors", "Reviews to mend a quarter", "Half"], rows))


if __name__ == "__main__":
    main()
