"""A review in progress: the method's suggestions, kept in step with the reviewers' decisions."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ssi.corpus.decisions import Decision, Status, resolve
from ssi.corpus.item import Item
from ssi.corpus.panel import items_in
from ssi.corpus.result import Result
from ssi.corpus.summary import urgency
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.final import check_final
from ssi.evidence.surroundings import REACH
from ssi.lexicon.senses import Sense
from ssi.review.reviewer import Reviewer
from ssi.review.scope import Scope, is_unreviewed, random_order, share_of
from ssi.support.errors import GraphError, InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some
from ssi.targets.contexts import Context


class ReviewSession:
    """It is not for two threads at once: take a `turn`."""

    def __init__(
        self, adjudicator: Adjudicator, reviewer: Reviewer, scope: Scope, progress: Progress
    ) -> None:
        self.adjudicator, self._suggester = adjudicator, adjudicator.among_all_senses()
        self.reviewer, self.scope, self.panel = reviewer, scope, adjudicator.panel
        self.lock = threading.Lock()
        self.annotating = adjudicator.settings.all_senses
        """With fewer than two annotators there are no disputes, only words to annotate."""
        self.context_of = {item: c for c in self.panel.contexts for item in items_in(c)}
        self.uses: dict[str, list[Item]] = defaultdict(list)
        """By lemma."""
        for item in self.context_of:
            self.uses[item.lemma].append(item)
        self._first = adjudicator.settle_all(progress)
        self._decisions = {decision.item: decision for decision in self._first}
        self._suggestions: dict[Item, Decision] = {}
        self._suggest_for(self.panel.contexts)
        self._outdated: set[Context] = set()
        reviewer.on_change = self._outdate
        # A sample counts only up to its first unchecked item, so it cannot be shared out by word.
        share = share_of(self.panel, *((1, 1) if scope.spot_check else scope.share))
        self.sample, order = "", list(self.context_of)
        if scope.spot_check:
            self.sample, order = random_order(self.panel, adjudicator.settings.method)
            order = list(filter(is_unreviewed, order))[: scope.spot_check]
        reviewer.sample = self.sample
        self.items = {item.id: item for item in order if item in share}
        """This reviewer's: in the order of the corpus, or of the sample."""
        self.work: dict[bool, dict[Item, bool]] = {False: {}, True: {}}
        """Those to be decided, and whether each is done: with the suggestions in view, and blind."""
        self._count(self.items.values())

    @contextmanager
    def turn(self, name: str) -> Iterator[None]:
        """Within it, the session is this person's alone."""
        with self.lock:
            self.reviewer.name = name
            yield

    def check_final(self, result: Result) -> None:
        """A lone annotator's words are open here until they are reviewed, so they hold a release up."""
        check_final(result)
        if self.annotating and (ids := [i.id for i, done in self.work[False].items() if not done]):
            raise InputError(f"not final: {counted(len(ids), 'item')} still open: {some(ids)}")

    def check_lexicon(self) -> None:
        if self.adjudicator.graph.edition() != self.adjudicator.edition:
            raise GraphError("the lexicon has changed; start the review again. Decisions are saved")

    def item(self, id_: str) -> Item:
        if id_ not in self.items:
            raise InputError(f"no item '{id_}' in this review")
        return self.items[id_]

    def update(self) -> None:
        """Decide again around the items that have been reviewed since the last time."""
        outdated = [context for context in self.panel.contexts if context in self._outdated]
        self._decisions |= {d.item: d for d in self.adjudicator.settle_each(outdated)}
        self._suggest_for(outdated)
        self._count(item for context in outdated for item in items_in(context))
        self._outdated.clear()

    def result(self, chains: bool) -> Result:
        self.update()
        decisions = list(self._decisions.values())
        if chains:
            self.adjudicator.explain(decisions)
        return replace(self._first, decisions=decisions)

    def outlook(self, item: Item) -> Decision:
        """The decision, or where words are being annotated the suggestion, at the last `update`."""
        return self._suggestions.get(item) or self._decisions[item]

    def is_done(self, item: Item, blind: bool) -> bool:
        """Without the suggestion, accepting it settles nothing."""
        return bool(item.review) and not (blind and is_unreviewed(item))

    def _is_work(self, item: Item, blind: bool) -> bool:
        """Whether it has been decided, or waits to be. A flag would tell of the suggestion."""
        if self.sample or item.disputed or item.reopened or self.is_done(item, blind):
            return True
        if self._decisions[item].status is Status.AUDITED or item.is_queried:
            return True
        unanswered = item.senses and (self.annotating or not (item.answers or item.awaited))
        return bool(unanswered or (not blind and self._decisions[item].flag))

    def queue(self, blind: bool) -> list[Item]:
        """Least confident first, unless that order would tell of the suggestions."""
        self.update()
        items = list(self.items.values())
        return items if blind else sorted(items, key=lambda item: urgency(self.outlook(item)))

    def suggestion(self, item: Item) -> Decision:
        """What the method makes of an item now, leaving aside any decision on the item itself."""
        if self.annotating or item.split:
            return self.among_all_senses(item)
        if held := self.adjudicator.held(item):
            return resolve(item.with_answers(item.answers), held)
        return self._settled(
            self.adjudicator, self.context_of[item], item.with_answers(item.answers)
        )

    def among_all_senses(self, item: Item) -> Decision:
        context = self.context_of[item]
        context = _unanswered(context) if self.annotating else context
        return self._settled(self._suggester, context, item.with_answers({}))

    def decide(
        self, item: Item, senses: Sequence[Sense], seen: int, is_second: bool = False
    ) -> None:
        before = None
        if is_unreviewed(item):
            if self.sample:  # the check is of what the result holds now
                self.update()
            before = self._decisions[item].senses
        self.reviewer.decide(item, senses, seen, before, is_second)

    def confident(self, least: float) -> list[Decision]:
        """The open suggestions of at least this confidence. None overrules a lone annotator."""
        self.update()
        waiting = (i for i in self.items.values() if not (i.review or i.reopened))
        return [
            decision
            for item in waiting
            if (decision := self.outlook(item)).status is Status.ADJUDICATED
            and (decision.confidence or 0) >= least
            and (not item.answers or decision.sense in item.chosen)
        ]

    def _settled(self, method: Adjudicator, context: Context, item: Item) -> Decision:
        return resolve(item, method.suggest([context.with_item(item)])[item])

    def _suggest_for(self, contexts: Sequence[Context]) -> None:
        if self.annotating and self.panel.annotators:
            found = self._suggester.settle_each(map(_unanswered, contexts))
            items = (item for context in contexts for item in items_in(context))
            self._suggestions |= {i: replace(d, item=i) for i, d in zip(items, found, strict=True)}

    def _count(self, items: Iterable[Item]) -> None:
        for item in (item for item in items if item.id in self.items):
            for blind, work in self.work.items():
                work.pop(item, None)
                if self._is_work(item, blind):
                    work[item] = self.is_done(item, blind)

    def _outdate(self, item: Item) -> None:
        self._count([item])
        self.adjudicator.settled_uses.forget()
        self._outdated.update(self.context_of[item].neighbours(REACH))
        near = (i for i in self.uses[item.lemma] if i.sentence.document == item.sentence.document)
        self._outdated.update(self.context_of[i] for i in near)


def _unanswered(context: Context) -> Context:
    return replace(context, items=[i if i.known else i.with_answers({}) for i in context.items])
