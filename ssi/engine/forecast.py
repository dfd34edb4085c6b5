"""How many errors to expect in a corpus, and how many of them more answers, or reviews, would mend."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from statistics import fmean
from typing import Any

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.engine.asking import Wanted
from ssi.evidence.hand_set import DOUBTFUL, ENOUGH_REVIEWS, LEAST_WORTH
from ssi.methods.combined.confidence import expected_errors
from ssi.methods.combined.prospects import Prospects
from ssi.support.wording import counted

Forecast = dict[str, Any]
"""As `ssi status --json` prints it."""
_ROUND_NUMBERS = [step * 10**power for power in range(7) for step in (1, 2, 5)]


def forecast_of(panel: Panel, prospects: Prospects) -> Forecast | None:
    """It is `None` unless some item has an answer and no review. A reviewer is taken to be right."""
    unreviewed = (i for i in prospects.wrong if not (i.known and i.known.is_checked))
    if not (wrong := sorted(map(prospects.wrong.__getitem__, unreviewed), reverse=True)):
        return None
    low, high = expected_errors([1 - chance for chance in wrong], prospects.doubt)
    wants = Wanted.of(panel, prospects).undealt(panel)
    answers = _mended(want.worth for want in wants if want.item.answers)
    reviews, rough = _mended(wrong), roughness(panel, prospects)
    said = [
        f"Expect about {counted(round(sum(wrong)), 'error')} ({low:,} to {high:,}) among the "
        f"{counted(len(wrong), 'answered item')} that no one has reviewed.",
        _options(answers, "more answer", len(wrong)) or "No further answer is worth asking for.",
        _options(reviews, "review", len(wrong) // 2),
        rough,
    ]
    return {
        "items": len(wrong),
        "errors": round(sum(wrong), 1),
        "low": low,
        "high": high,
        "answers": answers,
        "reviews": reviews,
        "for_a_reviewer": [item.id for item in for_a_reviewer(panel, prospects)],
        "rough": bool(rough),
        "text": "\n".join(filter(None, said)),
    }


def for_a_reviewer(panel: Panel, prospects: Prospects) -> list[Item]:
    """The doubtful items that more answers would not help, the likeliest error first."""
    items = [
        item
        for item in panel.items()
        if prospects.wrong.get(item, 0) >= DOUBTFUL and not item.review
        if prospects.worths[item][0] < LEAST_WORTH
    ]
    return sorted(items, key=lambda item: -prospects.wrong[item])


def roughness(panel: Panel, prospects: Prospects) -> str:
    """What to say of a forecast until enough random reviews have shown what the crowd gets wrong."""
    items = [item for item in panel.items() if item.answers]
    if (done := _random_reviews(items, prospects)) >= min(ENOUGH_REVIEWS, len(items)):
        return ""
    return (
        f"This is rough until {ENOUGH_REVIEWS} random items have been reviewed, as with "
        f"`ssi review --spot-check {ENOUGH_REVIEWS - done}`."
    )


def _random_reviews(items: list[Item], prospects: Prospects) -> int:
    """Those of spot checks, and those of each reviewer who has not favoured or shunned disputes."""
    drawn, by_source = 0, defaultdict(list)
    for item in items:
        if any(event.sample for event in item.history):
            drawn += bool(item.review)
        elif item.id in prospects.checked:
            by_source[item.known and item.known.source].append(item.disputed)
    usual = fmean([item.disputed for item in items] or [0])
    return drawn + sum(
        len(own)
        for own in by_source.values()
        if abs(fmean(own) - usual) <= 3 * math.sqrt(usual * (1 - usual) / len(own))
    )


def about(errors: float) -> str:
    return f"about {errors:.1f}" if errors < 5 else f"about {errors:,.0f}"


def _mended(worths: Iterable[float]) -> list[dict[str, float]]:
    """The errors that the first so many would mend, for some round numbers and for all of them."""
    totals = list(accumulate(worths))
    counts = [count for count in _ROUND_NUMBERS if count < len(totals)] + [len(totals)]
    return [{"count": count, "mended": round(totals[count - 1], 1)} for count in counts if count]


def _options(curve: list[dict[str, float]], noun: str, most: int) -> str:
    """Two points of a curve, in words."""
    points = [point for point in curve if point["count"] <= max(1, most)][::-2][:2][::-1]
    said = [(counted(int(point["count"]), noun), about(point["mended"])) for point in points]
    return ", and ".join(f"{count} would mend {mended}" for count, mended in said) + "." * bool(
        said
    )
