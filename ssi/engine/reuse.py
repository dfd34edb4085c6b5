"""Where decisions come from without being made again: an earlier run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ssi.corpus.item import Item
from ssi.corpus.records import restored
from ssi.corpus.stored import StoredDecision
from ssi.engine.fingerprints import stands
from ssi.lexicon.inventory import Inventory
from ssi.methods.combined.fit import Fit
from ssi.support.errors import InputError
from ssi.targets.suggestions import Suggestion
from ssi.targets.target import Target


@dataclass(frozen=True)
class Earlier:
    """What an earlier run leaves to this one."""

    decisions: Mapping[str, StoredDecision] = field(default_factory=dict)
    """By the ids that their items have now."""
    hold_decisions: bool = False
    """Whether a decision stands for as long as its own sentence and answers do."""
    fit: Fit | None = None
    hold_fit: bool = False
    """Whether the fit stands whatever this panel shows. Otherwise it does where it had more to go on."""
    fitted_on: str = ""
    """A digest of the panel and signature that gave the fit. Unless decisions are held, the fit is
    used for those alone."""

    def standing(self, fingerprints: Mapping[Item, str]) -> dict[Item, StoredDecision]:
        return {
            item: stored
            for item, now in fingerprints.items()
            if (stored := self.decisions.get(item.id))
            and stands(stored.fingerprint, now, self.hold_decisions)
        }


def read_back(
    stored: Mapping[Item, StoredDecision], inventory: Inventory
) -> dict[Target, Suggestion]:
    """Each keeps the signature and the fingerprint of the run that made it."""
    try:
        decisions = restored([each.outcome for each in stored.values()], stored, inventory)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"not a result as SSI writes them ({error})") from error
    for decision, each in zip(decisions, stored.values(), strict=True):
        decision.signature, decision.fingerprint = each.signature, each.fingerprint
    return dict(zip(stored, decisions, strict=True))
