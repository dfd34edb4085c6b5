"""What an earlier run leaves to this one: as its input, or as the previous batch's result."""

from collections.abc import Mapping
from dataclasses import replace

from ssi.corpus.documents import Corpus
from ssi.corpus.histories import add_events
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.relabelling import relabelled
from ssi.corpus.reviews import Review, note_by, standing_notes
from ssi.corpus.stored import StoredDecision, StoredRun
from ssi.engine.fingerprints import first_half
from ssi.engine.guidance import Guidance, Input
from ssi.engine.matching import match
from ssi.engine.reuse import Earlier
from ssi.engine.stored import report_unmatched
from ssi.methods.combined.fit import Fit
from ssi.methods.settings import Settings
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some
from ssi.targets.signature import Signature

_TABLES = ("inventory", "clusters", "grammar")
_OF_THE_MACHINE = {"collocations", "edited", "weights", "model", "tagger"}

Decisions = Mapping[str, StoredDecision]


def from_input(
    panel: Panel,
    now: Signature,
    settings: Settings,
    named: frozenset[str],
    hold: bool,
    progress: Progress,
) -> Earlier:
    """The run that the panel was read from. `hold` asks that its decisions stay as they are.

    They are also held if the result lacks a table that they were made with. An option that differs
    from that run's overrules either, and so does a judge.
    """
    stored = panel.stored
    if not (then := stored.signature) or not then.method:
        return Earlier()
    # A decision with no fingerprint is taken on trust, which other files' answers would break.
    decisions = _decisions(stored, {i: i for i in panel.items()}, panel, len(panel.paths) < 2)
    can_hold = bool(decisions) and not (settings.judge or _changed(then, now) & named)
    lacking = _lacks_tables(now, then, settings, named, can_hold, progress)
    if (hold or lacking) and can_hold:
        fit, answered = _fit(stored, []), sum(bool(item.answers) for item in panel.items())
        # The fit is made anew each time that the corpus has doubled.
        hold_fit = bool(fit and answered < 2 * max(1, fit.items))
        kept = _not_overruled(decisions, now, named)
        return Earlier(kept, True, fit, hold_fit, stored.fitted_on)
    if others := sorted(_changed(then, now) & _OF_THE_MACHINE - named):
        progress.note(f"Not as in the run that made this result: {', '.join(others)}.")
    fit = _fit(stored, []) if stored.fitted_on else None
    return Earlier(decisions, fit=fit, fitted_on=stored.fitted_on)


class Previous:
    """The previous batch's result, set against a panel, whose items get all that its own carry."""

    def __init__(self, previous: Corpus, panel: Panel, progress: Progress) -> None:
        self.stored, self.panel, self.progress = previous.stored, panel, progress
        self.name = some(list(previous.files)) or "The previous result"
        if not self.stored.is_whole:
            raise InputError(
                f"{self.name}: --previous takes a JSON Lines result; give a table as --decisions"
            )
        self.before = list(Panel.of(previous, panel.inventory).items())
        self.matched = match({old: old.occurrence for old in self.before}, panel.items())
        self.gone = [old for old in self.before if old not in self.matched]
        report_unmatched(self.name, [(o.occurrence, o.history) for o in self.gone], progress)
        for old, item in self.matched.items():
            _carry(old, item, panel)
        following = str(len({old.batch for old in self.before}) + 1)
        for item in panel.items():
            item.batch = item.batch or following

    def earlier(
        self, now: Signature, settings: Settings, named: frozenset[str], guidance: Guidance
    ) -> Earlier:
        """Call it once the panel has all its reviews."""
        if then := self.stored.signature:
            _lacks_tables(now, then, settings, named, True, self.progress)
        decisions = every = _decisions(self.stored, self.matched, self.panel, on_trust=True)
        if guidance.input is Input.PROJECT:  # a new sense changes only the items that it touches
            decisions = _not_overruled(every, now, named - {"inventory"})
        items = [item for item in self.panel.items() if not (item.review or item.reopened)]
        held = Earlier(decisions, hold_decisions=True)
        kept = held.standing({item: first_half(item, now) for item in items})
        changed = [i.id for i in items if i.id in decisions and i not in kept]
        self._report(len(kept), changed, len(every) - len(decisions))
        if self.gone or guidance.hold:
            return replace(held, fit=_fit(self.stored, self._seen()), hold_fit=guidance.hold)
        if len(kept) < len(items):  # this panel has all that the earlier fit was made from
            return held
        fit = _fit(self.stored, [])
        return replace(held, fit=fit, hold_fit=True, fitted_on=self.stored.fitted_on)

    def _seen(self) -> list[Item]:
        """Under the ids that they have now, so that no item is taken for another use of its word."""
        ids = {old: item.id for old, item in self.matched.items() if old.given == item.given}
        return [replace(old, id=ids[old]) if old in ids else old for old in self.before]

    def _report(self, kept: int, changed: list[str], overruled: int) -> None:
        new = sum(1 for _ in self.panel.items()) - len(self.matched)
        said = [f"{counted(kept, 'decision')} kept", counted(new, "new item")]
        if changed:
            said.append(f"{len(changed):,} with other answers or text now ({some(changed)})")
        if overruled:
            said.append(f"{overruled:,} made under other settings, and so made again")
        if self.gone:
            said.append(
                f"{len(self.gone):,} of its items not among these files, and so not in this result"
            )
        self.progress.note(f"{self.name}: {'; '.join(said)}.")


