"""How likely each item is to be wrong under the newest fit, and what more answers would mend.

A project's suggestions stay put, but later answers and reviews show more of who is right. So the
votes are weighed again here. The text is not read again: each candidate has what it said.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ssi.evidence import EvidenceSet
from ssi.evidence.cases import Cases
from ssi.evidence.hand_set import WIDE_SPREAD
from ssi.evidence.options import Array, Mask
from ssi.evidence.votes import CHOSEN, IN_DISPUTE
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import lessons_in, safe_default
from ssi.methods.combined.learning import as_learnt, right_rows
from ssi.methods.combined.logit import Examples, Prior, estimate, weighted
from ssi.methods.combined.worth import worths
from ssi.targets.target import Target


class Suggested(NamedTuple):
    """What is needed here of an item's suggestion, with its senses under their keys."""

    senses: Collection[str]
    from_text: Mapping[str, float]


class Prospects(NamedTuple):
    wrong: Mapping[Target, float] = {}
    """For each item that has answers: the chance that the sense which it has now is wrong."""
    worths: Mapping[Target, list[float]] = {}
    """The errors that each of its next few answers is expected to mend."""
    doubt: float = 0
    """As in `Measures`."""
    checked: Collection[str] = ()
    """The ids of the items whose known senses have corrected the chances."""
    careless: Collection[str] = ()
    chances: Mapping[Target, list[float]] = {}
    """Those of each item's chosen senses, in their order."""


def prospects(run: Run, suggested: Mapping[str, Suggested]) -> Prospects:
    """`suggested` is by id. `run.earlier` is the latest fit that read the text: its ratings stay."""
    items = {item: c for c in run.contexts for item in c.items if item.answers}
    if not items:
        return Prospects()
    fit = safe_default(run)
    if run.earlier:
        fit = replace(fit, ratings=run.earlier.ratings, frequency=run.earlier.frequency)
    cases = EvidenceSet(run.sources, fit.likeness).measured(Cases(items, fit.consensus))
    log_odds = fit.log_odds(cases) - fit.from_the_text(cases)
    for item, (_, from_text) in ((i, suggested[i.id]) for i in items if i.id in suggested):
        if any(from_text.values()):
            log_odds[cases.rows(item, item.chosen)] += [
                from_text.get(s.key, 0) for s in item.chosen
            ]
    taught = as_learnt(cases, cases.chances(log_odds), items, lessons_in(items))
    known, right = right_rows(cases, taught)
    chances, doubt = _corrected(fit, cases, log_odds, known, right)

    def standing(item: Target) -> Sequence[Sense]:
        keys = suggested[item.id].senses if item.id in suggested else ()
        return item.known.senses if item.known else [s for s in item.chosen if s.key in keys]

    held = cases.sums(chances * cases.marking({item: standing(item) for item in items}))
    held = np.where(held > 0, held, cases.most(chances * cases.is_chosen)[cases.starts])
    wrong = dict(zip(items, (1 - held).clip(0).round(6).tolist(), strict=True))
    worth = dict(zip(items, worths(cases, log_odds, known, right).tolist(), strict=True))
    listed = chances.tolist()
    chosen = {item: [listed[row] for row in cases.rows(item, item.chosen)] for item in items}
    careless = [name for name, rating in fit.ratings.items() if rating.careless]
    return Prospects(wrong, worth, doubt, {item.id for item in taught}, careless, chosen)


def _corrected(
    fit: Fit, cases: Cases, log_odds: Array, rows: Mask, right: Mask
) -> tuple[Array, float]:
    """The chances and their doubt, once reviews have shown how sure of this crowd to be."""
    terms = {name: cases.terms.get(name, 0 * log_odds) for name in (CHOSEN, IN_DISPUTE)}
    terms["so far"] = log_odds
    spreads = {CHOSEN: WIDE_SPREAD, IN_DISPUTE: fit.doubt, "so far": WIDE_SPREAD / 2}
    examples = Examples(cases, terms, right.astype(float)).among(rows)
    moves = estimate(examples, {"so far": 1}, [Prior(spreads)]).weights
    chances = cases.chances(weighted(terms, moves, len(rows)))
    sure = cases.most(chances * cases.is_chosen)[cases.starts][rows[cases.starts]]
    return chances, float((fit.doubt**-2 + sure @ (1 - sure)) ** -0.5)
