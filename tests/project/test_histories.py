"""Random histories of two clones, through the commands and the routes, held to a plain model.

`pytest tests/project/test_histories.py --histories 0:2000` plays more of them.
"""

import random
import re
import shutil
import time
from functools import partial

from clones import Copy, by_item, killed, write_senses
from last_said import RANKS, Act, Model
from spreadsheets import edit, rows_of
from ssi.project.folder import Folder
from ssi_loader import connect

ITEMS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir"]
"""An item goes by the first word of its sentence, since a merge may change its id."""
ENDINGS = ["of the river", "with the money", "of a stream"]
STEPS = {
    **{"answer": 8, "fill_in": 6, "decide": 8, "accept": 4, "undo": 3, "note": 4, "note_a_task": 3},
    **{"open_a_page": 4, "use_an_old_page": 5, "edit_a_sheet": 5, "hand_in_keys": 1, "correct": 2},
    **{"renumber": 2, "split": 1, "deal": 2, "settle": 2, "pull": 5, "restart": 2, "kill": 2},
    **{"invite_the_lead_again": 1, "lose_a_log": 1, "check": 2},
}


def item_of(text):
    return text.split()[0]


class History:
    """What git cannot merge is done in one clone only: each workbook, the senses, and a sentence."""

    def __init__(self, cli, graph, seed):
        self.random, self.graph, self.count = random.Random(seed), graph, 0
        self.copy = first = Copy.made(cli, graph, "p", *(senses := ("land", "money", "row")))
        self.models = {first: Model([Act("senses", "", value=senses)])}
        self.undealt, self.tasks, self.sheets = list(ITEMS), {}, {}
        self.cells, self.pages, self.undoable, self.saved = {}, [], [], {}
        if self.random.random() < 0.25:
            first.ask("lou", "twice", share=100)
            self.add("share", "", value=100)
        self.deal(2)
        self.home = dict.fromkeys(["ann", "bob"], first)
        for _ in range(self.random.randrange(8)):
            self.fill_in()
        self.copies = first, first.cloned("q")
        self.models[self.copies[1]] = self.model
        self.home["bob"] = self.random.choice(self.copies)

    def play(self, step):
        self.copy, self.count = self.random.choice(self.copies), self.count + 1
        print(self.count, step, self.copy.root.name)  # noqa: T201
        getattr(self, step)()

    @property
    def model(self):
        return self.models[self.copy]

    def add(self, *fields, **more):
        self.models[self.copy] = Model(self.model | {act := Act(*fields, **more)})
        return act

    def say(self, kind, about, who, value, **more):
        """An act that has all the earlier ones of its kind in view."""
        return self.add(kind, about, who, value, frozenset(self.model.live(about, kind)), **more)

    def pick(self, options):
        return self.random.choice(sorted(options))

    def senses(self, labels):
        meanings = self.random.sample(sorted(labels), self.random.choice([1, 1, 1, 1, 2]))
        return frozenset(meanings), [labels[meaning] for meaning in meanings]

    def ids(self):
        pages = (self.copy.page("lou", id_) for id_ in self.copy.listed("lou"))
        return {item_of(page["sentence"][0]): page["id"] for page in pages}

    # The project's steps.

    def deal(self, count=1):
        if not self.undealt:
            return
        items, self.undealt = self.undealt[:count], self.undealt[count:]
        texts = [f"{item} saw the bank {self.pick(ENDINGS)}." for item in items]
        deciders = (act for item in self.model.items for act in self.model.deciders(item))
        plants = any(act.kind != "acceptance" and act.value for act in deciders)
        plants = plants and not any(is_repeat for _, is_repeat in self.tasks)
        batch = self.copy.deal(" ".join(texts), *["--plant", 1] * plants)
        for item, text in zip(items, texts, strict=True):
            self.add("text", item, value=text)
        for row in rows_of(batch / "ann.xlsx"):
            task = (item := item_of(row["text"])), item not in items
            self.tasks[task] = batch.relative_to(self.copy.root), row["item"], self.model.labels

    def correct(self):
        item = self.pick(self.model.items)
        if self.copy is self.copies[ITEMS.index(item) % 2]:
            text = f"{item} saw the bank {self.pick(ENDINGS)}."
            self.copy.ok("correct", self.ids()[item], text)
            self.say("text", item, "", text)

    def renumber(self, meanings=(), replaces=None):
        self.copy = self.copies[0]
        self.copy.status()  # as the manual asks, so that the edition is known before it is edited
        meanings = sorted(meanings or self.model.labels)
        self.random.shuffle(meanings)
        write_senses(self.copy.root, meanings, replaces)
        self.say("senses", "", "", tuple(meanings))

    def split(self):
        if old := self.models[self.copies[0]].labels.get("money"):
            self.renumber(["land", "row", "firm", "building"], {"firm": old, "building": old})

    def settle(self):
        self.copy.settled()

    def pull(self):
        [other] = set(self.copies) - {self.copy}
        self.copy.pull(other)
        self.models[self.copy] = Model(self.model | self.models[other])

    def restart(self):
        self.copy.restart()

    def invite_the_lead_again(self):
        self.copy.ok("invite", "lou", "--revoke")
        self.copy.invite("lou")

    def kill(self):
        """A command or the server dies at one of its writes, and the person then tries again."""

        def serve():
            with connect() as self.copy.graph:  # the parent's connections are not this process's
                self.copy.restart()
                self.copy.choose("lou", page, *labels)

        if self.random.random() < 0.5:
            killed(partial(self.copy, "adjudicate"), self.random.randrange(12))
            return
        item, (meanings, labels) = self.pick(self.model.items), self.senses(self.model.labels)
        page = self.copy.page("lou", self.ids()[item])
        killed(serve, self.random.randrange(8))
        own = Folder(self.copy.root).copy.identity.name
        for log in self.copy.root.glob(f"logs/lou-{own}.jsonl"):  # as a write that was cut short
            log.write_bytes(log.read_bytes() + b'{"status": "reviewed", "na')
        self.copy.restart()
        self.open_decision("lou", item)(meanings)

    def lose_a_log(self):
        def lines():
            """The ids of the whole lines. Two clones that read one cell have logged one event."""
            return {id_ for log in logs for id_ in re.findall(rb'"id": "(\w+)"}', log.read_bytes())}

        logs = sorted(self.copy.root.glob("logs/*.jsonl"))
        whole, before = (log := self.pick(logs)).read_bytes(), lines()
        log.write_bytes(whole[: self.random.randrange(whole.rindex(b"}\n"))])
        receipts = b"".join(file.read_bytes() for file in self.copy.root.glob("logs/*.receipts"))
        if any(id_ in receipts for id_ in before - lines()):  # a killed server may have left none
            assert log.name in self.copy.error("adjudicate", "-o", "../refused")
        log.write_bytes(whole)

    # People's steps.

    def task(self):
        self.copy = self.home[name := self.pick(self.home)]
        dealt = (
            task for task, (batch, *_) in self.tasks.items() if (self.copy.root / batch).exists()
        )
        return name, *self.pick(dealt)

    def page_of(self, task):
        name, item, is_repeat = task
        pages = (self.copy.page(name, id_) for id_ in self.copy.listed(name))
        return [page for page in pages if item_of(page["sentence"][0]) == item][is_repeat]

    def wait_after(self, saving):
        """A workbook tells its time to the second, and no one changes their mind within one."""
        time.sleep(max(0, self.saved.get(saving, 0) + 1 - time.time()))

    def type_in(self, file, id_, column, typed, act):
        """Put something in a cell, which withdraws what it held. `act` is what it then says."""
        place, before = (file, id_, column), self.cells.get((file, id_, column), ("", None))
        if typed != before[0]:
            if place in self.cells:  # an edit that no command has read was never said
                self.copy.status()
            self.wait_after((place, typed))
            edit(self.copy.root / file, {id_: {column: typed}})
            self.saved[place, typed] = int(time.time())
            self.add("typed over", "", withdraws=before[1])
            self.cells[place] = typed, act() if typed else None

    def fill_in(self):
        name, *row = task = self.task()
        batch, id_, labels = self.tasks[*row]
        meanings, typed = self.senses(labels)
        typed = " ".join(typed) * (self.random.random() < 0.85)
        answer = partial(self.say, "answer", task, name, meanings)
        self.type_in(batch / f"{name}.xlsx", id_, "sense", typed, answer)
        self.saved[task] = int(time.time())

    def open_task(self):
        task = self.task()
        page, labels, name = self.page_of(task), self.model.labels, task[0]

        def answer():
            self.wait_after(task)
            meanings, typed = self.senses(labels)
            response = self.copy.choose(name, page, *typed)
            assert "saved" in response.json, response.text
            act = self.say("answer", task, name, meanings)
            self.undoable.append((self.copy, name, response.json["undo"], act))

        return answer

    def answer(self):
        self.open_task()()

    def open_decision(self, name=None, item=None):
        name = name or self.pick(["kim", "kim", "lee", "lou"])
        item = item or self.pick(self.model.items)
        id_, then, kind = self.ids()[item], self.model, "ruling" if name == "lou" else "review"
        self.copy.listed(name)
        opened = self.copy.send(name, "item", {"id": id_})
        self.copy.ask(name, "progress")
        differ = len({act.value for act in then.standing(item) if then.holds(act)}) > 1
        assert (opened.status_code == 409) == (differ and name != "lou"), opened.text

        def decide(meanings=None):
            if meanings is None:
                meanings = (
                    self.senses(then.labels)[0] if self.random.random() < 0.9 else frozenset()
                )
            before = self.copy.ask(name, "progress")["undo"]
            response = self.copy.choose(name, opened.json, *map(then.labels.get, meanings))
            if self.model is then:
                is_ruled = any(act.kind == "ruling" for act in then.deciders(item))
                assert (response.status_code == 409) == (is_ruled and name != "lou"), response.text
            is_said = any(
                (act.who, act.value) == (name, meanings) for act in self.model.deciders(item)
            )
            if response.status_code == 200 and not (is_said and response.json["undo"] == before):
                saw = () if opened.json["status"] == "second opinion" else then.live(item, *RANKS)
                act = self.add(
                    kind, item, name, meanings, frozenset(saw), text=then.last(item, "text")
                )
                self.undoable.append((self.copy, name, response.json["undo"], act))
            assert response.status_code in (200, 400, 409)

        return decide if opened.status_code == 200 else lambda: None

    def decide(self):
        self.open_decision()()

    def open_a_page(self):
        is_review = self.random.random() < 0.6 and not self.model.last("", "share")
        act = self.open_decision() if is_review else self.open_task()
        self.pages.append((self.copy, act))

    def use_an_old_page(self):
        if self.pages:
            self.copy, act = self.pages.pop(0)
            act()

    def undo(self):
        if self.undoable:
            self.copy, name, step, act = self.undoable.pop()
            if act in self.model.latest(act.about, "answer", *RANKS):
                self.copy.listed(name)
                if self.copy.send(name, "undo", action=step or "none").status_code == 200:
                    twins = [each for *_, own, each in self.undoable if own == step]
                    for each in act, *twins:
                        self.add("undo", "", withdraws=each)

    def accept(self):
        records = by_item(self.copy.send("lou", "export", format="jsonl").text).values()
        waiting = [record for record in records if record["status"] == "adjudicated"]
        assert self.copy.ask("lou", "accept", confidence=0)["count"] == len(waiting)
        for record in waiting:
            item, meanings = item_of(record["text"]), self.meanings(record["senses"])
            answers = tuple(self.model.votes(item).values())
            self.add("acceptance", item, "lou", meanings, text=record["text"], answers=answers)

    def note(self):
        name, item = self.pick(["kim", "lou"]), self.pick(self.model.items)
        id_, earlier = self.ids()[item], self.model.latest((name, item), "note")
        before = self.copy.ask(name, "note", id=id_, before="", note="")["note"]
        assert set(before.split()) == {word for act in earlier for word in act.value.split()}
        note = f"{before * self.random.randrange(2)} n{self.count}".strip()
        self.copy.ask(name, "note", id=id_, before=before, note=note)
        self.say("note", (name, item), name, note)

    def note_a_task(self):
        name, *row = task = self.task()
        (batch, id_, _), word = self.tasks[*row], f"n{self.count}"
        if self.random.random() < 0.5:
            note = partial(self.add, "note", task, name, word)
            self.type_in(batch / f"{name}.xlsx", id_, "note", word * self.random.randrange(2), note)
        else:
            page = self.page_of(task)
            note = f"{page['note']} {word}".strip()
            self.copy.ask(name, "note", id=page["id"], before=page["note"], note=note)
            self.say("note", task, name, note)

    def edit_a_sheet(self):
        if self.copy not in self.sheets or self.random.random() < 0.2:
            file = f"reviews/s{self.count}.{self.pick(['csv', 'xlsx'])}"
            (self.copy.root / "reviews").mkdir(exist_ok=True)
            self.copy.ok("adjudicate", "-o", file)
            self.sheets[self.copy] = file, rows_of(self.copy.root / file), self.model
        file, rows, then = self.sheets[self.copy]
        row, who = self.random.choice(rows), file.removeprefix("reviews/")
        item, (meanings, labels) = item_of(row["text"]), self.senses(then.labels)
        if self.random.random() < 0.3:
            column, word = "note", f"n{self.count}"
            typed, act = f"{row['note']} {word}", partial(self.add, "note", (who, item), who, word)
        else:
            column, typed, saw = "sense", " ".join(labels), frozenset(then.live(item, *RANKS))
            act = partial(self.add, "review", item, who, meanings, saw, text=row["text"])
        if typed == row[column] or self.random.random() < 0.3:
            typed, act = row[column], lambda: None
        self.cells.setdefault((file, row["item"], column), (row[column], None))
        self.type_in(file, row["item"], column, typed, act)

    def hand_in_keys(self):
        (file := self.copy.root / f"reviews/k{self.count}.key.txt").parent.mkdir(exist_ok=True)
        (meanings, labels), ids = self.senses(self.model.labels), self.ids()
        file.write_text("".join(f"{ids[item]} {' '.join(labels)}\n" for item in ITEMS[:2]))
        self.copy.status()
        for item in ITEMS[:2]:
            self.add("review", item, file.name, meanings, text=self.model.last(item, "text"))
        if self.random.random() < 0.5:
            file.unlink()

    # What everything must show.

    def meanings(self, labels):
        return frozenset(meaning for meaning, label in self.model.labels.items() if label in labels)

    def expected(self):
        """By item: the senses that people decided on, whether it is open again, and the notes."""
        model = self.model
        return {
            item: (
                next((act.value for act in model.deciders(item)), None),
                model.is_reopened(item),
                model.notes(item),
            )
            for item in model.items
        }

    def shown(self, labels, is_decided, reason, notes):
        is_reopened = any(why in (reason or "") for why in ("differ", "changed", "split"))
        words = {(who, word) for who, note in notes for word in note.split()}
        return self.meanings(labels) if is_decided else None, is_reopened, words

    def check(self):
        exported = by_item(self.copy.send("lou", "export", format="jsonl").text)
        records = self.copy.settled()
        for each in exported, records:
            self.check_records(each.values())
        items = {id_: item_of(record["text"]) for id_, record in records.items()}
        self.check_page(items)
        self.check_graph(items)
        self.check_release(items)

    def check_records(self, records):
        found = {}
        for r in records:
            notes = [(note["who"], note["note"]) for note in r["notes"]]
            found[item := item_of(r["text"])] = self.shown(
                r["senses"], r["review"], r["reason"], notes
            )
            assert r["text"] == self.model.last(item, "text")
            assert {
                who: self.meanings(own) for who, own in r["answers"].items()
            } == self.model.votes(item)
            assert not r["review"] or r["review"]["who"] in {
                act.who for act in self.model.deciders(item)
            }
        assert found == self.expected()

    def check_page(self, items):
        found = {}
        for id_, item in items.items():
            page = self.copy.page("lou", id_)
            notes = [
                ("lou", page["note"]),
                *((note["who"], note["note"]) for note in page["notes"]),
            ]
            notes += [
                (said["who"], said["why"]) for c in page["candidates"] for said in c["rationales"]
            ]
            is_decided = page["status"] in ("reviewed", "accepted")
            found[item] = self.shown(page["decided"], is_decided, page["reopened"], notes)
        assert found == self.expected()

    def check_graph(self, items):
        self.copy.ok("adjudicate", "--write-back", "--name", name := self.copy.root.name)
        rows = self.graph.database.read(
            """MATCH (:SsiDocument {corpus: $name})-->()-->(t:SsiToken)<-[:DECIDES]-(x)
            WHERE t.withdrawn IS NULL RETURN t.id, x.senses, x.who, x.reason, x.notes""",
            name=name,
        )
        found = {
            items[id_]: self.shown(*decision, [note.split(": ", 1) for note in notes])
            for id_, *decision, notes in rows
        }
        assert (len(rows), found) == (len(items), self.expected())

    def check_release(self, items):
        keys, answers, reviews = self.copy.released()
        model, expected = self.model, self.expected()
        for id_, item in items.items():
            decided, is_reopened, notes = expected[item]
            own = [row for row in reviews if row["item"] == id_]
            assert {(row["who"], word) for row in own for word in row["note"].split()} == notes
            assert any(row["kind"] != "note" for row in own) == (decided is not None)
            if decided is not None or is_reopened or model.agreed(item):
                senses = model.agreed(item) if decided is None else decided
                assert self.meanings(keys.get(id_, ())) == (frozenset() if is_reopened else senses)
            given = [
                (row["annotator"], len(row["as given"].split()))
                for row in answers
                if row["item"] == id_
            ]
            assert sorted(given) == sorted((name, len(said)) for name, said in model.given(item))
        shutil.rmtree(self.copy.release)
        final = self.copy("adjudicate", "--final", "-o", "../final.key.txt")
        assert (final.code == 0) == all(map(model.is_final, model.items)), final.err


def pytest_generate_tests(metafunc):
    first, last = metafunc.config.getoption("--histories").split(":")
    metafunc.parametrize("seed", range(int(first), int(last)))


def test_all_that_shows_a_decision_shows_what_people_last_said(cli, graph, seed):
    history = History(cli, graph, seed)
    try:
        for step in history.random.choices(list(STEPS), list(STEPS.values()), k=30):
            history.play(step)
        for copy in history.copies:
            history.copy = copy
            history.pull()
        history.check()
    finally:
        corpora = "SsiCorpus|SsiDocument|SsiSentence|SsiToken|SsiAnnotation|SsiDecision"
        graph.database.write(f"MATCH (n:{corpora}) DETACH DELETE n")
