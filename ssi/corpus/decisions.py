"""What stands for each item: a person's decision if there is one, and otherwise SSI's suggestion."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from html import escape
from operator import attrgetter

from ssi.corpus.item import Item
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.targets.suggestions import Candidate, Suggestion, unscored
from ssi.targets.target import Target


class Status(StrEnum):
    AGREED = "agreed"
    SINGLE = "single"
    ADJUDICATED = "adjudicated"
    UNDECIDED = "undecided"
    AUDITED = "audited"
    ACCEPTED = "accepted"
    REVIEWED = "reviewed"


@dataclass(slots=True, repr=False, kw_only=True)
class Decision(Suggestion):
    """An item as every page and file shows it. Only `resolve` makes one."""

    item: Item
    status: Status

    @property
    def as_decided(self) -> Item:
        """The item under the word that its sense is of, if a reviewer or an annotator changed that."""
        item, sense = self.item, self.sense
        if sense and sense.known and sense.lemma:
            lemma, pos = word = sense.lemma, sense.pos or item.pos
            is_meant = (item.review and sense not in item.chosen) or word in item.readings.values()
            if is_meant and word != (item.lemma, item.pos):
                readings = {name: item.reading_of(name) for name in item.answers}
                others = {name: own for name, own in readings.items() if own != word}
                return replace(item, lemma=lemma, pos=pos, readings=others)
        return item

    @property
    def answer(self) -> tuple[Sense, ...]:
        """Its senses as a key or a cell has them, where a blank would mean that none was chosen yet."""
        return (NO_SENSE,) if self.item.review and not self.senses else self.senses

    @property
    def against_majority(self) -> bool:
        votes = self.item.votes
        most = max(votes.values(), default=0)
        return self.status is Status.ADJUDICATED and votes.get(self.senses[0], 0) < most

    @property
    def needs_review(self) -> bool:
        item = self.item
        unanswered = item.senses and not (item.answers or item.awaited)
        doubtful = item.disputed or item.reopened or self.flag or unanswered
        return bool(doubtful or item.is_queried) and not item.review

    def __repr__(self) -> str:
        senses = " ".join(sense.name for sense in self.senses) or self.reason
        confidence = "" if self.confidence is None else f", confidence {self.confidence:.2f}"
        return (
            f"<Decision on {self.item.id} '{self.item.word}': {senses} ({self.status}{confidence})>"
        )

    def _repr_html_(self) -> str:
        """For notebooks."""
        return _in_html(self)

    def without_evidence(self) -> "Decision":
        """A copy with no more than a summary needs, which takes far less room."""
        return replace(self, candidates=_NO_CANDIDATES, contender=None, fingerprint="")


_NO_CANDIDATES: list[Candidate] = []
_of_a_suggestion = attrgetter(*(each.name for each in fields(Suggestion)))


def resolve(item: Item, suggestion: Suggestion) -> Decision:
    """People's work outranks any suggestion, and no method settles what reviewers have left open."""
    if item.review:
        return Decision(
            item.reviewed,
            item.review.confidence,
            unscored(item, item.chosen),
            signature=suggestion.signature,
            item=item,
            status=Status(item.review.status),
        )
    if item.reopened:
        withdrawn = replace(suggestion, senses=(), confidence=None, is_audit=False, fingerprint="")
        suggestion = replace(withdrawn, reason=item.reopened)
    return Decision(*_of_a_suggestion(suggestion), item=item, status=status_of(item, suggestion))


def status_of(item: Target, suggestion: Suggestion) -> Status:
    """The status that a suggestion has while no one has reviewed its item."""
    if not suggestion.senses:
        return Status.UNDECIDED
    if suggestion.is_audit:
        return Status.AUDITED
    if item.shared:
        return Status.AGREED if len(item.answers) > 1 else Status.SINGLE
    return Status.ADJUDICATED


def _in_html(decision: Decision) -> str:
    text, token = decision.item.sentence.text, decision.item.token
    before, word, after = map(escape, (text[: token.start], decision.item.word, text[token.end :]))
    rows = (
        [
            f"{'✓ ' * (c.sense in decision.senses)}{c.sense.name}",
            "" if c.score is None else f"{c.score:.0%}",
            ", ".join(c.annotators) or "nobody",
            c.sense.gloss,
            "; ".join(chain.in_words() for chain in c.chains),
        ]
        for c in decision.shown
    )
    headings = ["Sense", "Score", "Chosen by", "Gloss", "Chains"]
    table = "".join(
        "<tr>"
        + "".join(f'<{cell} style="text-align: left">{escape(c)}</{cell}>' for c in row)
        + "</tr>"
        for cell, row in [("th", headings), *(("td", row) for row in rows)]
    )
    heading = escape(repr(decision)[1:-1])
    return f"<p><b>{heading}</b></p><p>{before}<mark>{word}</mark>{after}</p><table>{table}</table>"
