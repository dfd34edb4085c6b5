"""All the evidence that a run uses, gathered, and the weights that it ships with."""

import tomllib
import warnings
from collections.abc import Sequence
from importlib.resources import files
from statistics import fmean

from ssi.embedding import SentenceModel
from ssi.evidence.base import Evidence, Measure, Question
from ssi.evidence.chains import WeightedChains
from ssi.evidence.discourse import Discourse
from ssi.evidence.doubt import Doubt
from ssi.evidence.frequency import Frequency
from ssi.evidence.gloss import GlossSimilarity
from ssi.evidence.surroundings import REACH, Surroundings
from ssi.evidence.votes import Votes
from ssi.logit import Terms, Weights
from ssi.methods.base import Run


def shipped_weights() -> dict[str, dict[str, float]]:
    return tomllib.loads((files("ssi") / "weights.toml").read_text("utf-8"))


class Gathered:
    """Several kinds of evidence, as one."""

    def __init__(self, kinds: Sequence[Evidence], without: set[str]) -> None:
        self.kinds, self.without = kinds, without

    def prepare(self, questions: Sequence[Question]) -> Measure:
        measures = [kind.prepare(questions) for kind in self.kinds]
        return lambda question: {
            name: values
            for measure in measures
            for name, values in measure(question).items()
            if kind_of(name) not in self.without
        }


class Witnesses:
    """The evidence of one run: in `full`, and `quick` enough to put to every sense of every word."""

    def __init__(self, run: Run) -> None:
        settings, without = run.settings, set(run.settings.without)
        self.votes = Votes(run.panel)
        self.model = None
        frequency = Frequency(run.panel)
        self.doubt = Doubt(self.votes.harmony, frequency.lean)
        quick: list[Evidence] = [self.votes, frequency]
        full: list[Evidence] = [*quick, Discourse(run.panel)]
        if "gloss-similarity" not in without and settings.model:
            self.model = SentenceModel(settings.model, settings.cache)
            full.append(GlossSimilarity(self.model))
        elif "gloss-similarity" not in without:
            warnings.warn(
                "gloss similarity is left out, for no model was given: pass "
                "Settings(model=ssi_loader.Downloads().sentence_model())",
                stacklevel=2,
            )
        if "chains" not in without:
            around, reach = Surroundings(run), 0 if "nearby-sentences" in without else REACH
            full.append(WeightedChains(run.graph, run.grammar, around, reach))
            quick.append(WeightedChains(run.graph, run.grammar.up_to(2), around, reach=0))
        self.full, self.quick = Gathered(full, without), Gathered(quick, without)


def kind_of(term: str) -> str:
    return term.partition(".")[0]


def contributions(terms: Terms, weights: Weights, option: int) -> dict[str, float]:
    """What each kind gives one option, in log-odds against the average option."""
    given: dict[str, float] = {}
    for name, values in terms.items():
        if name in weights and (any(values) or kind_of(name) != "dictionary"):
            amount = weights[name] * (values[option] - fmean(values))
            given[kind_of(name)] = round(given.get(kind_of(name), 0) + amount, 9) + 0.0
    return given
