"""A method, run over a whole corpus."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial

from ssi.chains.search import Graph
from ssi.corpus.decisions import Decision, Status, initial_decision, with_history
from ssi.corpus.panel import Context
from ssi.engine.explaining import fetch_chains
from ssi.engine.precedents import Precedents
from ssi.engine.result import Result, Streaming
from ssi.engine.resuming import Settle, resumable
from ssi.engine.settings import Settings
from ssi.methods import method_for
from ssi.methods.base import Run
from ssi.support.errors import GraphError
from ssi.support.progress import Progress, Silent
from ssi.support.threads import workers
from ssi.support.version import VERSION

_ITEMS_AT_A_TIME = 250


class Adjudicator:
    """A method, made ready for one panel. `Engine.adjudicator` makes one."""

    def __init__(self, graph: Graph, settings: Settings, run: Run) -> None:
        self.graph, self.settings, self.run = graph, settings, run
        self.edition = run.panel.inventory.edition
        self.method = method_for(settings.method, run)
        self.kept: Mapping[str, Decision] = {}
        """An earlier run's decisions by item id, which stand in place of the method's."""

    @cached_property
    def judges(self) -> dict[str, object]:
        said = Counter(item.judgement.model for item in self.run.panel.items() if item.judgement)
        return {"judge": dict(said)} if said and "judge" not in self.settings.without else {}

    @cached_property
    def precedents(self) -> Precedents:
        return Precedents(self.run.panel.items())

    def settle(self, contexts: Sequence[Context]) -> list[Decision]:
        decisions = self.method.settle(contexts)
        least = self.settings.min_confidence
        for decision in decisions:
            if decision.status is Status.ADJUDICATED and (decision.confidence or 0) < least:
                decision.withdraw("under the least confidence")
        if self.settings.chains:
            fetch_chains(self.method, decisions)
        return decisions

    def settle_each(
        self, contexts: Iterable[Context], settle: Settle | None = None
    ) -> Iterator[Decision]:
        """In order, whatever the number of jobs."""
        with workers(self.settings.jobs) as pool:
            work = partial(self._settle_or_keep, settle or self.settle)
            for decisions in pool.map(work, _passages(contexts)):
                if self.settings.chains:  # they come from any document, so they are not stored
                    self.find_precedents(decisions)
                yield from map(with_history, decisions)

    def _settle_or_keep(self, settle: Settle, passage: list[Context]) -> list[Decision]:
        if not self.kept:
            return settle(passage)
        kept = {i: self.kept.get(i.id) for c in passage for i in c.items if not i.review}
        new = [c for c in passage if any(not (i.review or kept[i]) for i in c.items)]
        fresh = {decision.item: decision for decision in settle(new)} if new else {}
        return [
            replace(old, item=item)
            if (old := kept.get(item))
            else fresh.get(item) or initial_decision(item)
            for context in passage
            for item in context.items
        ]

    def settle_all(
        self, progress: Progress | None = None, write: Callable[[Result], None] | None = None
    ) -> Result:
        """With `write`, that gets each decision as it is made, and the result keeps no candidates."""
        panel, settings = self.run.panel, self.settings
        asked = self.run.disambiguate, settings.chains
        settle: Settle = self.settle
        if settings.cache:
            given = self.edition.stamp, self.signature, self.method.depends_on()
            settle = resumable(settle, panel.inventory, settings.cache, (given, asked))
        items = sum(len(context.items) for context in panel.contexts)
        signature = self.signature | ({"kept": True} if self.kept else {})
        result = Result(panel, [], signature, self.method.fit)

        def coming() -> Generator[Decision, None, None]:
            each, title = self.settle_each(panel.contexts, settle), f"Deciding by {settings.method}"
            for made in (progress or Silent()).track(each, title, items):
                result.decisions.append(
                    replace(made, candidates=[], contender=None) if write else made
                )
                if len(result) == items and self.graph.edition() != self.edition:
                    raise GraphError("the lexicon changed during this run; run it again")
                yield made

        decisions = coming()
        with closing(decisions):
            if write:
                write(
                    Streaming(panel, [], signature, result.measures, coming=decisions, length=items)
                )
            deque(decisions, maxlen=0)
        return result

    def find_precedents(self, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            if decision.item.disputed or decision.flag:
                for candidate in decision.shown:
                    candidate.precedents = self.precedents.of(decision.item, candidate.sense)

    @property
    def signature(self) -> dict[str, object]:
        settings, grammar, edition = self.settings, self.run.grammar, self.edition
        senses = {
            "lexicon": edition.id,
            "inventory": edition.inventory,
            "clusters": edition.clusters,
        }
        graph = {"wordnet": edition.wordnet, "collocations": dict(edition.collocations)}
        return {
            "method": settings.method,
            "settings": {
                "threshold": float(self.method.threshold),
                "min_confidence": float(settings.min_confidence),
                "max_length": grammar.longest,
                "without": sorted(set(settings.without)),
                "seed": settings.seed,
                "numbering": settings.wordnet or "3.0",
            }
            | ({"language": settings.language} if settings.language else {})
            | ({"trust": dict(settings.trust)} if settings.trust and self.method.fit else {}),
            "grammar": f"{grammar.name}:{grammar.digest}",
            "weights": None,
            "model": None,
            "graph": graph
            | {"syntagnet": "syntagnet" in edition.collocations}
            | {name: value for name, value in senses.items() if value}
            | ({"edited": edition.stamp} if edition.edited else {}),
            "version": VERSION,
            **self.judges,
        } | self.method.signature


def _passages(contexts: Iterable[Context]) -> Iterator[list[Context]]:
    """A document at a time: long ones in parts, and short ones together."""
    passage: list[Context] = []
    items = 0
    for context in contexts:
        passage.append(context)
        items += len(context.items)
        ends_document = context is context.document[-1]
        if items >= _ITEMS_AT_A_TIME / (2 if ends_document else 1):
            yield passage
            passage, items = [], 0
    if passage:
        yield passage
