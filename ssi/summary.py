"""A result in a few sentences."""

from collections import Counter

from ssi.adjudication import Result
from ssi.decisions import Status
from ssi.text import counted


def summary(result: Result) -> list[str]:
    statuses = Counter(decision.status for decision in result)
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    lines = [f"{counted(len(result), 'item')}: {counts}."]
    if reasons := Counter(d.reason for d in result if d.status is Status.UNDECIDED):
        lines.append(
            f"Undecided: {', '.join(f'{why} ({n:,})' for why, n in reasons.most_common())}."
        )
    return lines
