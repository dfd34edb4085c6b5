"""A result in a few sentences."""

from collections import Counter
from collections.abc import Mapping
from heapq import nlargest

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.methods.combined.confidence import expected_errors
from ssi.methods.combined.fit import Rating
from ssi.methods.combined.ratings import reviews_needed, rivals_for_best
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
    undisputed = [d for d in result if d.status in (Status.AGREED, Status.SINGLE)]
    if undisputed and result.measures:
        chances = [1 if d.confidence is None else d.confidence for d in undisputed]
        low, high = expected_errors(chances, result.measures.doubt)
        lines.append(
            f"Expect {low:,} to {counted(high, 'error')} among the {len(undisputed):,} not in dispute."
        )
    if reasons := Counter(
        d.reason.partition(":")[0] for d in result if d.status is Status.UNDECIDED
    ):
        lines.append(
            f"Undecided: {', '.join(f'{why} ({n:,})' for why, n in reasons.most_common())}."
        )
    ratings = result.measures.ratings if result.measures else {}
    lines += [*_ratings(ratings), *_who_is_best(result, ratings)]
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


def _who_is_best(result: Result, ratings: Mapping[str, Rating]) -> list[str]:
    items = [decision.item for decision in result if decision.item.answers]
    disputes = [item for item in items if item.disputed]
    known = sum(bool(item.lesson or (item.known and item.known.is_checked)) for item in disputes)
    names, needed = rivals_for_best(ratings, len(items)), reviews_needed(len(disputes), len(items))
    if len(names) < 2 or not known < needed < len(disputes):
        return []
    return [
        f"The votes cannot tell who is best of {some(list(map(shown, names)))}, and a better one may "
        f"be outvoted. About {counted(needed - known, 'more review' if known else 'review')} of "
        "disputes would tell, and the next run would learn from them."
    ]


def urgency(decision: Decision) -> float:
    """The order for review: the undecided first, then the least confident."""
    if decision.status is Status.UNDECIDED:
        return -1
    return 1 if decision.confidence is None else decision.confidence
