"""Where a project stands, and what to do next."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.sample import sample_notice
from ssi.corpus.summary import overruling
from ssi.engine.asking import Wanted, careful_among, who_has_had
from ssi.engine.earlier import Earlier
from ssi.engine.final import needs_second_opinion
from ssi.engine.forecast import forecast_of
from ssi.engine.tasks import waiting_for
from ssi.evaluation.intervals import agreement_intervals
from ssi.evaluation.spot_check import bound_of
from ssi.methods.combined.prospects import Prospects
from ssi.support.wording import counted, natural, some
from ssi.work.events import ACCEPTED, REVIEWED
from ssi.work.tasks import POOLED, outstanding, pooled_answers

Status = dict[str, Any]
"""What `ssi status --json` prints."""
Step = tuple[str, str]
"""A command, and why it comes next."""


def status_of(
    panel: Panel, earlier: Earlier, prospects: Prospects, method: str, texts: int
) -> Status:
    """`texts` is the number of plain texts among the annotations."""
    items, stored, share = list(panel.items()), panel.stored, panel.rules.second_opinion_share
    waiting = [item for item in items if not item.review]
    dealt, pooled = stored.dealt, {task.item for task in stored.pool.values()}
    unanswered = [item for item in waiting if item.senses and not (item.answers or item.reopened)]
    undealt = [item for item in unanswered if item.id not in dealt]
    reviews = Counter(item.review.status for item in items if item.review)
    pairwise, alpha = agreement_intervals(items)
    bound, affected = bound_of(panel, method, earlier.moved), panel.inventory.history.affected
    status = {
        "items": len(items),
        "agreed": sum(len(item.answers) > 1 and not item.disputed for item in items),
        "disputed": sum(item.disputed for item in items),
        "single": sum(len(item.answers) == 1 for item in items),
        "unanswered": sum(not item.answers for item in items),
        "reviewed": reviews[REVIEWED],
        "accepted": reviews[ACCEPTED],
        "batches": batches_of(panel),
        "open": {
            "to_settle": _ids(
                i for i in waiting if i.answers and not i.reopened and i.id not in earlier.kept
            ),
            "disputes": _ids(item for item in waiting if item.disputed and not item.reopened),
            "reopened": {item.id: item.reopened for item in waiting if item.reopened},
            "noted": _ids(item for item in waiting if item.is_queried),
            "skipped": _ids(i for i in set(unanswered) - set(undealt) if not i.awaited),
            "second_opinions": _ids(item for item in items if needs_second_opinion(item, share)),
            "to_deal": _ids(undealt),
        },
        "agreement": {
            "pairwise": pairwise._asdict(),
            "alpha": alpha._asdict(),
            "sample": sample_notice(items),
        },
        "forecast": forecast_of(panel, prospects),
        "budget": budget_of(panel),
        "bound": bound and bound._asdict() | {"text": str(bound)},
        "sense_changes": [
            {"kind": change.kind, "change": str(change), "items": sorted(ids, key=natural)}
            for change, ids in affected.items()
        ],
        "corrections": [
            {"before": old, "after": new.text} for old, new in stored.corrections.items()
        ],
        "overruled": {item.id: overruling(item) for item in items if item.overruled},
        "warnings": [*(faults := panel.faults()), *dict.fromkeys(stored.warnings)],
    }
    late = waiting_for(panel, only_unreturned=True)
    pool = _of_the_pool(panel, prospects, pooled) if pooled else None
    command, why = _next(status, late, any(item.awaited for item in unanswered), texts, pool)
    if faults:
        command, why = "ssi status", f"Nothing can be released until this is mended. {faults[0]}"
    return status | {"waiting_for": late, "next": command, "why": why}


def budget_of(panel: Panel) -> dict[str, Any] | None:
    """That of `--overlap auto`, if the project has one."""
    if not (rules := panel.rules).budgets:
        return None
    spent, names = (
        len(pooled_answers(panel.stored.tasks.values())),
        [*rules.pooled_annotators.values()],
    )
    text = f"The pages have asked for {spent:,} of the {counted(rules.budget, 'answer')} in the budget."
    return {"answers": rules.budget, "spent": spent, "annotators": names, "text": text}


def batches_of(panel: Panel) -> list[dict[str, Any]]:
    """For each annotator of each: their answers, and of any tasks how many they got and still have."""
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    sizes: dict[str, set[str]] = defaultdict(set)
    tasks = panel.stored.tasks.values()
    for task in tasks:
        own = counts[task.batch][task.annotator]
        own["dealt"] += task.purpose != POOLED
        own["answered"] += task.is_answered
        sizes[task.batch].add(task.item)
    dealt = {(task.item, task.annotator.casefold()) for task in tasks}
    for item in panel.items():
        for name in (name for name in item.answers if (item.id, name.casefold()) not in dealt):
            counts[item.batch][name]["answered"] += 1
        sizes[item.batch].add(item.id)
    for task in outstanding(tasks):
        counts[task.batch][task.annotator]["outstanding"] += 1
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


def _of_the_pool(panel: Panel, prospects: Prospects, pooled: set[str]) -> Step | None:
    """What `--overlap auto` needs. It is done once the last to answer can be given nothing more."""
    rules, answers = panel.rules, pooled_answers(panel.stored.tasks.values())
    wants = [w for w in Wanted.of(panel, prospects).undealt(panel) if w.item.id in pooled]
    left, unanswered = rules.budget - len(answers), sum(not want.after for want in wants)
    if left <= 0:
        why = f"The budget is spent, and nobody has answered {counted(unanswered, 'item')}."
        return (f"ssi tasks --overlap auto --budget {unanswered}", why) if unanswered else None
    names, had = careful_among(rules.pooled_annotators.values(), prospects), who_has_had(panel)
    times = {t.annotator.casefold(): t.turn[1] for t in sorted(answers, key=lambda t: t.turn[1])}
    last = max(map(str.casefold, names), key=lambda name: times.get(name, ""), default="")
    if unanswered or any(last not in had[want.item.id] for want in wants):
        asking = f"The annotators' pages may ask for {counted(left, 'more answer')}."
        return "ssi serve", f"{asking} `ssi review` need not wait for those."
    return None


def _next(status: Status, late: list[str], is_held_up: bool, texts: int, pool: Step | None) -> Step:
    still = status["open"]
    if not status["items"]:
        return (
            f"ssi tasks {'TEXT ' * (not texts)}--annotators ann,bob",
            "Deal out a text, or move your annotators' files into annotations/.",
        )
    if pool:  # a review would be wasted on a dispute that another answer is about to end
        return pool
    if still["to_settle"]:
        new = counted(len(still["to_settle"]), "item")
        return "ssi adjudicate", f"The answers or the sentences of {new} are new."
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
