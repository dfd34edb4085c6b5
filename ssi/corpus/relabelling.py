"""A stored suggestion in the labels of today's inventory, so that a renumbering moves none."""

from contextlib import suppress

from msgspec import UNSET, structs

from ssi.corpus.records import CandidateRecord, Record
from ssi.language.sentences import packed
from ssi.lexicon.sense_history import LabelUse, SenseHistory
from ssi.support.errors import InputError


def relabelled(stored: Record, history: SenseHistory) -> Record | None:
    """It is the same object if no label has changed, and `None` if candidates were merged or split."""
    use = LabelUse(stored.item, packed(stored.text), [stored.lemma], stored.pos)

    def today(label: str) -> str:
        with suppress(InputError):
            only, *others = history.meant(label, use, stored.in_edition).labels
            return "" if others else only
        return ""

    def candidate(given: CandidateRecord) -> CandidateRecord:
        if labels[given.sense] == given.sense:
            return given
        # Its chains are told in words, which have the old label in them.
        return structs.replace(given, sense=labels[given.sense], chains=(), anchors=(), words=UNSET)

    answered = [key for own in stored.answers.values() for key in own]
    labels = {
        key: today(key) for key in [*answered, *stored.senses, *(c.sense for c in stored.shown)]
    }
    if all(old == new for old, new in labels.items()):
        return stored
    chosen = {labels[c.sense] for c in stored.candidates} - {""}
    if len(chosen) < len(stored.candidates):
        return None
    outsiders = {
        name: candidate(c) if c and labels[c.sense] not in ("", *chosen) else None
        for name, c in [("flag", stored.flag), ("contender", stored.contender)]
    }
    return structs.replace(
        stored,
        answers={
            name: {labels[key]: share for key, share in own.items()}
            for name, own in stored.answers.items()
        },
        senses=tuple(labels[key] for key in stored.senses),
        candidates=tuple(map(candidate, stored.candidates)),
        judge=stored.judge and structs.replace(stored.judge, sense=today(stored.judge.sense)),
        fingerprint="",
        **outsiders,
    )
