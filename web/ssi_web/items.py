"""What the review page shows of an item, as plain data. `blind` leaves out all that SSI suggests."""

from collections import defaultdict
from typing import Any, cast

from ssi import Candidate, Decision, Item, Sense, Status
from ssi.chains.overlay import Overlay
from ssi.chains.search import Graph
from ssi.corpus.decisions import resolve
from ssi.corpus.reasons import what_decided
from ssi.corpus.standing import senses_today
from ssi.engine.explaining import fetch_chains
from ssi.engine.inventories import pairs_in_graph
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.prose import readable
from ssi.lexicon.inventory import Inventory
from ssi.review.ledger import Seen
from ssi.review.seats import Seat
from ssi.review.session import ReviewSession
from ssi.targets.contexts import Context
from ssi.targets.judgements import is_model, shown
from ssi.targets.suggestions import from_answers
from ssi.targets.target import Target
from ssi.work.events import REVIEWED, Event, standing_decisions, standing_notes
from ssi_cypher.graph import Neo4jGraph
from ssi_web.drawing import semantic_graph
from ssi_web.fields import revision_of
from ssi_web.queue import row

_MOST_SUGGESTED = 3
_MOST_NODES = 10
_MOST_CHAINS = 3
_MOST_USES = 200


def item_view(seat: Seat, item: Item, blind: bool) -> dict[str, Any]:
    session, is_second = seat.ledger, seat.is_second_opinion(item)
    seen = Seen.of(item, inventory := session.panel.inventory, is_second)
    decisions = item.deciders or standing_decisions(item.history)
    events = [event for event in decisions if event.status == REVIEWED or not blind]
    events, notes = ([], []) if is_second else (events, standing_notes(item.history))
    decided = {e: senses_today(item, e.names, e.edition, inventory)[0] for e in events}
    by_people = [sense for senses in decided.values() for sense in senses]
    if blind:
        # In a spot check, the annotators' answers would tell what the result holds.
        listed = item.senses if session.sample or not item.disputed else item.chosen
        suggestion = resolve(item, from_answers(item))
        shown = {s: _card(session, item, s) for s in [*listed, *item.chosen * (not session.sample)]}
        advice: dict[str, Any] = {}
    else:
        suggestion = session.suggestion(item)
        candidates = _candidates(session, item, suggestion)
        shown = {
            c.sense: _card(session, item, c.sense) | _support(session, suggestion, c)
            for c in candidates
        }
        advice = _advice(suggestion)
    shown |= {s: _card(session, item, s) for s in by_people if s not in shown}
    # An annotator's note is on the card of their answer, if that says whose it is.
    on_cards = {} if session.sample else item.rationales
    own = session.own_notes(item, seat.person)
    notes = [n for n in notes if n not in own and n.note not in on_cards.get(n.who, "")]
    as_dealt = inventory.senses(*_word_as_dealt(item, inventory)) if item.readings else ()
    word = item if blind or is_second else resolve(item, suggestion).as_decided
    return row(seat, suggestion, item, blind) | {
        **passage_of(word, session.context_of[item]),
        "document": item.sentence.document,
        "revision": revision_of(seen),
        "decided": [s.key for s in item.reviewed if session.is_done(item, blind) and not is_second],
        "decisions": [_decision(item, event, senses) for event, senses in decided.items()],
        "reopened": item.reopened.partition(":")[0],
        "overruled": "" if session.scope.blind else item.overruled,
        "corrections": [] if session.sample else _corrections(session, item),
        "note": session.note_on(item, seat.person),
        "notes": [{"who": _named(session, note.who), "note": note.note} for note in notes],
        "answered": 0 if session.sample else len(item.answers),
        "candidates": list(shown.values()),
        "senses": [sense.as_json() for sense in dict.fromkeys([*item.senses, *as_dealt])],
        **advice,
    }


def _word_as_dealt(item: Item, inventory: Inventory) -> tuple[str, str]:
    pos = pos_of_tag(item.token.tag) or item.pos
    return inventory.lemma(item.token.lemma, pos) or item.lemma, pos


def _corrections(session: ReviewSession, item: Item) -> list[dict[str, Any]]:
    """Who took the word for another lemma or part of speech than it was given with."""
    dealt = _word_as_dealt(item, session.panel.inventory)
    readings = {name: item.reading_of(name) for name in [*item.answers, *item.readings]}
    return [
        {"who": _named(session, name), "from": dealt, "to": reading}
        for name, reading in readings.items()
        if reading != dealt
    ]


def passage_of(item: Item, context: Context) -> dict[str, Any]:
    near = context.neighbours(2)
    return {
        "lemma": item.lemma,
        "pos": item.pos,
        "before": readable(" ".join(c.sentence.text for c in near if c.place < context.place)),
        "sentence": _around(item),
        "after": readable(" ".join(c.sentence.text for c in near if c.place > context.place)),
    }


