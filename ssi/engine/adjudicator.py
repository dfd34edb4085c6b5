"""A method, run over a whole corpus."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial

from msgspec import structs

from ssi.corpus.decisions import Decision, resolve
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.corpus.records import suggestions_in
from ssi.corpus.result import Result, Streaming
from ssi.engine.earlier import Earlier
from ssi.engine.explaining import fetch_chains
from ssi.engine.fingerprints import fingerprints, of_panel
from ssi.engine.inventories import graph_of
from ssi.engine.resources import Resources
from ssi.engine.settled_uses import SettledUses
from ssi.engine.signing import attachments_of, signature_of, sources_for
from ssi.methods import method_for
from ssi.methods.base import Run
from ssi.methods.settings import Settings
from ssi.support.errors import GraphError
from ssi.support.progress import Progress, Silent
from ssi.support.threads import workers
from ssi.targets.contexts import Context
from ssi.targets.signature import SignedRun
from ssi.targets.suggestions import Suggestion
from ssi.targets.target import Target

_ITEMS_AT_A_TIME = 250


class Adjudicator:
    """A method, fitted to one panel, and ready to settle its sentences in any order."""

    def __init__(
        self, panel: Panel, settings: Settings, resources: Resources, earlier: Earlier | None = None
    ) -> None:
        self.panel, self.settings, self.resources = panel, settings, resources
        self.earlier = earlier = earlier or Earlier()
        self.graph, self.edition = graph_of(panel.inventory), panel.inventory.edition
        self.sources = sources_for(panel, settings, resources)
        self.signature = signature_of(panel, settings, self.sources)
        stored = () if settings.senses_only else panel.items()
        self._fingerprints = fingerprints(stored, self.signature)
        self._held: dict[Target, Suggestion] = {}
        self.run = self._signed_run()
        run = Run(panel.contexts, self.signature, self.sources, settings.jobs, settings.senses_only)
        run = replace(run, earlier=earlier.fit, hold=earlier.hold_fit, seen=earlier.seen)
        self.method = method_for(run)

    def among_all_senses(self) -> "Adjudicator":
        """With the same fit, but choosing among all the senses of a word that has no answers."""
        settings = self.settings.using(all_senses=True)
        held = Earlier(fit=self.method.fit, hold_fit=True)
        return Adjudicator(self.panel, settings, self.resources, held)

    @cached_property
    def settled_uses(self) -> SettledUses:
        return SettledUses(self.panel.items())

    def suggest(self, contexts: Sequence[Context]) -> dict[Target, Suggestion]:
        """The method's own suggestions, with nothing reused."""
        suggestions = self.method.settle(contexts)
        for item, suggestion in suggestions.items():
            suggestion.signature = self.signature
            if not (item.shared or suggestion.is_audit):
                suggestion.withdraw_under(self.settings.min_confidence)
        return suggestions

    def hold(self, result: Result) -> None:
        """From now on, the suggestions in one of its results stay put too."""
        self.earlier = replace(self.earlier, is_held=True)
        self._held = {decision.item: decision for decision in result if decision.fingerprint}

    def held(self, item: Item) -> Suggestion | None:
        """An earlier suggestion for an item, if that stands whatever happens around it."""
        return self._kept([item]).get(item) if self.earlier.is_held else None

    def settle_each(
        self, contexts: Iterable[Context], is_first: bool = False
    ) -> Generator[Decision, None, None]:
        """In order, whatever the number of jobs. After the first time, reviews may have come."""
        decided = partial(self._decided, may_keep=is_first or self.earlier.is_held)
        with workers(self.settings.jobs) as pool:
            for decisions in pool.map(decided, _passages(contexts)):
                yield from decisions

    def settle_all(
        self, progress: Progress | None = None, write: Callable[[Result], object] | None = None
    ) -> Result:
        """With `write`, that gets each decision as it is made, and the result keeps no candidates."""
        items, fit = sum(len(c.items) for c in self.panel.contexts), self.method.fit
        result = Result(self.panel, [], self.run, fit.measures if fit else None)
        each = self.settle_each(self.panel.contexts, is_first=True)

        def coming() -> Generator[Decision, None, None]:
            title = f"Deciding by {self.settings.method}"
            for made in (progress or Silent()).track(each, title, items):
                result.decisions.append(made.without_evidence() if write else made)
                if len(result) == items and self.graph.edition() != self.edition:
                    raise GraphError("the lexicon changed during this run; run it again")
                yield made

        # If writing fails, the workers must begin nothing more.
        with closing(each), closing(coming()) as decisions:
            if write:
                write(Streaming(**vars(result), coming=decisions, length=items))
            deque(decisions, maxlen=0)
        return result

    def explain(self, decisions: Sequence[Decision]) -> None:
        """Add the chains that are still to be fetched, and the precedents, which are never stored."""
        fetch_chains(self.method, [(d.item, d) for d in decisions if d.signature == self.signature])
        for decision in decisions:
            if decision.item.disputed or decision.flag:
                for candidate in decision.shown:
                    candidate.precedents = self.settled_uses.of(decision.item, candidate.sense)

    def _signed_run(self) -> SignedRun:
        earlier, attached = self.earlier, attachments_of(self.panel, self.settings, self.sources)
        run = SignedRun(self.signature, attached, moved=earlier.moved)
        before = earlier.run.fitted_on if earlier.run else ""
        # Of an earlier fit, it may not be known what it was made from.
        is_unknown = self.settings.senses_only or (earlier.fit and not before)
        now = "" if is_unknown else of_panel(self.panel, self._fingerprints, self.signature)
        if earlier.run and now and now == before:
            return structs.replace(run, fitted_on=now, held=earlier.is_held and earlier.run.held)
        holds_any = earlier.is_held and bool(earlier.kept or earlier.fit)
        return structs.replace(run, fitted_on="" if earlier.fit else now, held=holds_any)

    def _kept(self, items: Iterable[Item]) -> dict[Target, Suggestion]:
        records, items = self.earlier.kept, [item for item in items if not item.known]
        held: dict[Target, Suggestion] = {i: self._held[i] for i in items if i in self._held}
        stored = {i: records[i.id] for i in items if i.id in records and i not in held}
        return held | suggestions_in(stored, self.panel.inventory)

    def _decided(self, passage: list[Context], may_keep: bool) -> list[Decision]:
        items = [item for context in passage for item in items_in(context)]
        kept = self._kept(items) if may_keep else {}
        rest = [c for c in passage if not all(i.known or i in kept for i in c.items)]
        suggestions = (self.suggest(rest) if rest else {}) | kept
        decisions = []
        for item in items:
            suggestion = Suggestion(signature=self.signature) if item.known else suggestions[item]
            suggestion.fingerprint = self._fingerprints.get(item, "")
            decisions.append(resolve(item, suggestion))
        if self.settings.chains:
            self.explain(decisions)
        return decisions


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
