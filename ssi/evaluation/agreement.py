"""How far annotators agree (section 5.1.2)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, combinations, product
from operator import itemgetter
from typing import Any

import numpy as np

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.sample import sample_notice
from ssi.evaluation.coefficients import Coefficient, Labels, Pairs, fleiss_kappa, krippendorff_alpha
from ssi.language.parts_of_speech import PARTS_OF_SPEECH
from ssi.lexicon.senses import Sense
from ssi.methods.combined.fit import Rating
from ssi.support.errors import InputError
from ssi.support.wording import some

MOST_PAIRS = 20_000
_FEW = 10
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
    if notice := sample_notice(items):
        report["sample"] = notice
    if panel.inventory.edition.clusters:
        report["only_fine_grained"] = sum(item.only_finely_disputed for item in items)
    # One who got only doubtful items, as a tie-breaker does, can be compared on no others.
    late = {name for item in items for name in item.extra}.difference(*labels.values())
    every = labels_of(items, with_extra=True) if late else labels
    all_pairs = Pairs(list(every.values())) if late else pairs
    compared = dict.fromkeys(_busiest(pairs), pairs)
    compared |= {
        pair: all_pairs for pair in (_busiest(all_pairs) if late else ()) if late & {*pair}
    }
    report["by_pair"] = [
        {"annotators": [a, b], "items": (found := own.of_two(a, b))[1].items, **_between(*found)}
        for (a, b), own in sorted(compared.items(), key=itemgetter(0))
    ]
    answered = Counter(name for item in items for name in item.answers)
    paired = Counter(name for own in labels.values() if len(own) > 1 for name in own)
    report["by_annotator"] = {
        name: {"answered": answered[name], "missing": len(items) - answered[name]}
        | _between(*own.of_one(name, answered[name] if name in late else paired[name]))
        for name in names
        for own in [all_pairs if name in late else pairs]
    }
    if late:
        report["sample"] += f" The rows of {some(sorted(late))} are for doubtful items alone."
    # Most words have few uses, which were answered just as some other word's were.
    known: dict[object, dict[str, Any]] = {}

    def figures(group: dict[Item, Labels]) -> dict[str, Any]:
        if len(group) == len(items):
            return dict(report["overall"])
        is_plain = len(group) <= _FEW and not any(item.extra for item in group)
        key = _pattern(list(group.values())) if is_plain else object()
        if key not in known:
            known[key] = _figures(group, len(names), Pairs(list(group.values())))
        return known[key]

    for kind, group_of in _GROUPS.items():
        groups: dict[str, dict[Item, Labels]] = defaultdict(dict)
        for item in items:
            groups[group_of(item)][item] = labels[item]
        report[f"by_{kind}"] = {name: figures(group) for name, group in sorted(groups.items())}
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


def labels_of(items: Sequence[Item], with_extra: bool = False) -> dict[Item, Labels]:
    """For the coefficients, an answer of several senses is a label of its own."""
    distinct = {id(item.answers): item.answers for item in items}  # like items share theirs
    given = list(chain.from_iterable(answers.values() for answers in distinct.values()))
    ballots = dict(zip(map(id, given), given, strict=True))
    label_of = {key: frozenset(s.synset for s in ballot) for key, ballot in ballots.items()}
    labels = {
        key: dict(zip(own, map(label_of.__getitem__, map(id, own.values())), strict=True))
        for key, own in distinct.items()
    }
    found: dict[Item, Labels] = {item: labels[id(item.answers)] for item in items}
    for item in (item for item in items if item.extra and not with_extra):
        found[item] = {name: own for name, own in found[item].items() if name not in item.extra}
    return found


def confusions(items: Sequence[Item]) -> dict[tuple[Sense, ...], Counter[Item]]:
    """For each two senses, the pairs of annotators that they divide on each item; commonest first."""
    found: dict[tuple[Sense, ...], Counter[Item]] = defaultdict(Counter)
    for item in items:
        alike = Counter[frozenset[Sense]]()
        for ballot, names in item.blocs():
            alike[frozenset(ballot)] += len(names)
        for first, second in combinations(alike, 2):
            for senses in product(first, second) if first.isdisjoint(second) else ():
                found[tuple(sorted(senses, key=lambda s: s.key))][item] += (
                    alike[first] * alike[second]
                )
    return dict(
        sorted(found.items(), key=lambda pair: (-pair[1].total(), [s.key for s in pair[0]]))
    )


def _pattern(items: list[Labels]) -> object:
    """How many annotators answered in each way. The synsets are numbered, the commonest first."""
    numbers: dict[str, int] = {}
    renamed: dict[object, frozenset[int]] = {
        label: frozenset([numbers.setdefault(each, len(numbers)) for each in sorted(label)])
        for label, _ in Counter(chain.from_iterable(i.values() for i in items)).most_common()
    }
    names = set[str]().union(*items)
    ways = zip(*(map(renamed.get, map(item.get, names)) for item in items), strict=True)
    return len(items), frozenset(Counter(ways).items())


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
        "missing": annotators * len(items) - sum(len(item.answers) for item in items),
        **_between(*pairs.of_all(sum(len(each) > 1 for each in labels))),
        "fleiss_kappa": fleiss_kappa(labels)._asdict(),
        "krippendorff_alpha": krippendorff_alpha(labels)._asdict(),
    }
