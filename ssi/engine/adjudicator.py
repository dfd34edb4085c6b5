"""A method, run over a whole corpus."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial

from ssi.corpus.decisions import Decision, resolve
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result, Streaming
from ssi.engine.explaining import fetch_chains
from ssi.engine.fingerprints import Fingerprints, OfPassage, first_half
from ssi.engine.inventories import graph_of
from ssi.engine.resources import Resources
from ssi.engine.reuse import Earlier, read_back
from ssi.engine.settled_uses import SettledUses
from ssi.engine.signing import signature_of, sources_for
from ssi.methods import method_for
from ssi.methods.base import Run
from ssi.methods.settings import Settings
from ssi.support.errors import GraphError
from ssi.support.progress import Progress, Silent
from ssi.support.threads import workers
from ssi.targets.contexts import Context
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
        self._as_set_up: Fingerprints | None = Fingerprints(self.signature)
        """They serve the first `settle_all`. After that, reviews may have changed the panel."""
        fit, hold, self._fitted_on = earlier.fit, earlier.hold_fit, ""
        if self.signature.weights and (earlier.fitted_on or not fit):
            digest = self._as_set_up.of_panel(panel)
            if earlier.fitted_on == digest:
                hold, self._fitted_on = True, digest
            elif not (fit and earlier.hold_decisions):
                fit, self._fitted_on = None, digest
        self.method = method_for(
            Run(panel.contexts, self.signature, self.sources, settings.jobs, fit, hold)
        )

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

    def held(self, item: Item) -> Suggestion | None:
        """An earlier run's suggestion for an item, if that stands whatever happens around it."""
        stored = self.earlier.standing({item: first_half(item, self.signature)})
        return read_back(stored, self.panel.inventory).get(item)

    def settle_each(
        self, contexts: Iterable[Context], fingerprints: OfPassage | None = None
    ) -> Generator[Decision, None, None]:
        """In order, whatever the number of jobs."""
        fingerprints = fingerprints or Fingerprints(self.signature).under(self.method.depends_on())
        with workers(self.settings.jobs) as pool:
            for decisions in pool.map(partial(self._decided, fingerprints), _passages(contexts)):
                yield from decisions

    def settle_all(
        self, progress: Progress | None = None, write: Callable[[Result], object] | None = None
    ) -> Result:
        """With `write`, that gets each decision as it is made, and the result keeps no candidates."""
        items = sum(len(context.items) for context in self.panel.contexts)
        as_now, self._as_set_up = self._as_set_up or Fingerprints(self.signature), None
        fingerprints = as_now.under(self.method.depends_on())
        held = self._holds_anything(fingerprints)
        result = Result(self.panel, [], self.signature, self.method.fit, self._fitted_on, held)

        each = self.settle_each(self.panel.contexts, fingerprints)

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

    def _holds_anything(self, fingerprints: OfPassage) -> bool:
        """Whether its result will have a fit, or a decision, that it would not make by itself."""
        if not self.earlier.hold_decisions or (self.method.run.earlier and not self._fitted_on):
            return self.earlier.hold_decisions
        now = fingerprints(self.panel.contexts)
        return any(own.fingerprint != now[i] for i, own in self.earlier.standing(now).items())

    def _decided(self, fingerprints: OfPassage, passage: list[Context]) -> list[Decision]:
        """A reviewer's decision if there is one; else one that stands; else the method's."""
        now = fingerprints(passage)
        unreviewed = {
            item: each for item, each in now.items() if not (item.review or item.reopened)
        }
        standing = self.earlier.standing(unreviewed)
        rest = [c for c in passage if any(not (i.known or i in standing) for i in c.items)]
        made = self.suggest(rest) if rest else {}
        for item in unreviewed.keys() & made.keys():
            made[item].fingerprint = unreviewed[item]
        made |= read_back(standing, self.panel.inventory)
        nothing = Suggestion(signature=self.signature)
        decisions = [resolve(item, made.get(item, nothing)) for item in now]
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
