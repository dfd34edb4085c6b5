"""Fit the weights of `combined` on the panels of `tuning_panels.py`. `omw-it` must be loaded.

SSI_DATA=folder PYTHONPATH=benchmarks python scripts/fit_weights.py

It fits them again without each source of data in turn, and writes those to `benchmarks/held_out/`,
where the benchmarks find them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import ssi
from common import HELD_OUT
from measured_panels import Measured, measured
from ssi.evidence.votes import ANNOTATOR
from ssi.methods.combined.audit import doubt_terms
from ssi.methods.combined.confidence import anyone_right_terms, expected_errors
from ssi.methods.combined.fit import FREQUENCY, Fit
from ssi.methods.combined.fitting import kind_of_senses
from ssi.methods.combined.learning import marked, marks
from ssi.methods.combined.logit import Example, Prior, Weights, estimate, probabilities, utilities
from ssi.methods.combined.weights import WEIGHTS_FILE, Tables
from ssi.methods.combined.witness import witnessed
from ssi.support.home import cache_folder
from ssi_loader import connect
from tuning_panels import lessons

BOTH = [
    *("votes.count", "votes.skill", "dictionary.unknown-key", "dictionary.other-word"),
    *("chains.sentence", "untagged-words.chains", "nearby-sentences.chains"),
    *("gloss-similarity.word", "gloss-similarity.sentence", "precedents.likeness"),
]
DISPUTE = [*BOTH, "votes.count-by-skill", "discourse.share"]
ALL_SENSES = [
    *(*BOTH, "votes.any", "votes.any-by-skill"),
    *("precedents.commonness", FREQUENCY),
]
BY_HAND = {"precedents.commonness": 0.1}
"""In disputes. Crowds differ even in its sign, so a fit leaves it near 0, where it breaks no tie."""
WITNESS = {"annotators": 1.0, "frequency": 1.0}
SPREAD = 2

Course = Sequence[tuple[Measured, Fit]]


def regression(examples: Iterable[Example], terms: Iterable[str], held: Weights) -> Weights:
    spreads = dict.fromkeys(terms, SPREAD)
    return estimate(examples, dict.fromkeys(spreads, 0.0) | dict(held), [Prior(spreads)]).weights


def choices(course: Course, table: str) -> Iterator[Example]:
    """With what the text's witness makes of the annotators and of frequency as two more terms."""
    for own, fit in course:
        if table in own.lesson.tables:
            ratings = {ANNOTATOR + name: rating.weight for name, rating in fit.ratings.items()}
            for item, senses, terms in own.disputes if table == "dispute" else own.words:
                witness = {
                    "annotators": utilities(terms, ratings, len(senses)),
                    "frequency": [fit.frequency * value for value in terms[FREQUENCY]],
                }
                terms = {**fit.tempered(item, terms, table == "dispute"), **witness}
                yield Example(terms, marks(senses, own.lesson.gold[item.id]), own.lesson.importance)


def anyone_right(course: Course) -> Iterator[Example]:
    for own, fit in course:
        lesson = own.lesson
        for place, item in enumerate(
            lesson.panel.items() if "anyone-right" in lesson.tables else ()
        ):
            # Agreed items are most of the work and little of the doubt, so one stands for four.
            if item.answers and item.id in lesson.gold and (item.disputed or place % 4 == 0):
                anyone = any(marks(item.chosen, lesson.gold[item.id]))
                importance = lesson.importance * (1 if item.disputed else 4)
                yield Example(anyone_right_terms(fit, item), [anyone, not anyone], importance)


def audits(course: Course) -> Iterator[Example]:
    for own, fit in course:
        lesson = own.lesson
        uses = Counter((item.lemma, item.pos) for item in lesson.panel.items())
        for item, senses, terms in own.words:
            if lesson.tags and {*(tags := lesson.tags[item.id])} < {*senses}:
                chances = probabilities(
                    fit.tempered(item, terms, False), fit.all_senses, len(senses)
                )
                beliefs = dict(zip(senses, chances, strict=True))
                doubts = doubt_terms(item, tags, beliefs, uses[item.lemma, item.pos])
                right = any(marks(tags, lesson.gold[item.id]))
                yield Example(doubts, [right, not right], lesson.importance)


