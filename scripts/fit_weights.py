"""Fit the weights of `combined` on the panels of `tuning_panels.py`. `omw-it` must be loaded.

SSI_DATA=folder PYTHONPATH=benchmarks python scripts/fit_weights.py

It fits them again without each source of data in turn, and writes those to `benchmarks/held_out/`,
where the benchmarks find them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

import ssi
from common import HELD_OUT
from measured_panels import Measured, measured
from ssi.evidence.cases import Cases
from ssi.evidence.frequency import FREQUENCY
from ssi.evidence.hand_set import COMMONNESS_WEIGHT, SKILL_WEIGHT
from ssi.evidence.options import Options
from ssi.evidence.votes import CHOSEN, IN_DISPUTE
from ssi.methods.combined.audit import count_tags, with_tags
from ssi.methods.combined.confidence import expected_errors
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import kind_of_senses
from ssi.methods.combined.logit import Examples, Prior, Weights, estimate
from ssi.methods.combined.weights import GLANCED, RATINGS, TEXT, UNANSWERED, WEIGHTS_FILE, group_of
from ssi.methods.combined.witness import witnessed
from ssi.support.home import cache_folder
from ssi_loader import connect
from tuning_panels import lessons

AMONG_THE_CHOSEN = [
    *("votes.count", "votes.count-by-skill", "discourse.share"),
    *("dictionary.unknown-key", "dictionary.other-word"),
    *("chains.sentence", "untagged-words.chains", "nearby-sentences.chains"),
    *("gloss-similarity.word", "gloss-similarity.sentence", "precedents.likeness"),
]
AGAINST_THE_REST = [
    *(CHOSEN, IN_DISPUTE, "votes.any-by-knowledge", "dictionary.none-fits"),
    *("votes.passed-over", "frequency.unchosen", UNANSWERED, GLANCED),
]
"""These are the same for all of a dispute's candidates, so they change no decision."""
WITH_A_TAG = ["audit.evidence", "audit.tag", "audit.tag-by-senses", "audit.precedents"]
BY_HAND = {"votes.skill": SKILL_WEIGHT, "precedents.commonness": COMMONNESS_WEIGHT}
WITNESS = {"witness.annotators": 1.0, "witness.frequency": 1.0}
SPREAD = 2

Course = Sequence[tuple[Measured, Fit]]


def regression(
    course: Course,
    table: str,
    of: Callable[[Measured, Fit], Examples],
    terms: Iterable[str],
    held: Weights,
) -> Weights:
    parts = [(own.lesson, of(own, fit)) for own, fit in course if table in own.lesson.tables]
    spreads = dict.fromkeys(terms, SPREAD)
    examples = Examples(
        Options(np.concatenate([each.options.sizes for _, each in parts])),
        {
            name: np.concatenate([each.terms.get(name, 0 * each.right) for _, each in parts])
            for name in (*spreads, *held)
        },
        np.concatenate([each.right for _, each in parts]),
        np.concatenate([np.full(len(each.right), lesson.importance) for lesson, each in parts]),
    )
    found = estimate(examples, held, [Prior(spreads)]).weights
    return {name: found[name] for name in spreads}


def disputes(own: Measured, fit: Fit) -> Examples:
    """With what the text's witness makes of the annotators and of frequency as two more terms."""
    cases, terms = own.cases, fit.tempered(own.cases)
    terms["witness.annotators"] = terms[RATINGS]
    terms["witness.frequency"] = fit.frequency * terms[FREQUENCY]
    rows = own.has_gold & cases.is_disputed & cases.is_chosen
    return Examples(cases, terms, own.right.astype(float)).among(rows)


def as_usually_read(cases: Cases) -> Cases:
    """A sense that nobody chose gets only a quick look, and so does an item that all agree on."""
    in_full = ~cases.is_answered | (cases.is_disputed & cases.is_chosen)
    quick = "chains.sentence", "untagged-words.chains"
    slow = {n: v for n, v in cases.terms.items() if group_of(n) in TEXT and n not in quick}
    (usual := copy(cases)).terms = cases.terms | {
        name: np.where(in_full, values, np.nan) for name, values in slow.items()
    }
    usual.is_read = in_full
    return usual


