"""Each method's answer to each item of the trials, marked against gold."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.evaluation.scoring import credit
from ssi.evaluation.trials import Trial
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError

BEST_ANNOTATOR, ORACLE = "best annotator", "oracle"


class GoldItem(NamedTuple):
    item: Item
    gold: list[Sense]

    def credit(self, answer: Iterable[Sense]) -> float | None:
        return credit(answer, {sense.synset for sense in self.gold})


class Outcome(NamedTuple):
    credit: float | None
    confidence: float | None = None
    flag: float | None = None
    """The credit of the flagged sense, where there is one."""


@dataclass
class Outcomes:
    cases: list[GoldItem] = field(default_factory=list)
    by_method: dict[str, list[Outcome]] = field(default_factory=dict)
    """In the order of `cases`."""
    signatures: dict[str, dict[str, object]] = field(default_factory=dict)
    doubts: dict[str, float] = field(default_factory=dict)
    """How far off each method says that its confidence may be, in log-odds."""
    best_annotators: Counter[str] = field(default_factory=Counter)


def run_trials(
    trials: Iterable[Trial], methods: Sequence[str], run: Callable[[Panel, str, int], Result]
) -> Outcomes:
    """`run` is given a trial's panel, a method's name and the trial's number."""
    outcomes = Outcomes(by_method={name: [] for name in [*methods, BEST_ANNOTATOR, ORACLE]})
    for number, (panel, gold, annotators) in enumerate(trials):
        cases = [GoldItem(item, gold[item.id]) for item in panel.items() if item.id in gold]
        outcomes.cases += cases
        for method in methods:
            result = run(panel, method, number)
            outcomes.signatures.setdefault(method, result.signature)
            outcomes.doubts.setdefault(method, result.measures.doubt if result.measures else 0)
            decisions = (decision for decision in result if decision.item.id in gold)
            outcomes.by_method[method] += [
                Outcome(
                    case.credit(d.senses),
                    d.confidence,
                    case.credit([d.flag.sense] if d.flag else []),
                )
                for case, d in zip(cases, decisions, strict=True)
            ]
        marks = {n: [c.credit(c.item.answers.get(n, ())) for c in cases] for n in annotators}
        if marks:
            best = max(marks, key=lambda name: sum(filter(None, marks[name])))
            outcomes.best_annotators[best] += 1
            outcomes.by_method[BEST_ANNOTATOR] += map(Outcome, marks[best])
        for case in cases:
            found = case.credit(case.item.chosen)
            outcomes.by_method[ORACLE].append(Outcome(None if found is None else float(found > 0)))
    if not outcomes.cases:
        raise InputError("no item has both answers and a judge")
    if not outcomes.best_annotators:
        del outcomes.by_method[BEST_ANNOTATOR], outcomes.by_method[ORACLE]
    return outcomes
