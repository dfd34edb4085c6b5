"""A result in a few sentences."""

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.methods.combined.confidence import expected_errors
from ssi.methods.combined.fit import Rating
from ssi.support.wording import counted, some
from ssi.targets.judgements import shown

_RATINGS_SHOWN = 8


def summary(result: Result) -> list[str]:
    statuses = Counter(decision.status for decision in result)
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    lines = [f"{counted(len(result), 'item')}: {counts}."]
    if result.is_audit:
        return [*lines, *_findings(result)]
    settled = [decision for decision in result if decision.status is Status.ADJUDICATED]
    if settled:
        line = f"Settled {len(settled):,}"
        if result.panel.annotators:
            line += f", {sum(d.against_majority for d in settled):,} against a majority"
        if result.measures:
            low, high = expected_errors(
                [decision.confidence or 0 for decision in settled], result.measures.doubt
            )
            line += f". Expect {low:,} to {counted(high, 'error')} among them"
        if close := sum(decision.too_close for decision in settled):
            line += f"; {close:,} too close to call"
        lines.append(line + ".")
    if reasons := Counter(
        d.reason.partition(":")[0] for d in result if d.status is Status.UNDECIDED
    ):
        lines.append(
            f"Undecided: {', '.join(f'{why} ({n:,})' for why, n in reasons.most_common())}."
        )
    lines += _ratings(result.measures.ratings if result.measures else {})
    reopened = [f"{d.item.id} is open again; {d.reason}." for d in result if d.item.reopened]
    overruled = [overruling(d.item) for d in result if d.item.overruled]
    lines += [*reopened[:10], *overruled[:10]]
    if flagged := [decision.item.id for decision in result if decision.flag]:
        lines.append(
            f"Flagged, as the evidence favours a sense that nobody chose: {some(flagged)}."
        )
    if doubtful := sorted(
        (d for d in result if (d.item.disputed or d.item.reopened) and not d.item.review),
        key=urgency,
    ):
        lines.append(f"Review first: {', '.join(decision.item.id for decision in doubtful[:5])}.")
    return lines


def overruling(item: Item) -> str:
    return f"The lead's ruling on {item.id} stands, although {item.overruled}."


def _findings(result: Result) -> list[str]:
    ranked = [decision for decision in result.ranked() if decision.status is Status.AUDITED]
    first = ranked[:100]
    expected = sum(1 - (decision.confidence or 0) for decision in first)
    return [
        f"The evidence prefers another sense for {counted(sum(bool(d.flag) for d in ranked), 'tag')}.",
        f"In a corpus as careful as Senseval's, about {expected:.0f} of the first {len(first)} would "
        f"be wrong. Review first: {', '.join(decision.item.id for decision in first[:5])}.",
    ]


def _ratings(ratings: Mapping[str, Rating]) -> list[str]:
    if not any(rating.disputes for rating in ratings.values()):
        return []
    ranked = sorted(ratings.items(), key=lambda both: -both[1].accuracy)
    # Of a crowd, those who are surely good, and not those who answered one item well.
    surest = nlargest(_RATINGS_SHOWN, ratings, key=lambda name: ratings[name].low)
    listed = [f"{shown(name)} {rating}" for name, rating in ranked if name in surest]
    rest = "; `ssi agreement` lists the rest" if ranked[_RATINGS_SHOWN:] else ""
    careless = [
        f"{shown(name)} looks careless, and {r.careless}." for name, r in ranked if r.careless
    ]
    return [f"Estimated accuracy: {', '.join(listed)}{rest}.", *careless[-_RATINGS_SHOWN:]]


def urgency(decision: Decision) -> float:
    """The order for review: the undecided first, then the least confident."""
    return -1 if decision.status is Status.UNDECIDED else decision.confidence or 0
