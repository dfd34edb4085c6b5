"""What a run gives."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ssi.corpus.decisions import Decision, Status
from ssi.corpus.panel import Panel
from ssi.corpus.reasons import reasons
from ssi.corpus.records import Record, record
from ssi.methods.combined.fit import Measures
from ssi.methods.settings import Settings
from ssi.support.wording import counted
from ssi.targets.signature import Signature, SignedRun

_COLUMNS = (
    *("item", "document", "sentence", "text", "start", "end", "word", "lemma", "pos"),
    *("sense", "senses", "status", "confidence", "too_close", "reason"),
)


@dataclass(repr=False)
class Result:
    """One decision an item, in the order of the corpus."""

    panel: Panel
    decisions: list[Decision]
    run: SignedRun
    measures: Measures | None = None
    """What `combined` fitted to the panel, with each annotator's rating."""

    @property
    def made_by(self) -> Signature:
        """The signature of the run. A decision that it kept from an earlier one has its own."""
        return self.run.signature

    @property
    def signature(self) -> dict[str, Any]:
        """The run's signature, as a JSON Lines result has it."""
        return dict(json.loads(self.made_by.text))

    @property
    def settings(self) -> Settings:
        """The settings that give this result again."""
        return Settings().over(self.run, ())

    @property
    def is_audit(self) -> bool:
        return bool(self.made_by.audited)

    def signatures(self) -> list[tuple[Signature, int]]:
        """The run's own first, each with the number of decisions that it made."""
        found = {self.made_by.text: self.made_by} | {
            each.text: each for decision in self.decisions if (each := decision.signature)
        }
        counts = Counter((decision.signature or self.made_by).text for decision in self.decisions)
        return [(signature, counts[text]) for text, signature in found.items()]

    def ranked(self) -> list[Decision]:
        """An audit's decisions, the likeliest error first."""
        return sorted(self.decisions, key=suspicion)

    def in_order(self, blind: bool = False) -> Iterable[tuple[int, Decision]]:
        """As a table lists them, each with its place in the corpus."""
        placed = enumerate(self.decisions)
        if blind or not self.is_audit:
            return placed
        return sorted(placed, key=lambda both: suspicion(both[1]))

    def __iter__(self) -> Iterator[Decision]:
        return iter(self.decisions)

    def __len__(self) -> int:
        return len(self.decisions)

    def __repr__(self) -> str:
        return f"<Result of {self.made_by.method}: {counted(len(self), 'item')}>"

    def to_pandas(self) -> Any:
        """A `DataFrame` with a row an item. It needs pandas."""
        import pandas

        return pandas.DataFrame([_row(decision) for _, decision in self.in_order()])


@dataclass(repr=False)
class Streaming(Result):
    """Its decisions are made as they are iterated over, which can be done once."""

    coming: Iterator[Decision] = field(kw_only=True)
    length: int = field(kw_only=True)

    def __iter__(self) -> Iterator[Decision]:
        return self.coming

    def __len__(self) -> int:
        return self.length


def _row(decision: Decision) -> dict[str, Any]:
    stored = record(decision, Record, is_brief=True)
    return {name: getattr(stored, name) for name in _COLUMNS} | {
        "senses": list(stored.senses),
        "status": decision.status.value,
        "why": "; ".join(reasons(decision)),
        "flag": stored.flag and stored.flag.sense,
        "answers": {name: list(senses) for name, senses in stored.answers.items()},
    }


def suspicion(decision: Decision) -> float:
    """The place of a tag in an audit. What was not audited comes last."""
    return decision.confidence or 0 if decision.status is Status.AUDITED else 2
