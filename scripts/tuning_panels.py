"""The panels that the weights are fitted on, all made from the data that may tune."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import ssi
from common import DATA
from crowds import CROWDS, ballots
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, look_up_gold
from ssi.evaluation.trials import against_each_other
from ssi.formats.read.reading import read_labels
from ssi.lexicon.senses import Sense
from ssi.support.progress import Silent
from ssi.targets.target import Ballot
from ssi_cypher import Neo4jGraph

PANELS = DATA / "panels"
BEST = "esc bem ewiser"
SYSTEMS = {
    "smu antwerp sinequa": 1.5,
    BEST: 2.0,
    "bem ewiser": 0.5,
    "ares glossbert syntagrank": 0.25,
    "generationary lmms esc": 0.25,
    "ewiser glossbert lmms": 0.25,
    "esc ares": 0.25,
    "smu antwerp": 0.25,
    "generationary glossbert": 0.25,
    "esc sinequa": 0.2,
    "esc antwerp sinequa": 0.2,
    "ares bem esc ewiser generationary glossbert lmms": 0.2,
    "esc": 0.25,
    "smu": 0.25,
}
WITH_LLMS = {
    "llm2 esc bem": 0.4,
    "llm2 esc": 0.4,
    "llm1 ewiser": 0.2,
    "llm3 ares glossbert": 0.2,
    "llm1 llm2 esc": 0.2,
    "llm1 llm2 llm3": 1.0,
    "llm1 llm3": 0.5,
}
PEOPLE = ("artifact", "container", "german", "location", "masc", "masc-nine")
LEXICOGRAPHERS = [f"lexicographer{k}" for k in (1, 2, 3)]

Engine = ssi.Engine[Neo4jGraph]
Gold = Mapping[str, list[Sense]]
Answers = Callable[[Item], Mapping[str, Ballot | None]]


class Lesson(NamedTuple):
    source: str
    """The data that it is made from, all of whose lessons are left out together."""
    name: str
    panel: Panel
    gold: Gold
    importance: float
    context: Panel
    """The same text, tagged as the chains are to see it."""
    everyone: Panel
    """The same text, with every answer that any lesson takes."""
    tables: tuple[str, ...] = ("dispute", "every-sense")
    tags: Gold | None = None
    """What an audit is to doubt."""
    without: tuple[str, ...] = ()
    """The kinds of evidence that would give the gold away."""
    real: bool = True
    """Whether people or systems gave its answers, and no simulation."""


def answered(panel: Panel, answers: Answers, items: Collection[str] | None = None) -> Panel:
    def own(item: Item) -> dict[str, Ballot]:
        wanted = items is None or item.id in items
        return {name: ballot for name, ballot in answers(item).items() if ballot} if wanted else {}

    made = panel.with_answers(own)
    return replace(made, annotators=sorted({name for i in made.items() for name in i.answers}))


def by(names: str) -> Answers:
    return lambda item: {name: item.answers.get(name) for name in names.split()}


def is_rare(item: Item, gold: Gold) -> bool:
    return all(sense.number > 1 and not sense.count for sense in gold[item.id])


def lessons(engine: Engine) -> Iterator[Lesson]:
    for source in _senseval2, _wsbest, _people, _italian:
        yield from source(engine)


def _senseval2(engine: Engine) -> Iterator[Lesson]:
    folder = PANELS / "senseval2"
    corpus = ssi.read(folder / "corpus.xml", *folder.glob("annotators/*"))
    ids = {token.item for _, token in corpus.items()}
    for file in (PANELS / "lexen" / "annotators").iterdir():
        labels = read_labels(file)
        corpus.answers[file.name.partition(".")[0]] = {i: labels[i] for i in labels if i in ids}
    corpus.answers["gold"] = read_labels(folder / "gold.key.txt")
    everyone = engine.panel(corpus)
    gold = {item.id: list(item.answers["gold"]) for item in everyone.items()}
    corrected = look_up_gold(everyone, read_labels(PANELS / "lexen" / "gold.key.txt"), Silent())
    tagged, bare = answered(everyone, by(BEST)), everyone.with_answers(lambda item: {})

    def lesson(
        name: str,
        importance: float,
        answers: Answers | None = None,
        right: Gold = gold,
        items: Collection[str] | None = None,
    ) -> Lesson:
        panel = answered(everyone, answers or by(name), right if items is None else items)
        context = tagged if items is None else bare
        return Lesson("senseval2", name, panel, right, importance, context, everyone)

    yield from (lesson(names, importance) for names, importance in SYSTEMS.items())
    yield from (lesson(names, k, right=corrected) for names, k in WITH_LLMS.items())
    nobody = answered(everyone, by(""))
    yield Lesson("senseval2", "nobody", nobody, gold, 2, nobody, everyone, ("every-sense",))
    yield Lesson("senseval2", "audit", nobody, corrected, 1, nobody, everyone, ("audit",), gold)
    for names in BEST, f"{BEST} ares generationary glossbert lmms syntagrank":
        yield lesson(names, 0.5, right=corrected)._replace(tables=("audit",), tags=gold)

    # Lexical samples: some words alone are tagged.
    draw = random.Random(1)
    ambiguous = [item for item in everyone.items() if len(item.senses) > 1]
    rare = [item.id for item in ambiguous if is_rare(item, gold)]
    first = draw.sample([i.id for i in ambiguous if i.senses[0] in gold[i.id]], 2 * len(rare))
    samples = {"rare": rare, "first": first, "half rare": rare + first[: len(rare)]}
    for names in BEST, "ares lmms glossbert", "generationary esc", "bem ewiser":
        for kind, items in samples.items():
            yield lesson(f"{kind}: {names}", 0.6, by(names), items=set(items))
    yield lesson("disputes", 0.5, by(BEST), items={i.id for i in tagged.items() if i.disputed})

    def slip(item: Item, rate: float, otherwise: str) -> Ballot | None:
        slipped = item.senses and draw.random() < rate
        return {draw.choice(item.senses): 1.0} if slipped else item.answers.get(otherwise)

    def lazy(item: Item) -> Ballot:
        return dict.fromkeys(item.senses[:1], 1.0)

    simulated: dict[str, tuple[float, Answers]] = {
        "one careless": (0.15, lambda i: {**by("esc ares")(i), "x": slip(i, 0.6, "bem")}),
        "two careless": (
            0.1,
            lambda i: {**by("esc")(i), "x": slip(i, 0.5, "bem"), "y": slip(i, 0.5, "ares")},
        ),
        "two lazy": (0.15, lambda i: {**by("esc")(i), "x": lazy(i), "y": lazy(i)}),
        "two who slip": (0.5, lambda i: {name: slip(i, 0.12, "gold") for name in "xy"}),
        "five who slip": (
            0.1,
            lambda i: {str(rate): slip(i, rate, "gold") for rate in (0.05, 0.2, 0.4, 0.6, 0.8)},
        ),
        "three careful": (
            0.25,
            lambda i: {
                n: i.answers.get(n if draw.random() < 0.15 else "gold") for n in BEST.split()
            },
        ),
    }
    for name, (importance, given) in simulated.items():
        yield lesson(name, importance, given)._replace(real=False)

    def crowded(name: str) -> Answers:
        return lambda item: ballots(CROWDS[name], item, gold[item.id][0], draw)

    for name in CROWDS:
        dealt = {item.id for item in draw.sample(ambiguous, 400)}
        yield lesson(name, 0.15, crowded(name), items=dealt)._replace(real=False)

    experts = answered(everyone, by(" ".join([*LEXICOGRAPHERS, "llm1", "llm2", "llm3"])))
    for panel, right, _ in against_each_other(experts, 2, LEXICOGRAPHERS):
        yield Lesson("senseval2", "lexicographers", panel, right, 1, tagged, everyone)
    for panel, right, _ in against_each_other(answered(everyone, by(" ".join(LEXICOGRAPHERS)))):
        yield Lesson("senseval2", "lexicographers alone", panel, right, 0.5, bare, everyone)


def _wsbest(engine: Engine) -> Iterator[Lesson]:
    people = engine.panel(ssi.read(PANELS / "wsbest" / "annotations.csv"))
    bare, nobody = people.with_answers(lambda item: {}), answered(people, by(""))
    for size, importance in (2, 0.25), (3, 0.08), (6, 0.08):
        for panel, right, _ in against_each_other(people, size):
            yield Lesson("wsbest", f"{size} people", panel, right, importance, bare, people)
    yield Lesson("wsbest", "nobody", nobody, right, 2, nobody, people, ("every-sense",))
    draw = random.Random(1)
    for _ in range(10):
        pairs = {item.id: draw.sample(people.annotators, 2) for item in people.items()}
        panel, right = rotating(people, pairs)
        yield Lesson("wsbest", "rotating pairs", panel, right, 0.15, bare, people)


def _people(engine: Engine) -> Iterator[Lesson]:
    """Each with bare labels, and with its inventory if it has one."""
    for folder in (DATA / "people" / name for name in PEOPLE):
        inventories = [[], *map(ssi.read_inventory, folder.glob("inventory.csv"))]
        for entries in inventories:
            labels = {entry.sense for entry in entries}
            corpus = ssi.read(folder / "annotations.csv", labels=labels)
            panel = engine.using(lexicon="none", inventory=entries).panel(corpus)
            gold = look_up_gold(
                panel, read_labels(folder / "gold.key.txt", labels=labels), Silent()
            )
            disputes = sum(item.disputed for item in panel.items())
            # Real people matter most, and no one crowd of them more than another.
            importance = min(6, 1500 / disputes) / (
                2 if "masc" in folder.name else len(inventories)
            )
            name = folder.name + ", inventory" * bool(entries)
            yield Lesson(
                folder.name.removesuffix("-nine"),
                name,
                panel,
                gold,
                importance,
                panel,
                panel,
            )


def _italian(engine: Engine) -> Iterator[Lesson]:
    """What its simulated annotators agree on is the gold, so it teaches only what the text says."""
    folder = DATA / "languages" / "semeval2013-it"
    panel = engine.panel(ssi.read(folder / "corpus.xml", *folder.glob("annotators/*")))
    gold = look_up_gold(panel, read_labels(folder / "gold.key.txt"), Silent())
    yield Lesson(
        folder.name,
        "a b",
        panel,
        gold,
        1,
        panel,
        panel,
        ("dispute",),
        without=("discourse", "precedents"),
        real=False,
    )


def rotating(people: Panel, pairs: Mapping[str, list[str]]) -> tuple[Panel, dict[str, list[Sense]]]:
    """Each item with its own annotators' answers, and the plurality of the others."""
    right = {}
    for item in people.items():
        votes = Counter(s for n, b in item.answers.items() if n not in pairs[item.id] for s in b)
        right[item.id] = [sense for sense in votes if votes[sense] == max(votes.values())]
    return answered(people, lambda item: by(" ".join(pairs[item.id]))(item)), right