def _changed(then: Signature, now: Signature) -> set[str]:
    """A grammar's file may have changed under its name. The numbering has no part in a decision."""
    changed = now.differences(then) - {"wordnet"}
    return changed | {"grammar"} if "grammar_in_force" in changed else changed


def _not_overruled(decisions: Decisions, now: Signature, named: frozenset[str]) -> Decisions:
    """Those that were not made under another value of any setting that the user has named."""
    signatures = {own.signature.text: own.signature for own in decisions.values()}
    overruled = {text for text, each in signatures.items() if _changed(each, now) & named}
    return {id_: own for id_, own in decisions.items() if own.signature.text not in overruled}


def _lacks_tables(
    now: Signature,
    then: Signature,
    settings: Settings,
    named: frozenset[str],
    can_hold: bool,
    progress: Progress,
) -> bool:
    """Whether a result names a table that it does not hold, as those of earlier formats do."""
    lacking = [n for n in _TABLES if n not in named and getattr(now, n) != getattr(then, n)]
    if settings.method != then.method and "grammar" in lacking:
        lacking.remove("grammar")
    if lacking:
        options = " and ".join(f"--{name}" for name in lacking)
        said = f"this result was made with {options}, and does not hold that file"
        # Without their inventory, a project's senses are still its labels.
        if not can_hold and lacking != ["inventory"]:
            raise InputError(f"{said}; give it again")
        progress.note(f"{said.capitalize()}. Give it again to decide anything as that run did.")
    return bool(lacking)


def _carry(old: Item, item: Item, panel: Panel) -> None:
    item.batch = item.batch or old.batch or "1"
    if old.history:
        add_events(item, [*old.history, *_erasures(old, item, panel)], panel.inventory)
    if old.lemma == item.lemma and old.occurrence.reads_as(item.occurrence):
        item.judgement, item.taught = item.judgement or old.judgement, item.taught or old.taught


def _erasures(old: Item, item: Item, panel: Panel) -> list[Review]:
    """For each note that its annotator's tasks had at the last run, and have no longer."""
    stored, now = panel.stored.items.get(item.id), {event.id for event in item.history}
    annotators = {name for _, name in (stored and stored.dealt) or ()}
    notes = (note for note in standing_notes(old.history) if note.folder and note.id not in now)
    return [
        replace(note, note="", replaces=(note.id,))
        for note in notes
        if note.who in annotators and not note_by(note.who, item.history)
    ]


def _decisions(
    stored: StoredRun, items: Mapping[Item, Item], panel: Panel, on_trust: bool
) -> Decisions:
    """`items` has each item as it was stored, and as it is now."""
    decisions, history = {}, panel.inventory.history
    for old, item in items.items():
        if not (own := stored.items.get(old.id)) or not (decision := own.decision):
            continue
        if on_trust and own.edition not in ("", history.current):
            if not (outcome := relabelled(decision.outcome, old, own.edition, history)):
                continue
            if outcome is not decision.outcome:
                decision = StoredDecision(outcome, decision.signature, "")
        if on_trust and not (decision.fingerprint or old.reopened):
            decision = decision._replace(fingerprint=first_half(old, decision.signature))
        decisions[item.id] = decision
    return decisions


def _fit(stored: StoredRun, seen: list[Item]) -> Fit | None:
    try:
        return Fit.from_json(stored.fit, seen) if stored.fit else None
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"the result's measures are not as SSI writes them ({error})") from error
