"""Whether a result is fit to publish."""

import hashlib
from collections import Counter

from ssi.corpus.decisions import Status
from ssi.corpus.item import Item
from ssi.corpus.result import Result
from ssi.engine.beside import check_no_log_is_left_out
from ssi.support.errors import InputError
from ssi.support.wording import counted, some
from ssi.work.events import PLANTED, REVIEWED, live


def check_final(result: Result) -> None:
    """A corpus for publication has no choice of the machine's that a person has not answered for."""
    check_no_log_is_left_out(result.panel)
    if reopened := [f"{d.item.id} ({d.reason})" for d in result if d.item.reopened]:
        raise InputError(
            f"not final: {counted(len(reopened), 'item')} to review again: {some(reopened)}"
        )
    waiting = [
        d
        for d in result
        if d.status is Status.ADJUDICATED or (d.status is Status.UNDECIDED and d.item.disputed)
    ]
    if waiting:
        statuses = Counter(decision.status for decision in waiting)
        kinds = ", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items()))
        raise InputError(
            f"not final: {counted(len(waiting), 'dispute')} neither reviewed nor accepted "
            f"({kinds}): {some([decision.item.id for decision in waiting])}"
        )
    # A word that the lexicon lacks cannot be answered, and holds nothing up.
    unanswered = [d.item for d in result if d.status is Status.UNDECIDED]
    if ids := [item.id for item in unanswered if item.senses or len(unanswered) == len(result)]:
        raise InputError(
            f"not final: nobody has answered or reviewed {counted(len(ids), 'item')}: {some(ids)}. "
            "Are all the annotators' files given?"
        )
    share = result.panel.rules.second_opinion_share
    if ids := [d.item.id for d in result if needs_second_opinion(d.item, share)]:
        raise InputError(
            f"not final: a second reviewer has yet to decide {counted(len(ids), 'item')} "
            f"({some(ids)}). The lead can change that share on their page"
        )


def needs_second_opinion(item: Item, share: int) -> bool:
    """Whether it is among that percentage of the disputes, and only one reviewer has decided it."""
    review = item.review
    if not (share and item.disputed and review and review.status == REVIEWED) or review.is_ruling:
        return False
    is_drawn = int(hashlib.sha256(item.id.encode()).hexdigest(), 16) % 100 < share
    authors = {event.who for event in live(item.history, REVIEWED)}
    return is_drawn and len(authors) == 1 and PLANTED not in authors
