"""How far annotators agree (section 5.1.2)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any

import numpy as np

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.evaluation.coefficients import Coefficient, Labels, Pairs, fleiss_kappa, krippendorff_alpha
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.senses import Sense
from ssi.methods.combined.fit import Rating
from ssi.support.errors import InputError

MOST_PAIRS = 20_000
_GROUPS: dict[str, Callable[[Item], str]] = {
    "pos": lambda item: PARTS_OF_SPEECH.get(item.pos, "other"),
    "document": lambda item: item.sentence.document,
    "word": lambda item: f"{item.lemma}#{item.pos}",
}


def agreement(panel: Panel) -> dict[str, Any]:
    """The figures, as plain data. Percentages run to 100, coefficients to 1."""
    if len(panel.annotators) < 2:
        raise InputError("agreement needs the answers of two annotators or more")
    labels, names = labels_of(list(panel.items())), panel.annotators
    items, pairs = list(labels), Pairs(list(labels.values()))
    report: dict[str, Any] = {"annotators": names, "overall": _figures(labels, len(names), pairs)}
    if panel.inventory.edition.clusters:
        report["only_fine_grained"] = sum(item.only_finely_disputed for item in items)
    report["by_pair"] = [
        {"annotators": [a, b], "items": (found := pairs.of_two(a, b))[1].items, **_between(*found)}
        for a, b in _busiest(pairs)
    ]
    answered = Counter(name for item in items for name in item.answers)
    paired = Counter(name for item in items if len(item.answers) > 1 for name in item.answers)
    report["by_annotator"] = {
        name: {"answered": answered[name], "missing": len(items) - answered[name]}
        | _between(*pairs.of_one(name, paired[name]))
        for name in names
    }
    # Most words have few uses, which were answered just as some other word's were.
    pairs_for = lru_cache(1_000)(lambda pattern: Pairs(list(map(dict, pattern))))
    for kind, group_of in _GROUPS.items():
        groups: dict[str, dict[Item, Labels]] = defaultdict(dict)
        for item in items:
            groups[group_of(item)][item] = labels[item]
        report[f"by_{kind}"] = {
            name: _figures(group, len(names), pairs_for(_pattern(group.values())))
            for name, group in sorted(groups.items())
        }
    per_sentence = Counter(sum(i.disputed for i in c.items) for c in panel.contexts if c.items)
    report["disputes_a_sentence"] = dict(sorted(per_sentence.items()))
    report["confused"] = [
        {"senses": [a.key, b.key], "glosses": [a.gloss, b.gloss], "times": sum(found.values())}
        for (a, b), found in confusions(items).items()
    ]
    return report


def with_ratings(panel: Panel, ratings: Mapping[str, Rating]) -> dict[str, Any]:
    shown = ("items", "disputes", "accuracy", "low", "high", "careless")
    rated = {name: {field: getattr(r, field) for field in shown} for name, r in ratings.items()}
    return agreement(panel) | {"ratings": rated}


def labels_of(items: Sequence[Item]) -> dict[Item, Labels]:
    """For the coefficients, an answer of several senses is a label of its own."""
    distinct = {id(item.answers): item.answers for item in items}  # like items share theirs
    labels = {
        key: {name: frozenset(s.synset for s in ballot) for name, ballot in answers.items()}
        for key, answers in distinct.items()
    }
    return {item: labels[id(item.answers)] for item in items}


def confusions(items: Sequence[Item]) -> dict[tuple[Sense, ...], Counter[Item]]:
    """For each two senses, the pairs of annotators that they divide on each item; commonest first."""
    found: dict[tuple[Sense, ...], Counter[Item]] = defaultdict(Counter)
    for item in items:
        alike = Counter(map(frozenset, item.answers.values()))
        for first, second in combinations(alike, 2):
            for senses in product(first, second) if first.isdisjoint(second) else ():
                found[tuple(sorted(senses, key=lambda s: s.key))][item] += (
                    alike[first] * alike[second]
                )
    return dict(
        sorted(found.items(), key=lambda pair: (-pair[1].total(), [s.key for s in pair[0]]))
    )


def _pattern(items: Iterable[Labels]) -> tuple[object, ...]:
    """The same answers, with each synset named by its order of appearance."""
    numbers: dict[str, str] = {}

    def renamed(label: frozenset[str]) -> frozenset[str]:
        return frozenset([numbers.setdefault(each, str(len(numbers))) for each in sorted(label)])

    return tuple(tuple((name, renamed(label)) for name, label in item.items()) for item in items)


def _busiest(pairs: Pairs) -> Iterator[tuple[str, str]]:
    """The pairs that share any item, by name. Of a crowd's, those that share most."""
    names = sorted(pairs.row)
    rows = [pairs.row[name] for name in names]
    shared = np.triu(pairs.shared[np.ix_(rows, rows)], 1).ravel()
    most = np.argsort(-shared, kind="stable")[: min(MOST_PAIRS, int(np.count_nonzero(shared)))]
    return ((names[k // len(names)], names[k % len(names)]) for k in sorted(most))


def _between(pairwise: float | None, kappa: Coefficient) -> dict[str, Any]:
    return {"pairwise": pairwise, "cohen_kappa": kappa._asdict()}


def _figures(items: dict[Item, Labels], annotators: int, pairs: Pairs) -> dict[str, Any]:
    labels = list(items.values())
    return {
        "items": len(items),
        "disputes": sum(item.disputed for item in items),
        "missing": annotators * len(items) - sum(map(len, labels)),
        **_between(*pairs.of_all(sum(len(each) > 1 for each in labels))),
        "fleiss_kappa": fleiss_kappa(labels)._asdict(),
        "krippendorff_alpha": krippendorff_alpha(labels)._asdict(),
    }