def yes_or_no(examples: Iterable[Example]) -> Weights:
    given = list(examples)
    return regression(given, [term for term in given[0].terms if term != "judge.backing"], {})


def with_witness(panels: Sequence[Measured], tables: Tables) -> Course:
    return [(own, witnessed(replace(own.start, shipped=tables), own.sample)[0]) for own in panels]


def fitted_on(panels: Sequence[Measured]) -> dict[str, Weights]:
    """Ratings need weights, and weights need ratings, so they take turns."""
    plain = regression(choices([(own, own.start) for own in panels], "dispute"), DISPUTE, BY_HAND)
    course = with_witness(panels, {"dispute": plain, "adapting": WITNESS})
    found = regression(choices(course, "dispute"), [*DISPUTE, *WITNESS], BY_HAND)
    believed = {name: found[name] for name in WITNESS}
    tables: dict[str, Weights] = {"dispute": _less(found, believed), "adapting": believed}
    course = with_witness(panels, tables)
    words = regression(choices(course, "all-senses"), ALL_SENSES, WITNESS)
    tables["all-senses"] = _less(words, WITNESS)
    tables["anyone-right"] = yes_or_no(anyone_right(course))
    course = [(own, replace(fit, shipped=tables)) for own, fit in course]
    if doubts := list(audits(course)):
        tables["audit"] = yes_or_no(doubts)
    return tables


def least_doubt(panels: Sequence[Measured], held_out: dict[str, dict[str, Weights]]) -> float:
    """With which the interval of errors holds on nine real panels in ten, each under unseen weights."""
    runs = []
    for own in (own for own in panels if own.lesson.real and own.disputes):
        [(_, fit)] = with_witness([own], held_out[own.lesson.source])
        found = [marked(fit, case, own.lesson.gold[case.item.id]) for case in own.disputes]
        runs.append(([chance for chance, _ in found], sum(not right for _, right in found), own))

    trials = Counter(own.lesson.name for *_, own in runs)

    def held(doubt: float) -> float:
        bounds = [(*expected_errors(chances, doubt), errors) for chances, errors, _ in runs]
        weights = [1 / trials[own.lesson.name] for *_, own in runs]
        return fmean([low <= errors <= high for low, high, errors in bounds], weights)

    return next(doubt / 100 for doubt in range(200) if held(doubt / 100) >= 0.9)


def write(path: Path, tables: Tables) -> None:
    rows = (f"{table}\t{term}\t{w}\n" for table in tables for term, w in tables[table].items())
    path.parent.mkdir(exist_ok=True)
    path.write_text("table\tterm\tweight\n" + "".join(sorted(rows)))


def _less(weights: Weights, others: Weights) -> Weights:
    return {term: weight for term, weight in weights.items() if term not in others}


def main() -> None:
    with connect() as graph:
        engine = ssi.Engine(graph, ssi.Settings(cache=cache_folder()))
        given = list(lessons(engine))
        panels = measured(engine, given)
    shipped, held_out = fitted_on(panels), {}
    for source in dict.fromkeys(lesson.source for lesson in given):
        others = [own for own in panels if own.lesson.source != source]
        held_out[source] = shipped | fitted_on(others)
        print(f"Fitted without {source}", flush=True)
    # Without senseval2 hardly any chains are left to fit on, so its panels keep the shipped weights.
    unseen, kinds = held_out | {"senseval2": shipped}, defaultdict(list)
    for own in panels:
        kinds[kind_of_senses(own.lesson.panel.inventory)].append(own)
    doubts = {kind: least_doubt(some, unseen) for kind, some in kinds.items()}
    files = {WEIGHTS_FILE: shipped} | {HELD_OUT / f"{s}.tsv": own for s, own in held_out.items()}
    for path, tables in files.items():
        write(path, tables | {"doubt": doubts})


if __name__ == "__main__":
    main()
