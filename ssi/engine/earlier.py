"""What an earlier run leaves to this one: as its input, as a previous result, or in a project.

There is one rule for all of them, `why_not_kept`. They differ only in the settings that bind it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.relabelling import relabelled
from ssi.engine.fingerprints import fingerprint_of, fingerprints, of_panel
from ssi.engine.previous import Previous
from ssi.methods.combined.fit import Measures
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some
from ssi.targets.signature import Signature, SignedRun

OTHER_ANSWERS, OTHER_SETTINGS = "with other answers or text now", "made under other settings"
_OF_THE_MACHINE = {"collocations", "edited", "weights", "model", "tagger"}


@dataclass(frozen=True)
class Earlier:
    kept: Mapping[str, Record] = field(default_factory=dict)
    """The suggestions that are not made again, by the ids that their items have now."""
    is_held: bool = False
    """Whether they stay put whatever happens around them, such as a review."""
    fit: Measures | None = None
    hold_fit: bool = False
    """Whether the fit stands whatever this panel shows. Otherwise it does where it had more to go on."""
    run: SignedRun | None = None
    """The run whose fit that is, if it was made on this panel or on a part of it."""
    moved: str = ""
    """As in `SignedRun`."""
    seen: Sequence[Item] = ()
    """The items that the fit was made from, unless they are this panel's."""


def why_not_kept(stored: Record, fingerprint: str, now: Signature, binding: Collection[str]) -> str:
    """A suggestion is kept while its sentence, its answers and the `binding` settings are the same."""
    if fingerprint_of(stored) != fingerprint:
        return OTHER_ANSWERS
    return "" if (stored.signature or now).differences(now).isdisjoint(binding) else OTHER_SETTINGS


class Reuse:
    """A panel that has all its reviews, and the run that is about to be made on it."""

    def __init__(
        self, panel: Panel, now: Signature, named: frozenset[str], progress: Progress
    ) -> None:
        self.panel, self.now, self.named, self.progress = panel, now, named, progress
        self._dropped: dict[str, list[Item]] = defaultdict(list)

    def from_input(self, hold: bool, has_judge: bool) -> Earlier:
        """The run that the panel was read from. `hold` asks that its suggestions stay as they are.

        They are also held if the result lacks a table that they were made with. An option that differs
        from that run's overrules either, and so does a judge. Otherwise they are kept only if making
        them again would give the same.
        """
        stored, now = self.panel.stored, self.now
        if not (run := stored.run) or not run.signature.method:
            return Earlier()
        records = {i: own.record for i in self.panel.items() if (own := stored.items.get(i.id))}
        changed, fit = now.differences(run.signature), stored.measures
        has_any = any(each.fingerprint is not None for each in records.values())
        can_hold = has_any and not (has_judge or changed & self.named)
        if (self._lacks_tables(run.signature, can_hold) or hold) and can_hold:
            answered = sum(bool(item.answers) for item in self.panel.items())
            # The fit is made anew each time that the corpus has doubled.
            hold_fit = bool(fit and answered < 2 * max(1, fit.items))
            return Earlier(self._kept(records, self.named), True, fit, hold_fit, run, run.moved)
        if others := sorted(changed & _OF_THE_MACHINE - self.named):
            self.progress.note(f"Not as in the run that made this result: {', '.join(others)}.")
        if has_judge or run.fitted_on != of_panel(self.panel, self._fingerprints, now):
            return Earlier()
        kept = {} if run.held else self._kept(records, ())
        return Earlier(kept, fit=fit, hold_fit=True, run=run, moved=run.moved)

    def from_previous(self, previous: "Previous", hold_fit: bool, is_project: bool) -> Earlier:
        stored = previous.corpus.stored
        if stored.signature:
            self._lacks_tables(stored.signature, True)
        # In a project, a new sense changes only the items that it touches.
        kept = self._kept(previous.records, self.named - {"inventory"} if is_project else ())
        waiting = [item.id for item in self.panel.items() if not (item.review or item.reopened)]
        held = Earlier(kept, is_held=True, moved=stored.run.moved if stored.run else "")
        if previous.corpus.sentences:
            self._report(previous, sum(id_ in kept for id_ in waiting))
            if previous.gone or hold_fit:
                return replace(held, fit=stored.measures, hold_fit=hold_fit, seen=previous.seen())
        if not all(id_ in kept for id_ in waiting):  # this panel has all that the fit was made from
            return held
        return replace(held, fit=stored.measures, hold_fit=True, run=stored.run)

    @cached_property
    def _fingerprints(self) -> dict[Item, str]:
        return fingerprints(self.panel.items(), self.now)

    def _kept(self, records: Mapping[Item, Record], binding: Collection[str]) -> dict[str, Record]:
        kept, history = {}, self.panel.inventory.history
        for item, stored in records.items():
            if stored.fingerprint is None or not stored.signature:
                continue
            is_current = (stored.in_edition) in ("", history.current)
            today = stored if is_current else relabelled(stored, history)
            why = today and why_not_kept(today, self._fingerprints[item], self.now, binding)
            if today and not why:
                kept[item.id] = today
            elif not (item.review or item.reopened):
                self._dropped[why or OTHER_ANSWERS].append(item)
        return kept

    def _report(self, previous: "Previous", kept: int) -> None:
        new = len(self.panel.by_id) - len(previous.records)
        said = [f"{counted(kept, 'decision')} kept", counted(new, "new item")]
        for why, items in self._dropped.items():
            said.append(f"{len(items):,} {why} ({some([item.id for item in items])})")
        if gone := len(previous.gone):
            said.append(f"{gone:,} of its items not among these files, and so not in this result")
        self.progress.note(f"{previous.name}: {'; '.join(said)}.")

    def _lacks_tables(self, then: Signature, can_hold: bool) -> bool:
        """Whether a result names a table that it does not hold, as those of earlier formats do."""
        now = self.now
        differs = {
            "inventory": now.graph.inventory != then.graph.inventory,
            "clusters": now.graph.clusters != then.graph.clusters,
            "grammar": now.method == then.method and now.settings.grammar != then.settings.grammar,
        }
        if lacking := [name for name in differs if differs[name] and name not in self.named]:
            options = " and ".join(f"--{name}" for name in lacking)
            said = f"this result was made with {options}, and does not hold that file"
            # Without their inventory, a project's senses are still its labels.
            if not can_hold and lacking != ["inventory"]:
                raise InputError(f"{said}; give it again")
            self.progress.note(
                f"{said.capitalize()}. Give it again to decide anything as that run did."
            )
        return bool(lacking)
