"""From a panel to its `Fit`, in order: the consensus, the text, the user's word, known answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ssi.evidence.cases import Cases
from ssi.evidence.consensus import Consensus, use_key
from ssi.evidence.likeness import Likeness
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.learning import learnt
from ssi.methods.combined.ratings import trusting, unrated, with_accuracy
from ssi.methods.combined.survey import Asked, disputes_among, sample
from ssi.methods.combined.weights import shipped_weights
from ssi.methods.combined.witness import witnessed
from ssi.targets.contexts import targets_in
from ssi.targets.target import Target


def safe_default(run: Run) -> Fit:
    """What the answers alone give, with the weights as shipped."""
    items = [item for item in targets_in(run.contexts) if item.answers]
    shipped, earlier = shipped_weights(), run.earlier
    if run.hold and isinstance(earlier, Fit):
        consensus, likeness = earlier.consensus, earlier.likeness
    else:
        seen = list(run.seen)
        if not (run.hold and seen):
            own = set(map(use_key, items))
            seen = items + [item for item in seen if use_key(item) not in own]
        consensus = Consensus(seen, run.signature.settings.trust, _checked(seen) | lessons_in(seen))
        likeness = Likeness(seen, consensus, run.sources.model)
    return Fit(
        len(items),
        unrated(items),
        doubt=shipped[f"doubt.{kind_of_senses(run.sources.inventory)}"],
        consensus=consensus,
        likeness=likeness,
        shipped=shipped,
    )


def kind_of_senses(inventory: Inventory) -> str:
    """Projects with their own senses differ more from each other, so their confidence is less sure."""
    return "own-senses" if inventory.edition.inventory else "wordnet"


def fitted(fit: Fit, run: Run, look_at: Callable[[Asked], Cases]) -> Fit:
    """The safe default, moved as far as the text and any known answers show."""
    contexts, items = run.contexts, [item for item in targets_in(run.contexts) if item.answers]
    trust = run.signature.settings.trust
    fit, held, carried = _carried_over(fit, run)
    lessons, checked = lessons_in(items), {} if run.hold else _checked(items)
    if run.earlier and carried:  # what the earlier fit has learnt from must not count twice
        before = run.seen or items
        lessons = {id_: lessons[id_] for id_ in lessons.keys() - lessons_in(before).keys()}
        checked = {id_: checked[id_] for id_ in checked.keys() - _checked(before).keys()}

    all_rated = carried and held == fit.ratings.keys()
    drawn = {} if all_rated else sample(contexts, fit.consensus)
    settled = disputes_among(contexts, lessons.keys() | checked.keys())
    cases = look_at({item: drawn.get(item) or settled.get(item, []) for item in drawn | settled})
    if not all_rated:
        fit, variances = witnessed(fit, cases, cases.marking(drawn), held, only_annotators=carried)
        variances = {name: variances.get(name, 1) for name in fit.ratings if name not in held}
        fit = with_accuracy(fit, items, cases, variances, {})
    fit = trusting(fit, trust)

    if not settled:
        return fit
    fit, variances, right = learnt(fit, cases, settled, lessons, trust)
    return with_accuracy(fit, items, cases, variances, right)


def lessons_in(items: Iterable[Target]) -> dict[str, Sequence[Sense]]:
    return {item.id: item.lesson for item in items if item.lesson}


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


def _checked(items: Iterable[Target]) -> dict[str, Sequence[Sense]]:
    """The known senses that were chosen apart from SSI, by item."""
    return {
        i.id: i.known.senses for i in items if i.known and i.known.is_checked and i.known.senses
    }
