"""A review in progress: the method's suggestions, kept in step with the reviewers' decisions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from ssi.chains.search import Lexicons
from ssi.corpus.decisions import Decision, Status, resolve
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, items_in
from ssi.corpus.records import Record
from ssi.corpus.result import Result
from ssi.corpus.standing import add_events
from ssi.corpus.summary import urgency
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.engine import Engine
from ssi.engine.final import check_final
from ssi.engine.guidance import Guidance
from ssi.evidence.hand_set import DOUBTFUL, REACH
from ssi.methods.combined.prospects import Prospects
from ssi.review.ledger import Ledger
from ssi.review.rights import Person
from ssi.review.scope import Scope, is_unreviewed, random_order, share_of
from ssi.support.errors import GraphError, InputError
from ssi.support.wording import counted, some
from ssi.targets.contexts import Context
from ssi.work.events import Event, standing_decisions
from ssi.work.logs import Log

_FAR_OFF = 0.1
"""A smaller gap in confidence is not worth a page that differs from the result."""


def open_review(
    engine: Engine[Lexicons],
    panel: Panel,
    guidance: Guidance,
    log: Log,
    scope: Scope,
    trying: Collection[str] = (),
) -> "ReviewSession":
    """In a project, what is new is settled and saved first, so that reviewers see what it holds."""
    is_annotating = scope.may_annotate and len(panel.annotators) < 2 and not engine.settings.audited
    deciding = engine.using(chains=False)
    if project := guidance.project:
        adjudicator = deciding.adjudicator(panel, guidance)
        result = adjudicator.settle_all(engine.progress)
        if any(d.fingerprint and d.item.id not in adjudicator.earlier.kept for d in result):
            adjudicator.explain(result.decisions)
            project.save(result, engine.progress, trying)
        adjudicator.hold(result)
        if not is_annotating:
            return ReviewSession(engine, adjudicator, result, log, scope)
    deciding = deciding.using(all_senses=True) if is_annotating else deciding
    adjudicator = deciding.adjudicator(panel, guidance)
    return ReviewSession(engine, adjudicator, adjudicator.settle_all(engine.progress), log, scope)


class ReviewSession(Ledger[Item]):
    def __init__(
        self,
        engine: Engine[Lexicons],
        adjudicator: Adjudicator,
        result: Result,
        log: Log,
        scope: Scope,
    ) -> None:
        self.engine = engine
        self.adjudicator, self._first, self.scope = adjudicator, result, scope
        self.annotating, panel = adjudicator.settings.all_senses, adjudicator.panel
        """With fewer than two annotators there are no disputes, only words to annotate."""
        self.context_of = {item: c for c in panel.contexts for item in items_in(c)}
        self.uses: dict[str, list[Item]] = defaultdict(list)
        """By lemma."""
        for item in self.context_of:
            self.uses[item.lemma].append(item)
        self.decisions = {decision.item: decision for decision in result}
        """As they were at the last `update`."""
        is_held = adjudicator.earlier.is_held and not (self.annotating or result.is_audit)
        self.first_prospects = self.prospects() if is_held else Prospects()
        """As they were when it began. Suggestions that are not held need none, being up to date."""
        self._suggestions: dict[Item, Decision] = {}
        self._suggest_for(panel.contexts)
        self._outdated: set[Context] = set()
        self.sample, order = "", list(self.context_of)
        if scope.spot_check:  # it counts only up to its first unchecked item, so it is not shared
            self.sample, order = random_order(panel, adjudicator.settings.method, result.run.moved)
            first = islice(filter(is_unreviewed, order), scope.spot_check)
            drawn = scope.drawn.setdefault(self.sample, {item.id for item in first})
            order = [item for item in order if item.id in drawn]
        elif scope.share != (1, 1):
            order = list(filter(share_of(panel, *scope.share).__contains__, order))
        self.items = {item.id: item for item in order}
        """This review's: in the order of the corpus, or of the sample."""
        self._queue: dict[Item, bool] = {}
        self._blind_queue: dict[Item, bool] = {}
        self._count(self.items.values())
        super().__init__(panel, log)

    def workload(self, blind: bool) -> dict[Item, bool]:
        """The items that are to be decided, each with whether that is done."""
        return self._blind_queue if blind else self._queue

    @cached_property
    def _suggester(self) -> Adjudicator:
        return self.adjudicator.among_all_senses()

    def check_final(self, result: Result) -> None:
        """A lone annotator's words are open here until they are reviewed, so they hold a release up."""
        check_final(result)
        if self.annotating and (ids := [i.id for i, done in self._queue.items() if not done]):
            raise InputError(f"not final: {counted(len(ids), 'item')} still open: {some(ids)}")

    def check_lexicon(self) -> None:
        if self.adjudicator.graph.edition() != self.adjudicator.edition:
            raise GraphError("the lexicon has changed; start the review again. Decisions are saved")

    def update(self) -> None:
        """Decide again around the items that have been reviewed since the last time."""
        if not self._outdated:
            return
        outdated = [context for context in self.panel.contexts if context in self._outdated]
        self.decisions |= {d.item: d for d in self.adjudicator.settle_each(outdated)}
        self._suggest_for(outdated)
        self._count(item for context in outdated for item in items_in(context))
        self._outdated.clear()

    def result(self, chains: bool) -> Result:
        self.update()
        decisions = list(self.decisions.values())
        if chains:
            self.adjudicator.explain(decisions)
        return replace(self._first, decisions=decisions)

    def prospects(self) -> Prospects:
        """A project's held suggestions have what the text said even of the items reviewed since."""
        settled = {d.item.id: d for d in self._first if d.fingerprint}
        held: dict[str, Record | Decision] = {**self.adjudicator.earlier.kept, **settled}
        return self.engine.prospects(self.adjudicator.panel, held, self._first.measures)

    def _reweighed(self, decision: Decision, item: Item) -> Decision:
        """A held suggestion keeps its senses, but takes the newest fit's chances if it is far off."""
        chances = dict(zip(item.chosen, self.first_prospects.chances.get(item, ()), strict=False))
        is_suggested = decision.confidence is not None and not decision.item.review
        if not (chances and is_suggested and self._first.measures):
            return decision
        confidence = sum(chances.get(sense, 0) for sense in decision.senses)
        if abs(confidence - (decision.confidence or 0)) < _FAR_OFF:
            return decision
        candidates = [replace(c, score=chances.get(c.sense, c.score)) for c in decision.candidates]
        return replace(decision, confidence=confidence, candidates=candidates)

    def outlook(self, item: Item) -> Decision:
        """The decision, or where words are being annotated the suggestion, at the last `update`."""
        return self._suggestions.get(item) or self._reweighed(self.decisions[item], item)

    def is_done(self, item: Item, blind: bool) -> bool:
        """Without the suggestion, accepting it settles nothing."""
        return bool(item.review) and not (blind and is_unreviewed(item))

    def _is_work(self, item: Item, blind: bool) -> bool:
        """Whether it has been decided, or waits to be. Doubt would tell of the suggestion."""
        if self.sample or item.disputed or item.reopened or self.is_done(item, blind):
            return True
        if self.decisions[item].status is Status.AUDITED or item.is_queried:
            return True
        unanswered = item.senses and (self.annotating or not (item.answers or item.awaited))
        return bool(unanswered or (not blind and self._is_doubtful(item)))

    def _is_doubtful(self, item: Item) -> bool:
        """Agreed items hold many of a corpus's errors. Only `combined` gives them a confidence."""
        decision = self.outlook(item)
        is_unsure = decision.confidence is not None and decision.confidence <= 1 - DOUBTFUL
        return bool(decision.flag) or is_unsure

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
            return self._reweighed(resolve(item.with_answers(item.answers), held), item)
        unreviewed = item.with_answers(item.answers)
        return self._settled(self.adjudicator, self.context_of[item], unreviewed)

    def among_all_senses(self, item: Item) -> Decision:
        context = self.context_of[item]
        context = _unanswered(context) if self.annotating else context
        return self._settled(self._suggester, context, item.with_answers({}))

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
        if self.annotating and self.adjudicator.panel.annotators:
            found = self._suggester.settle_each(map(_unanswered, contexts))
            items = (item for context in contexts for item in items_in(context))
            self._suggestions |= {i: replace(d, item=i) for i, d in zip(items, found, strict=True)}

    def _count(self, items: Iterable[Item]) -> None:
        for item in (item for item in items if item.id in self.items):
            for blind in False, True:
                self.workload(blind).pop(item, None)
                if self._is_work(item, blind):
                    self.workload(blind)[item] = self.is_done(item, blind)

    def _place(self, events: Sequence[Event]) -> Mapping[Item, Sequence[Event]]:
        return self.panel.place(events)[0]

    def _signed(self, event: Event, subject: Item, person: Person) -> Event:
        edition = event.edition or self.panel.inventory.history.current
        return event.but(who=person.name, seen=event.seen or subject.occurrence, edition=edition)

    def _stands(self, event: Event, subject: Item) -> bool:
        return any(each.key == event.key for each in standing_decisions(subject.history))

    def _add(self, subject: Item, events: Sequence[Event]) -> None:
        add_events(item := subject, events, self.panel.inventory)
        self._count([item])
        self.adjudicator.settled_uses.forget()
        self._outdated.update(self.context_of[item].neighbours(REACH))
        near = (i for i in self.uses[item.lemma] if i.sentence.document == item.sentence.document)
        self._outdated.update(self.context_of[i] for i in near)


def _unanswered(context: Context) -> Context:
    return replace(context, items=[i if i.known else i.with_answers({}) for i in context.items])
