"""A real crowd, from whom answers are bought a few at a time."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from msgspec import structs

import ssi
from common import DATA, EIGHT, gold, panel
from crowds import leaders
from ssi.chains.search import Lexicons
from ssi.corpus.documents import Answer
from ssi.corpus.panel import look_up_gold
from ssi.engine.batches import tasks_on_files
from ssi.engine.dealing import Deal
from ssi.engine.guidance import Guidance
from ssi.evidence.gloss import use_of
from ssi.formats.read.reading import read_labels
from ssi.support.progress import Silent

SYSTEMS_PANEL = "senseval2"


class Crowd:
    """The items of a folder of `people/` that have all their answers, or those of eight systems."""

    def __init__(self, name: str, engine: ssi.Engine[Lexicons]) -> None:
        self.name, self.source = name, name.removesuffix("-nine")
        if name == SYSTEMS_PANEL:
            corpus, keys = ssi.read(*panel(name, *EIGHT)), read_labels(gold(name))
        else:
            folder, engine = DATA / "people" / name, engine.using(lexicon="none")
            corpus = ssi.read(folder / "annotations.csv", labels=())
            keys = read_labels(folder / "gold.key.txt", labels=())
        self.engine, given = engine, corpus.answers_by_item()
        [(self.size, _)] = Counter(map(len, given.values())).most_common(1)
        self.answers = {id_: own for id_, own in given.items() if len(own) >= self.size}
        sentences = (
            replace(s, tokens=[t for t in s.tokens if not t.item or t.item in self.answers])
            for s in corpus.sentences
        )
        self.text = ssi.Corpus([sentence for sentence in sentences if sentence.tokens])
        self.everyone = engine.panel(self.corpus((i, n) for i in self.answers for n in given[i]))
        self.gold = look_up_gold(self.everyone, keys, Silent())

    def corpus(self, bought: Iterable[tuple[str, str]]) -> ssi.Corpus:
        """As a table would give it that has a row for each of these items and annotators."""
        answers: dict[str, dict[str, Answer]] = defaultdict(dict)
        for row, (item, name) in enumerate(bought):
            answers[name][item] = structs.replace(self.answers[item][name], origin=f"row {row}")
        return ssi.Corpus(self.text.sentences, dict(answers))

    def is_right(self, item: str, synsets: Iterable[str]) -> bool:
        return not {sense.synset for sense in self.gold[item]}.isdisjoint(synsets)


class Replay:
    """One order of each item's answers, of which the first has been bought."""

    def __init__(self, crowd: Crowd, seed: int) -> None:
        self.crowd, self.draw = crowd, random.Random(seed)
        self.left = {i: self.draw.sample(sorted(own), len(own)) for i, own in crowd.answers.items()}
        self.bought: list[tuple[str, str]] = []
        self.votes: dict[str, Counter[str]] = defaultdict(Counter)
        self.reviews: list[Path] = []
        self.buy(self.left, len(self.left))

    @property
    def answers_an_item(self) -> float:
        return len(self.bought) / len(self.left)

    def buy(self, items: Iterable[str], most: int) -> int:
        """One more answer to each of the first items that have any left. It gives their number."""
        asked = [item for item in items if self.left[item]][:most]
        for item in asked:
            self.bought.append((item, name := self.left[item].pop()))
            self.votes[item].update(s.synset for s in self.crowd.everyone.by_id[item].answers[name])
        return len(asked)

    def asked_by_ssi(self) -> list[str]:
        """As `ssi tasks --more N -o more.csv` lists them."""
        engine, corpus = self.crowd.engine, self.crowd.corpus(self.bought)
        guidance = Guidance(self.reviews)
        asked = Deal(more=len(self.left))
        return [item.id for item in tasks_on_files(engine, corpus, guidance, asked, None, "").items]

    def ask_a_round(self) -> None:
        self.buy(self.asked_by_ssi(), len(self.left) // 4)

    def settled(self) -> ssi.Result:
        return self.crowd.engine.adjudicate(self.crowd.corpus(self.bought), decisions=self.reviews)

    def accuracy(self, result: ssi.Result) -> float:
        """A tie counts as a draw among its senses."""
        return 100 * fmean(self._share_right(d.item.id, _chosen(d)) for d in result)

    def majority(self) -> float:
        return 100 * fmean(self._share_right(i, leaders(own)) for i, own in self.votes.items())

    def _share_right(self, item: str, synsets: Sequence[str]) -> float:
        return fmean(self.crowd.is_right(item, [synset]) for synset in synsets)


def _chosen(decision: ssi.Decision) -> list[str]:
    tied = leaders({c.sense.synset: c.score or 0 for c in decision.candidates})
    return [decision.sense.synset] if decision.sense else tied


def active_lab(replay: Replay, rounds: int) -> Iterator[float]:
    """Its accuracy at first and after each round, by a logistic regression on sentence vectors."""
    from cleanlab import multiannotator
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    crowd, items = replay.crowd, list(replay.crowd.everyone.items())
    model = crowd.engine.resources.sentence_model(
        crowd.everyone.inventory.language, crowd.engine.settings
    )
    found = model.embed([use_of(item) for item in items])()
    vectors = np.array([found[use_of(item)].ravel() for item in items], float)
    classes = sorted({synset for votes in replay.votes.values() for synset in votes})
    rows, names = {item.id: row for row, item in enumerate(items)}, crowd.everyone.annotators
    yield replay.majority()
    replay.buy(replay.draw.sample(sorted(rows), len(rows)), len(rows) // 4)  # it needs some overlap
    for _ in range(rounds):
        labels = np.full((len(items), len(names)), np.nan)
        for item, name in replay.bought:
            if (synset := next(iter(items[rows[item]].answers[name])).synset) in classes:
                labels[rows[item], names.index(name)] = classes.index(synset)
        labels = labels[:, ~np.isnan(labels).all(axis=0)]
        majority = multiannotator.get_majority_vote_label(labels, verbose=False)
        classifier = LogisticRegression(max_iter=1_000)
        chances = cross_val_predict(classifier, vectors, majority, method="predict_proba")
        quality = multiannotator.get_label_quality_multiannotator(
            labels,
            chances,
            verbose=False,
            return_detailed_quality=False,
            return_annotator_stats=False,
        )
        chosen = zip(items, quality["label_quality"]["consensus_label"], strict=True)
        yield 100 * fmean(crowd.is_right(item.id, [classes[k]]) for item, k in chosen)
        scores, _ = multiannotator.get_active_learning_scores(labels, chances)
        replay.buy([items[row].id for row in np.argsort(scores)], len(items) // 4)