def every_sense(own: Measured, fit: Fit) -> Examples:
    """The fit has none of the weights that are against the rest."""
    cases = as_usually_read(own.cases)
    terms, text = fit.tempered(cases), fit.from_the_text(cases) * ~cases.is_chosen
    terms |= {UNANSWERED: text * ~cases.is_answered, GLANCED: text * cases.is_answered}
    terms["so far"] = fit.log_odds(cases) - text
    return Examples(cases, terms, own.right.astype(float)).among(own.has_gold)


def tags(own: Measured, fit: Fit) -> Examples:
    """An audit need only tell whether a tag is right, and not which other sense is."""
    cases = own.cases
    terms = with_tags(cases, fit.log_odds(cases), own.tags, count_tags(own.tags))
    is_tag = terms["audit.tag"] > 0
    right = np.where(cases.any(is_tag & own.right), is_tag, ~is_tag)
    return Examples(cases, terms, right.astype(float)).among(own.has_gold & cases.any(is_tag))


def with_witness(panels: Sequence[Measured], weights: Weights) -> Course:
    starts = ((own, replace(own.start, shipped=weights)) for own in panels)
    return [(own, witnessed(fit, own.cases, own.sample)[0]) for own, fit in starts]


def fitted_on(panels: Sequence[Measured]) -> Weights:
    """Ratings need weights, and weights need ratings, so they take turns."""
    course: Course = [(own, own.start) for own in panels]
    weights = regression(course, "dispute", disputes, AMONG_THE_CHOSEN, BY_HAND)
    course = with_witness(panels, {**weights, **BY_HAND, **WITNESS})
    weights = regression(course, "dispute", disputes, [*AMONG_THE_CHOSEN, *WITNESS], BY_HAND)
    course = with_witness(panels, weights := {**weights, **BY_HAND})
    weights |= regression(course, "every-sense", every_sense, AGAINST_THE_REST, {"so far": 1})
    course = [(own, replace(fit, shipped=weights)) for own, fit in course]
    if any("audit" in own.lesson.tables for own in panels):
        weights |= regression(course, "audit", tags, WITH_A_TAG, {})
    return weights


def least_doubt(panels: Sequence[Measured], held_out: dict[str, Weights]) -> float:
    """With which the interval of errors holds on nine real panels in ten, each under unseen weights."""
    runs = []
    for own in (own for own in panels if own.lesson.real):
        [(_, fit)] = with_witness([own], held_out[own.lesson.source])
        cases = own.cases
        chances = fit.chances(as_usually_read(cases)) * (
            cases.is_chosen & cases.is_disputed & own.has_gold
        )
        if (is_best := (chances == cases.most(chances)) & (chances > 0)).any():
            runs.append((chances[is_best], (~own.right[is_best]).sum(), own))

    trials = Counter(own.lesson.name for *_, own in runs)

    def held(doubt: float) -> float:
        bounds = [(*expected_errors(chances, doubt), errors) for chances, errors, _ in runs]
        weights = [1 / trials[own.lesson.name] for *_, own in runs]
        return fmean([low <= errors <= high for low, high, errors in bounds], weights)

    return next(doubt / 100 for doubt in range(200) if held(doubt / 100) >= 0.9)


def write(path: Path, weights: Weights) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("term\tweight\n" + "".join(f"{t}\t{weights[t]}\n" for t in sorted(weights)))


def write_weights(panels: Sequence[Measured]) -> None:
    shipped, held_out = fitted_on(panels), dict[str, Weights]()
    for source in dict.fromkeys(own.lesson.source for own in panels):
        others = [own for own in panels if own.lesson.source != source]
        held_out[source] = {**shipped, **fitted_on(others)}
        print(f"Fitted without {source}", flush=True)
    # Without senseval2 hardly any chains are left to fit on, so its panels keep the shipped weights.
    unseen, kinds = held_out | {"senseval2": shipped}, defaultdict(list)
    for own in panels:
        kinds[kind_of_senses(own.lesson.panel.inventory)].append(own)
    doubts = {f"doubt.{kind}": least_doubt(some, unseen) for kind, some in kinds.items()}
    files = {WEIGHTS_FILE: shipped} | {HELD_OUT / f"{s}.tsv": own for s, own in held_out.items()}
    for path, weights in files.items():
        write(path, {**weights, **doubts})


if __name__ == "__main__":
    with connect() as graph:
        engine = ssi.Engine(graph, ssi.Settings(cache=cache_folder()))
        write_weights(measured(engine, list(lessons(engine))))
