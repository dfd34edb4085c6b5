"""From a panel to its `Fit`, in order: the consensus, the text, the user's word, known answers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.reviews import REVIEWED
from ssi.evidence.consensus import Consensus, KnownSenses
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.adapting import marks, scaled_by_answers, taught, witnessed
from ssi.methods.combined.confidence import calibrated, confidence
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import probabilities
from ssi.methods.combined.ratings import trusting, unrated, with_accuracy
from ssi.methods.combined.survey import Asked, Case, disputes_among, sample
from ssi.methods.combined.weights import shipped_weights

_FOLDS = 5
_LEAST_CONFIRMED = 0.2
"""A reviewer who confirms a smaller share of SSI's choices has recorded only their corrections."""


def safe_default(run: Run) -> Fit:
    """What the answers alone give, with the weights as shipped."""
    items = [item for item in run.panel.items() if item.answers]
    seen = list(run.earlier.seen) if run.earlier else []
    if not (run.hold and seen):
        own = {(item.id, item.sentence.text) for item in items}
        seen = items + [item for item in seen if (item.id, item.sentence.text) not in own]
    known = _reviewed(seen) | ({} if run.hold else dict(run.known))
    shipped = shipped_weights()
    return Fit(
        len(items),
        unrated(items),
        doubt=shipped["doubt"][kind_of_senses(run.panel)],
        seen=seen,
        consensus=Consensus(seen, run.trust, known),
        shipped=shipped,
    )


def kind_of_senses(panel: Panel) -> str:
    """Projects with their own senses differ more from each other, so their confidence is less sure."""
    return "own-senses" if panel.inventory.edition.inventory else "wordnet"


def fitted(fit: Fit, run: Run, look_at: Callable[[Asked], list[Case]]) -> Fit:
    """The safe default, moved as far as the text and any known answers show."""
    contexts, items = run.panel.contexts, [item for item in run.panel.items() if item.answers]
    fit, held, carried = _carried_over(fit, run)
    # What the earlier fit has learnt from must not count twice.
    learnt = _reviewed(run.earlier.seen) if run.earlier and carried else {}
    known = {id_: senses for id_, senses in run.known.items() if id_ not in learnt}
    reviewed = {} if run.hold else {i: s for i, s in _reviewed(items).items() if i not in learnt}

    drawn = {} if carried and held == fit.ratings.keys() else sample(contexts, fit.consensus)
    settled = disputes_among(contexts, known.keys() | reviewed.keys())
    cases = look_at(drawn | settled)
    disputes = [case for case in cases if case.item in drawn and case.item.disputed]
    fit, variances = witnessed(fit, disputes, held, frequency=not carried)
    if not carried:
        fit = scaled_by_answers(fit, [case for case in cases if case.item in drawn])
    variances = {name: variances.get(name, 1) for name in fit.ratings if name not in held}
    fit = with_accuracy(fit, items, disputes, variances, {})
    if run.trust and fit.ratings:
        fit = trusting(fit, run.trust)

    lessons = [case for case in cases if case.item in settled and case.item.id in known]
    reviews = [case for case in cases if case.item in settled and case.item.id not in known]
    right = _right_if_unseen(fit, lessons, known, run.trust)
    if lessons:
        fit, variances = taught(fit, lessons, known, run.trust)
        fit = with_accuracy(fit, items, [c for c in cases if c.item.disputed], variances, known)
    tested = [(marked(fit, case, ())[0], right[case.item]) for case in lessons]
    tested += _marked_by_reviewers(fit, reviews)
    return calibrated(fit, tested) if tested else fit


def _carried_over(fit: Fit, run: Run) -> tuple[Fit, set[str], bool]:
    """Each part from the run that had more to go on; whose ratings those are; whether the rest is."""
    if not (earlier := run.earlier):
        return fit, set(), False
    held = {
        name
        for name, rating in earlier.ratings.items()
        if name in fit.ratings and (run.hold or rating.items >= fit.ratings[name].items)
    }
    fit = replace(fit, ratings={**fit.ratings, **{name: earlier.ratings[name] for name in held}})
    if not run.hold and earlier.items < fit.items:
        return fit, held, False
    kept = {name: getattr(earlier, name) for name in ("items", "scales", "frequency", "shift")}
    return replace(fit, **kept, doubt=earlier.doubt or fit.doubt), held, True


def _reviewed(items: Iterable[Item]) -> dict[str, Sequence[Sense]]:
    """Only what a person looked at: choices accepted in bulk would teach SSI its own view."""
    return {
        i.id: i.reviewed for i in items if i.reviewed and i.review and i.review.status == REVIEWED
    }


def marked(fit: Fit, case: Case, right: Sequence[Sense]) -> tuple[float, bool]:
    """The confidence that a dispute would be settled with, and whether rightly."""
    item, senses, terms = case
    scores = probabilities(fit.tempered(item, terms, dispute=True), fit.disputes, len(senses))
    return confidence(fit, item, max(scores)), marks(senses, right)[scores.index(max(scores))]


def _right_if_unseen(
    fit: Fit, lessons: list[Case], known: KnownSenses, held: Collection[str]
) -> dict[Item, bool]:
    """Whether each is settled rightly if only the others teach, since a fit flatters its lessons."""
    right: dict[Item, bool] = {}
    for fold in range(min(_FOLDS, len(lessons))):
        others = [case for place, case in enumerate(lessons) if place % _FOLDS != fold]
        without, _ = taught(fit, others, known, held)
        right |= {c.item: marked(without, c, known[c.item.id])[1] for c in lessons[fold::_FOLDS]}
    return right


def _marked_by_reviewers(fit: Fit, reviews: list[Case]) -> list[tuple[float, bool]]:
    by_reviewer = defaultdict(list)
    for case in reviews:
        who = case.item.review and case.item.review.who
        by_reviewer[who].append(marked(fit, case, case.item.reviewed))
    return [
        each
        for own in by_reviewer.values()
        if sum(right for _, right in own) >= _LEAST_CONFIRMED * len(own)
        for each in own
    ]