def word_view(seat: Seat, item: Item, blind: bool) -> list[dict[str, Any]]:
    """The uses of an item's word, grouped by the sense that each has now."""
    session = seat.ledger
    if not blind:
        session.update()
    groups: dict[tuple[Sense, ...] | None, list[dict[str, Any]]] = defaultdict(list)
    for use in (use for use in session.uses[item.lemma] if use.pos == item.pos):
        decision = session.outlook(use)
        senses: tuple[Sense, ...] | None
        if session.is_done(use, blind):
            senses = None if seat.is_second_opinion(use) else use.reviewed
        else:
            senses = (
                tuple(use.shared * (not session.sample)) if blind else decision.senses
            ) or None
        listed = {"sentence": _around(use), "own": use.id in session.items}
        groups[senses].append(row(seat, decision, use, blind) | listed)
    order = sorted(groups, key=lambda senses: [not senses, [s.number for s in senses or ()]])
    return [
        {
            "senses": senses and [sense.as_json() for sense in senses],
            "count": len(groups[senses]),
            "uses": groups[senses][:_MOST_USES],
        }
        for senses in order
    ]


def _around(item: Target) -> list[str]:
    text = item.sentence.text
    parts = text[: item.token.start], item.word, text[item.token.end :]
    return list(map(readable, parts))


def _named(session: ReviewSession, who: str) -> str:
    """A blind review names no annotator, though it says which answers are a model's."""
    if not (session.scope.blind and who in session.panel.annotators):
        return shown(who)
    return "a model (model-labelled)" if is_model(who) else "an annotator"


def _decision(item: Item, event: Event, senses: tuple[Sense, ...]) -> dict[str, Any]:
    changed = event.seen and not event.seen.reads_as(item.occurrence)
    said = {"status": event.status, "who": event.who, "when": event.when, "role": event.role}
    return said | {
        "senses": [s.name for s in senses],
        "text": changed and event.seen and event.seen.text,
    }


def _candidates(session: ReviewSession, item: Item, suggestion: Decision) -> list[Candidate]:
    """Where no two senses are in dispute, the likeliest of the word's others are shown too."""
    if item.disputed or suggestion.status is Status.AUDITED:
        return suggestion.shown
    outsiders = list(filter(None, [suggestion.flag]))
    ranked = (suggestion if session.annotating else session.among_all_senses(item)).candidates
    known = {candidate.sense: candidate for candidate in [*outsiders, *ranked]}
    senses = [
        *suggestion.senses,
        *item.chosen,
        *(c.sense for c in outsiders + ranked[:_MOST_SUGGESTED]),
    ]
    found = [known.get(sense) or Candidate(sense) for sense in dict.fromkeys(senses)]
    if session.annotating:
        return found
    # Their own scores leave the annotators out, and would contradict the confidence.
    scores = {candidate.sense: candidate.score for candidate in suggestion.shown}
    others = (Candidate(c.sense, (), scores.get(c.sense), c.evidence, c.anchors) for c in found)
    weighed = {c.sense: c for c in suggestion.shown if c.evidence}
    return [weighed.get(candidate.sense, candidate) for candidate in others]


def _advice(suggestion: Decision) -> dict[str, Any]:
    said, words = suggestion.item.judgement, what_decided(suggestion)
    return {
        "confidence": suggestion.confidence,
        "judgement": said and {"model": said.model, "sense": said.sense, "reason": said.reason},
        "suggestion": [sense.key for sense in suggestion.senses],
        "reason": suggestion.reason,
        "too_close": suggestion.too_close,
        "decided_by": words and {"kind": suggestion.decided_by, "words": words},
        "flag": suggestion.flag and suggestion.flag.sense.key,
    }


def _card(session: ReviewSession, item: Item, sense: Sense) -> dict[str, Any]:
    backers = () if session.sample else item.backers(sense)
    said = [
        {"who": _named(session, name), "why": item.rationales[name]}
        for name in backers
        if name in item.rationales
    ]
    return sense.as_json() | {
        "annotators": [_named(session, n) for n in backers],
        "rationales": said,
    }


def _support(session: ReviewSession, suggestion: Decision, candidate: Candidate) -> dict[str, Any]:
    adjudicator, sense = session.adjudicator, candidate.sense
    search, (grammar, least) = adjudicator.sources.graph, adjudicator.method.shown(suggestion.item)
    if not (has_reasons := adjudicator.method.has_reasons(suggestion.item, suggestion, candidate)):
        fetch_chains(adjudicator.method, [(suggestion.item, suggestion)])  # a direct one may be
    pairs = [(sense, anchor) for anchor in candidate.anchors]
    stored = pairs_in_graph(session.panel.inventory, candidate.pairs())
    return {
        "score": candidate.score,
        "outsider": candidate is suggestion.flag or candidate is suggestion.contender,
        "evidence": candidate.evidence,
        "has_reasons": has_reasons or bool(candidate.chains),
        "precedents": list(map(_around, adjudicator.settled_uses.of(suggestion.item, sense))),
        "graph": semantic_graph(
            pairs, search, adjudicator.graph, grammar, _MOST_NODES, _MOST_CHAINS, least
        ),
        "cypher": _beneath(adjudicator.graph).cypher(stored, adjudicator.sources.grammar)
        if pairs
        else "",
    }


def _beneath(graph: Graph) -> Neo4jGraph:
    """The graph under any senses of the project's own."""
    return _beneath(graph.graph) if isinstance(graph, Overlay) else cast(Neo4jGraph, graph)
