"""What holds for a whole project: who leads it, its share of second opinions, and its budget."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ssi.work.events import (
    APPOINTED,
    BUDGET_SET,
    LEAD,
    REVIEWER,
    SHARE_SET,
    Event,
    History,
    latest,
    live,
    merge,
)


@dataclass(frozen=True)
class ProjectRules:
    events: History = ()

    def after(self, events: Iterable[Event]) -> "ProjectRules":
        """The rules once these events are known too. Most are about items, and change nothing."""
        new = [event for event in events if not event.seen]
        return ProjectRules(merge(self.events, new)) if new else self

    @cached_property
    def appointments(self) -> list[Event]:
        return live(self.events, APPOINTED)

    def role_of(self, reviewer: str) -> str:
        is_lead = any(e.value.casefold() == reviewer.casefold() for e in self.appointments)
        return LEAD if is_lead else REVIEWER

    def with_role(self, event: Event) -> Event:
        """An event from a file does not say its author's role, so it takes the one they have now."""
        is_leads = not event.role and event.seen and self.role_of(event.who) == LEAD
        return event.but(role=LEAD) if is_leads else event

    @cached_property
    def shares(self) -> list[Event]:
        return latest(live(self.events, SHARE_SET))

    @cached_property
    def second_opinion_share(self) -> int:
        """In percent. If two copies of the project set it apart, the greater holds."""
        return max((int(e.value) for e in self.shares if e.value.isdecimal()), default=0)

    @cached_property
    def budgets(self) -> list[Event]:
        return latest(live(self.events, BUDGET_SET))

    @cached_property
    def budget(self) -> int:
        """How many answers `--overlap auto` may ask for in all. Of two copies', the greater holds."""
        return max((int(e.value) for e in self.budgets if e.value.isdecimal()), default=0)

    @cached_property
    def pooled_annotators(self) -> dict[str, str]:
        """Those whom it asks, by their names in lower case."""
        return {name.casefold(): name for event in self.budgets for name in event.names}
