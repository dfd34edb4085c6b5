"""A plain model of what people last said. A copy of a project is the set of the acts that it has."""

from dataclasses import dataclass

RANKS = ("ruling", "review", "acceptance")


@dataclass(frozen=True, eq=False)
class Act:
    kind: str
    about: object
    """An item, or for an annotator a task: their name, its item, and whether it is a repeat."""
    who: str = ""
    value: object = None
    saw: frozenset = frozenset()
    """The acts that it replaces, for as long as it stands itself."""
    withdraws: object = None
    text: str = ""
    answers: object = None


class Model(frozenset):
    def live(self, about, *kinds):
        withdrawn = {act.withdraws for act in self}
        return {a for a in self if a.about == about and a.kind in kinds and a not in withdrawn}

    def latest(self, about, *kinds):
        live = self.live(about, *kinds)
        return live - {seen for act in live for seen in act.saw}

    def last(self, about, kind):
        """What was last said, where only one person in one copy can say it."""
        [value] = [act.value for act in self.latest(about, kind)] or [None]
        return value

    @property
    def items(self):
        return {act.about for act in self if act.kind == "text"}

    @property
    def labels(self):
        return {meaning: str(k) for k, meaning in enumerate(self.last("", "senses"), start=1)}

    def today(self, meanings):
        is_split = "money" in meanings and "money" not in self.labels
        return meanings ^ {"money", "firm", "building"} if is_split else meanings

    def given(self, item):
        """Each annotator's answers, of which the first is their vote."""
        tasks = [(name, item, is_repeat) for name in ("ann", "bob") for is_repeat in (False, True)]
        return [(task[0], said) for task in tasks if (said := self.last(task, "answer"))]

    def votes(self, item):
        return {name: self.today(said) for name, said in reversed(self.given(item))}

    def agreed(self, item):
        votes = self.votes(item).values()
        return frozenset.intersection(*votes) if votes else frozenset()

    def holds(self, act):
        if act.text != self.last(act.about, "text") or self.today(act.value) != act.value:
            return False
        if act.kind != "acceptance" or act.value & self.agreed(act.about):
            return True
        then, now = map(self.today, act.answers), self.votes(act.about).values()
        return sorted(map(sorted, then)) == sorted(map(sorted, now))

    def standing(self, item):
        rulings = set(filter(self.holds, self.latest(item, "ruling")))
        latest = self.latest(item, *RANKS)
        return rulings or {act for act in latest if act.kind != "acceptance"} or latest

    def deciders(self, item):
        holding = set(filter(self.holds, self.standing(item)))
        return holding if len({act.value for act in holding}) == 1 else set()

    def is_reopened(self, item):
        votes = dict(reversed(self.given(item))).values()
        is_split = any(self.today(said) != said for said in votes)
        return not self.deciders(item) and bool(self.standing(item) or is_split)

    def notes(self, item):
        """Each word of a note that stands, with its author."""
        places = {a.about for a in self if a.kind == "note" and a.about[1] == item}
        notes = (act for place in places for act in self.latest(place, "note"))
        return {(act.who, word) for act in notes for word in act.value.split()}

    def needs_second_opinion(self, item):
        is_disputed = self.votes(item) and not self.agreed(item)
        is_reviewed = {act.kind for act in self.deciders(item)} == {"review"}
        reviewers = {act.who for act in self.live(item, "review", "ruling")}
        return bool(self.last("", "share") and is_disputed and is_reviewed and len(reviewers) == 1)

    def is_final(self, item):
        is_settled = self.deciders(item) or (self.agreed(item) and not self.is_reopened(item))
        return bool(is_settled) and not self.needs_second_opinion(item)
