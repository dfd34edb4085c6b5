"""What known senses teach: they move the weights and the confidence."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from ssi.evidence.consensus import Lessons
from ssi.lexicon.senses import Sense
from ssi.methods.combined.adapting import (
    FREQUENCY_SPREAD,
    SCALE_SPREAD,
    Variances,
    annotator_spreads,
    grouped,
    moved,
    neutral_weights,
    scaled,
    variances_in,
)
from ssi.methods.combined.confidence import calibrated, confidence
from ssi.methods.combined.fit import FREQUENCY, Fit
from ssi.methods.combined.logit import Example, Prior, estimate
from ssi.methods.combined.survey import Case
from ssi.methods.combined.weights import TEXT
from ssi.targets.target import Target

_FOLDS = 5
_LEAST_CONFIRMED = 0.2
"""A source that confirms a smaller share of SSI's choices has recorded only its corrections."""


def learnt(
    fit: Fit, settled: Sequence[Case], lessons: Lessons, held: Collection[str]
) -> tuple[Fit, Variances, Lessons]:
    """From disputes whose senses are known. Annotators who are `held` keep their weights.

    It also gives the answers that it has learnt from.
    """
    checked = _fair_samples(fit, [case for case in settled if case.item.id not in lessons])
    lessons = {**lessons, **{case.item.id: case.item.settled for case in checked}}
    if not (taught := [case for case in settled if case.item.id in lessons]):
        return fit, {}, lessons
    right = _right_if_unseen(fit, taught, lessons, held)
    fit, variances = _taught(fit, taught, lessons, held)
    tested = [(marked(fit, case, ())[0], right[case.item]) for case in taught]
    return calibrated(fit, tested), variances, lessons


def _taught(
    fit: Fit, disputes: Sequence[Case], lessons: Lessons, held: Collection[str]
) -> tuple[Fit, Variances]:
    """The weights that best foretell the known answers."""
    examples = [
        Example(
            grouped(fit.tempered(item, terms, dispute=True), fit.disputes, len(senses)),
            marks(senses, lessons[item.id]),
        )
        for item, senses, terms in disputes
    ]
    groups = dict.fromkeys([*TEXT, "skill"], SCALE_SPREAD)
    free, own = groups | {FREQUENCY: FREQUENCY_SPREAD / 2}, annotator_spreads(disputes, held)
    found = estimate(examples, neutral_weights(examples, groups), [Prior(free), Prior(free | own)])
    scales = {group: max(0, found.weights[group]) for group in groups}
    return scaled(moved(fit, found.weights), scales), variances_in(found)


def marks(senses: Sequence[Sense], right: Sequence[Sense]) -> list[bool]:
    return [sense.synset in {each.synset for each in right} for sense in senses]


def marked(fit: Fit, case: Case, right: Sequence[Sense]) -> tuple[float, bool]:
    """The confidence that a dispute would be settled with, and whether rightly."""
    scores = fit.chances(*case)
    best = max(scores)
    return confidence(fit, case.item, best), marks(case.senses, right)[scores.index(best)]


def _right_if_unseen(
    fit: Fit, taught: list[Case], lessons: Lessons, held: Collection[str]
) -> dict[Target, bool]:
    """Whether each is settled rightly if only the others teach, since a fit flatters its lessons."""
    right: dict[Target, bool] = {}
    for fold in range(min(_FOLDS, len(taught))):
        others = [case for place, case in enumerate(taught) if place % _FOLDS != fold]
        without, _ = _taught(fit, others, lessons, held)
        right |= {c.item: marked(without, c, lessons[c.item.id])[1] for c in taught[fold::_FOLDS]}
    return right


def _fair_samples(fit: Fit, checked: list[Case]) -> list[Case]:
    """The cases of each source that has not recorded its corrections alone."""
    by_source = defaultdict(list)
    for case in checked:
        by_source[case.item.known and case.item.known.source].append(case)
    return [
        case
        for own in by_source.values()
        if sum(marked(fit, c, c.item.settled)[1] for c in own) >= _LEAST_CONFIRMED * len(own)
        for case in own
    ]
