"""What became of each item, and why."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape

from ssi.chains.chain import Chain, Pair
from ssi.corpus.item import Item
from ssi.corpus.signature import Signature
from ssi.lexicon.senses import NO_SENSE, Sense


class Status(StrEnum):
    AGREED = "agreed"
    SINGLE = "single"
    ADJUDICATED = "adjudicated"
    UNDECIDED = "undecided"
    AUDITED = "audited"
    ACCEPTED = "accepted"
    REVIEWED = "reviewed"


@dataclass(slots=True)
class Candidate:
    sense: Sense
    annotators: tuple[str, ...] = ()
    score: float | None = None
    evidence: Mapping[str, float] = field(default_factory=dict)
    """What each kind of evidence gave it, in log-odds against the average candidate."""
    anchors: tuple[Sense, ...] = ()
    """The context senses that support it most."""
    chains: tuple[Chain, ...] = ()
    """The strongest chain to each anchor."""
    precedents: tuple[Item, ...] = ()
    """The likest uses in the corpus that are agreed or reviewed to have this sense."""

    def pairs(self) -> list[Pair]:
        return [(self.sense.synset, anchor.synset) for anchor in self.anchors]


_NO_CANDIDATES: list[Candidate] = []


@dataclass(slots=True, repr=False)
class Decision:
    item: Item
    status: Status
    senses: tuple[Sense, ...] = ()
    confidence: float | None = None
    candidates: list[Candidate] = field(default_factory=list)
    """The best first."""
    reason: str = ""
    """Why it is undecided."""
    flag: Candidate | None = None
    """A sense that nobody chose, but that the evidence strongly favours."""
    contender: Candidate | None = None
    """In a dispute with no flag: the best sense that nobody chose, if it has a fair chance."""
    too_close: bool = False
    """Whether the next best sense is nearly as likely."""
    signature: Signature | None = None
    """Of the run that made it, which may be an earlier one than its result's."""
    fingerprint: str = ""
    """Of all that a method made it from. A person's decision has none."""

    @property
    def shown(self) -> list[Candidate]:
        """The candidates, and then the sense that nobody chose, if there is one."""
        return [*self.candidates, *filter(None, [self.flag or self.contender])]

    @property
    def decided_by(self) -> str:
        """The kind of evidence that did most for the chosen sense; in an audit, for the better one."""
        ranked = self.candidates if self.status is Status.ADJUDICATED else []
        if self.status is Status.AUDITED and (better := self.flag or self.contender):
            ranked = [better, *self.candidates]
        if len(ranked) < 2:
            return ""
        best, second = (candidate.evidence for candidate in ranked[:2])
        # To the digits that a result stores, so that one which is read back says the same.
        return max(best, key=lambda k: round(best[k], 3) - round(second.get(k, 0), 3), default="")

    @property
    def sense(self) -> Sense | None:
        return self.senses[0] if self.senses else None

    @property
    def answer(self) -> tuple[Sense, ...]:
        """Its senses as a key or a cell has them, where a blank would mean that none was chosen yet."""
        return (NO_SENSE,) if self.item.review and not self.senses else self.senses

    @property
    def against_majority(self) -> bool:
        votes = self.item.votes()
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
        settled = self.item, self.status, self.senses, self.confidence, _NO_CANDIDATES, self.reason
        return Decision(*settled, self.flag, None, self.too_close, self.signature)

    def withdraw(self, reason: str) -> None:
        self.status, self.senses, self.reason = Status.UNDECIDED, (), reason


def initial_decision(item: Item) -> Decision:
    """What the annotators, or a reviewer, have made of an item before any method sees it."""
    candidates = unscored(item, item.chosen)
    if item.review:
        return Decision(item, Status(item.review.status), item.reviewed, None, candidates)
    if item.shared:
        status = Status.AGREED if len(item.answers) > 1 else Status.SINGLE
        votes = item.votes()
        shared = sorted(item.shared, key=lambda sense: -votes[sense])
        return Decision(item, status, tuple(shared), None, candidates)
    reason = "no evidence" if item.answers else "no answer" if item.senses else "not in the lexicon"
    return Decision(item, Status.UNDECIDED, (), None, candidates, reason)


def settled_senses(item: Item) -> Sequence[Sense]:
    return item.reviewed if item.review else item.shared


def unscored(item: Item, senses: Iterable[Sense]) -> list[Candidate]:
    return [Candidate(sense, item.backers(sense)) for sense in senses]


def with_history(decision: Decision) -> Decision:
    """No method settles what reviewers have left open, and what they accepted keeps its confidence."""
    item = decision.item
    if item.reopened:
        decision.withdraw(item.reopened)
        decision.confidence = None
    elif item.review:
        decision.confidence = item.review.confidence
    return decision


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
