"""What a method makes of a target, and why."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ssi.chains.chain import Chain, Pair
from ssi.lexicon.senses import Sense
from ssi.targets.signature import Signature
from ssi.targets.target import Target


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
    precedents: tuple[Target, ...] = ()
    """The likest uses in the corpus that are agreed or known to have this sense."""
    from_text: float = 0
    """In log-odds: what reading the text gave it, against the senses that nobody chose."""

    def pairs(self) -> list[Pair]:
        return [(self.sense.synset, anchor.synset) for anchor in self.anchors]


@dataclass(slots=True)
class Suggestion:
    senses: tuple[Sense, ...] = ()
    confidence: float | None = None
    candidates: list[Candidate] = field(default_factory=list)
    """The best first."""
    reason: str = ""
    """Why it has no senses."""
    flag: Candidate | None = None
    """A sense that nobody chose, but that the evidence strongly favours."""
    contender: Candidate | None = None
    """In a dispute with no flag: the best sense that nobody chose, if it has a fair chance."""
    too_close: bool = False
    """Whether the next best sense is nearly as likely."""
    is_audit: bool = False
    """Whether the senses are a corpus's own tag, and the confidence is the chance that it is right."""
    signature: Signature | None = None
    """Of the run that made it, which may be an earlier one than its result's."""
    fingerprint: str = ""
    """Of the sentence and the answers that it was made for."""

    @property
    def sense(self) -> Sense | None:
        return self.senses[0] if self.senses else None

    @property
    def shown(self) -> list[Candidate]:
        """The candidates, and then the sense that nobody chose, if there is one."""
        return [*self.candidates, *filter(None, [self.flag or self.contender])]

    @property
    def argued_for(self) -> Candidate | None:
        """The sense that the reasons are for: the one chosen, or in an audit the better one."""
        if self.is_audit:
            return self.flag or self.contender
        return self.candidates[0] if self.senses and self.candidates else None

    @property
    def decided_by(self) -> str:
        """The kind of evidence in which that sense is furthest ahead of every other that is shown."""
        best = self.argued_for
        leads = {kind: self.lead(best, kind) for kind in best.evidence} if best else {}
        return max((kind for kind in leads if leads[kind] > 0), key=leads.__getitem__, default="")

    def lead(self, candidate: Candidate, *kinds: str) -> float:
        """In log-odds: how much more these kinds of evidence give it than any other that is shown."""

        def given(each: Candidate) -> float:
            # To the digits that a result stores, so that one which is read back says the same.
            return sum(round(each.evidence.get(kind, 0), 3) for kind in kinds)

        others = [given(each) for each in self.shown if each is not candidate]
        return round(given(candidate) - max(others), 3) if others else 0

    def withdraw_under(self, least_confidence: float) -> None:
        if self.senses and (self.confidence or 0) < least_confidence:
            self.senses, self.reason = (), "under the least confidence"


def from_answers(item: Target) -> Suggestion:
    """What a target's answers come to before any method has weighed them."""
    candidates = unscored(item, item.chosen)
    if item.shared:
        votes = item.votes
        return Suggestion(tuple(sorted(item.shared, key=lambda s: -votes[s])), None, candidates)
    reason = "no evidence" if item.answers else "no answer" if item.senses else "not in the lexicon"
    return Suggestion((), None, candidates, reason)


def unscored(item: Target, senses: Iterable[Sense]) -> list[Candidate]:
    return [Candidate(sense, item.backers(sense)) for sense in senses]
