"""Random projects, held to a plain model of whose work should stand."""

import copy
import random
from pathlib import Path

import pytest

import mini
import reviewing
import ssi
import ssi_cypher
from helpers import write_csv
from mini import KEY
from spreadsheets import edit, rows_of
from ssi.engine.guidance import Guidance
from ssi.support.progress import Silent
from ssi.work.events import standing_notes
from ssi_loader.unloading import unload

TEXTS = {
    "t1": ["We sat on the bank of the river", "We sat in the bank of the city"],
    "t2": ["=Money, said one bank clerk", "=Money, said no bank clerk"],
    "t3": ["Every switch in that bank failed", "Every fuse in that bank failed"],
}
BANKS = [KEY["shore"], KEY["lender"], KEY["row"]]


class Project:
    """Ann reviews with everyone's work in view, as Cy does in sheets. Bob sees no one's."""

    def __init__(self, graph, seed):
        self.graph, self.random = graph, random.Random(seed)
        self.engine = ssi.Engine(mini.in_memory(), ssi.Settings("majority", chains=False))
        self.texts = {item: versions[0] for item, versions in TEXTS.items()}
        self.decided = {item: {} for item in TEXTS}  # by author: the senses, and the text seen
        self.notes = {item: {} for item in TEXTS}
        self.files, self.before_ann, self.steps = [], None, 0
        self.write_input(list(TEXTS))

    def write_input(self, items):
        self.items = self.random.sample(items, len(items))
        rows = [[item, self.texts[item], "bank", 1, 1, 2] for item in self.items]
        write_csv("t.csv", [["item", "text", "lemma", "a", "b", "c"], *rows])

    def panel(self, files, corpus=None):
        panel = self.engine.panel(corpus or ssi.read("t.csv"))
        self.engine.guided(panel, Guidance([Path(file) for file in files]))
        return panel

    def all_files(self):
        files = [*self.files, *map(str, Path().glob("*.log"))]
        return self.random.sample(files, len(files))

    def reviewer(self, name):
        in_view = self.all_files() if name == "ann" else []
        seat = reviewing.seated(self.engine, "t.csv", name, f"{name}.log", in_view)
        return seat, self.random.choice(list(seat.ledger.items.values()))

    def decide(self, name="ann"):
        seat, item = self.reviewer(name)
        senses = self.random.sample(item.senses, self.random.choice([0, 1, 1, 2]))
        if item.review and set(item.reviewed) == set(senses):
            return
        reviewing.decide(seat, item, [sense.key for sense in senses])
        self.before_ann = copy.deepcopy(self.decided) if name == "ann" else None
        if name == "ann":
            self.decided[item.id].clear()
        self.decided[item.id][name] = {sense.key for sense in senses}, self.texts[item.id]

    def second_reviewer(self):
        self.decide("bob")

    def note(self):
        seat, item = self.reviewer(self.random.choice(["ann", "bob"]))
        text = self.random.choice([f"- café, {self.steps}", f"'=a\n{self.steps}", ""])
        reviewing.note(seat, item, text)
        self.notes[item.id][seat.person.name] = text

    def undo(self):
        if self.before_ann:
            seat, _ = self.reviewer("ann")
            seat.ledger.undo(seat.person, seat.ledger.last_step(seat.person))
            self.decided, self.before_ann = self.before_ann, None

    def export(self, suffixes=("jsonl", "csv", "xlsx")):
        name = f"{self.steps}.{self.random.choice(suffixes)}"
        ssi.write(self.engine.adjudicate(self.panel(self.all_files())), name)
        self.check(self.engine.panel(ssi.read(name)))
        self.files = [*(self.files if len(self.items) < len(TEXTS) else []), name]
        return name

    def edit_sheet(self):
        name = self.export(("csv", "xlsx"))
        row, note = self.random.choice(rows_of(name)), f"checked {self.steps}"
        sense = self.random.choice([key for key in BANKS if key != row["sense"]])
        cells = {"sense": sense, "reviewer": f"cy{self.steps}", "note": f"{row['note']} {note}"}
        edit(name, {row["item"]: cells}, order=lambda _: self.random.random())
        self.decided[row["item"]] = {cells["reviewer"]: ({sense}, self.texts[row["item"]])}
        self.notes[row["item"]][cells["reviewer"]], self.before_ann = note, None

    def change_input(self):
        item = self.random.choice(list(TEXTS))
        self.texts[item], self.before_ann = self.random.choice(TEXTS[item]), None
        self.write_input([i for i in TEXTS if i != item or self.random.random() < 0.7])

    def write_back(self):
        ssi_cypher.write_back(self.engine.adjudicate(self.panel(self.all_files())), self.graph)
        if self.random.random() < 0.15:
            unload(self.graph.database, Silent())
            mini.reload(self.graph)
        self.check(self.engine.panel(ssi_cypher.read_corpus(self.graph)))

    def check(self, panel):
        assert [item.id for item in panel.items()] == self.items
        for item in panel.items():
            decided = self.decided[item.id]
            current = {who: s for who, (s, text) in decided.items() if text == self.texts[item.id]}
            if len({frozenset(senses) for senses in current.values()}) == 1:
                assert {sense.key for sense in item.reviewed} == current[item.review.who]
            else:
                assert (item.review, bool(item.reopened)) == (None, bool(decided))
                assert all(f"{who} chose" in item.reopened for who in current or decided)
            notes = [(note.who, note.note) for note in standing_notes(item.history)]
            assert sorted(notes) == sorted(n for n in self.notes[item.id].items() if n[1])


@pytest.mark.parametrize("seed", range(8))
def test_all_that_should_stand_does_and_nothing_else(graph, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = Project(graph, seed)
    steps = ["decide", "decide", "note", "undo", "undo", "export", "edit_sheet", "second_reviewer"]
    for step in [
        *project.random.choices([*steps, "change_input", "write_back"], k=30),
        "write_back",
    ]:
        project.steps += 1
        getattr(project, step)()
        project.check(project.panel(project.all_files()))
