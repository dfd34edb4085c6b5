"""Where a project stands, and what to do next."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ssi.corpus.documents import Corpus
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.reviews import ACCEPTED, REVIEWED
from ssi.corpus.stored import StoredRun, outstanding
from ssi.engine.fingerprints import first_half
from ssi.engine.reuse import Earlier
from ssi.evaluation.intervals import agreement_intervals
from ssi.evaluation.spot_check import bound_of
from ssi.review.second_opinions import SecondOpinions
from ssi.support.wording import counted, natural, some
from ssi.targets.signature import Signature

Status = dict[str, Any]
"""What `ssi status --json` prints."""


def status_of(
    corpus: Corpus,
    panel: Panel | None,
    earlier: Earlier,
    method: str,
    texts: int,
    seconds: SecondOpinions,
) -> Status:
    """`texts` is the number of plain texts among the annotations."""
    items = list(panel.items()) if panel else []
    waiting = [item for item in items if not item.review]
    settled = earlier.standing({item: first_half(item, Signature()) for item in waiting})
    unanswered = [item for item in waiting if item.senses and not (item.answers or item.reopened)]
    undealt = [i for i in unanswered if not ((s := corpus.stored.items.get(i.id)) and s.dealt)]
    reviews = Counter(item.review.status for item in items if item.review)
    pairwise, alpha = agreement_intervals(items)
    bound = panel and bound_of(panel, method)
    affected = panel.inventory.history.affected if panel else {}
    status = {
        "items": len(items),
        "agreed": sum(len(item.answers) > 1 and not item.disputed for item in items),
        "disputed": sum(item.disputed for item in items),
        "single": sum(len(item.answers) == 1 for item in items),
        "unanswered": sum(not item.answers for item in items),
        "reviewed": reviews[REVIEWED],
        "accepted": reviews[ACCEPTED],
        "batches": batches_of(corpus.stored, items),
        "open": {
            "to_settle": _ids(
                i for i in waiting if i.answers and not i.reopened and i not in settled
            ),
            "disputes": _ids(item for item in waiting if item.disputed and not item.reopened),
            "reopened": {item.id: item.reopened for item in waiting if item.reopened},
            "noted": _ids(item for item in waiting if item.is_queried),
            "skipped": _ids(i for i in set(unanswered) - set(undealt) if not i.awaited),
            "second_opinions": _ids(filter(seconds.is_due, items)),
            "to_deal": _ids(undealt),
        },
        "agreement": {"pairwise": pairwise._asdict(), "alpha": alpha._asdict()},
        "bound": bound and bound._asdict() | {"text": str(bound)},
        "sense_changes": [
            {"kind": change.kind, "change": str(change), "items": sorted(ids, key=natural)}
            for change, ids in affected.items()
        ],
        "corrections": [
            {"before": old, "after": new.text} for old, new in corpus.stored.corrections.items()
        ],
    }
    late = sorted({name for *_, name in outstanding(corpus.stored, only_unreturned=True)})
    command, why = _next(status, late, any(item.awaited for item in unanswered), texts)
    return status | {"waiting_for": late, "next": command, "why": why}


def batches_of(run: StoredRun, items: list[Item]) -> list[dict[str, Any]]:
    """For each annotator of each: their answers, and of any tasks how many they got and still have."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    sizes: dict[str, set[str]] = defaultdict(set)
    for item in items:
        dealt = (stored := run.items.get(item.id)) and stored.dealt
        for (batch, name), task in (dealt or {}).items():
            counts[batch][name].update(dealt=1, answered=task.answered)
            sizes[batch].add(item.id)
        for name in item.answers.keys() - {name for _, name in dealt or ()}:
            counts[item.batch][name]["answered"] += 1
        sizes[item.batch].add(item.id)
    for _, batch, name in outstanding(run):
        counts[batch][name]["outstanding"] += 1
    return [
        {
            "name": batch,
            "items": len(sizes[batch]),
            "annotators": {
                name: {
                    "answered": own["answered"],
                    "dealt": own["dealt"] or None,
                    "outstanding": own["outstanding"],
                }
                for name, own in sorted(counts[batch].items())
            },
        }
        for batch in sorted(sizes, key=natural)
    ]


def _next(status: Status, late: list[str], is_held_up: bool, texts: int) -> tuple[str, str]:
    still = status["open"]
    if not status["items"]:
        return (
            f"ssi tasks {'TEXT ' * (not texts)}--annotators ann,bob",
            "Deal out a text, or move your annotators' files into annotations/.",
        )
    if still["to_settle"]:
        return (
            "ssi adjudicate",
            f"The answers to {counted(len(still['to_settle']), 'item')} are new.",
        )
    if waiting := {*still["disputes"], *still["reopened"], *still["noted"], *still["skipped"]}:
        return "ssi review", f"A person must look at {counted(len(waiting), 'item')}."
    if due := still["second_opinions"]:
        return "ssi serve", f"A second reviewer has yet to decide {counted(len(due), 'item')}."
    if late:
        wait = f"Wait for {some(late)}, and save any returned file over its blank one."
        if {name for batch in status["batches"] for name in batch["annotators"]} <= {*late}:
            return "ssi status", wait
        release = "" if is_held_up else " You can also release without those answers."
        return (
            f"ssi tasks --reassign {shlex.quote(late[0])}",
            f"{wait} If someone will not answer, this deals their tasks to the others.{release}",
        )
    if still["to_deal"]:
        return "ssi tasks", f"Nobody has been given {counted(len(still['to_deal']), 'item')}."
    check = (
        "" if status["bound"] else " `ssi review --spot-check 100` would first measure the rest."
    )
    return "ssi adjudicate --final -o release", f"Nothing waits for a person.{check}"


def _ids(items: Iterable[Item]) -> list[str]:
    return sorted((item.id for item in items), key=natural)
