"""A project's own inventory, made from `sense-clusters.tsv`: its senses' glosses define an entry."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import structs

import ssi
from common import DATA, gold, panel
from ssi.corpus.documents import Answer
from ssi.corpus.panel import Panel, look_up_gold
from ssi.formats.read.reading import read_labels
from ssi.lexicon.entries import Entry
from ssi.lexicon.senses import Sense
from ssi.support.progress import Silent
from ssi_cypher import Neo4jGraph

Engine = ssi.Engine[Neo4jGraph]


def with_inventory(
    engine: Engine, name: str, annotators: list[str], linked: float
) -> tuple[Panel, Mapping[str, list[Sense]]]:
    """A panel and its gold, on the words that the table has. `linked` of the entries have links."""
    corpus = ssi.read(*panel(name, *annotators))
    clusters = {row.sense: row.entry for row in ssi.read_clusters(DATA / "sense-clusters.tsv")}
    words = {(item.lemma, item.pos): item.senses for item in engine.panel(corpus).items()}
    groups = defaultdict(list)
    for senses in (own for own in words.values() if any(s.key in clusters for s in own)):
        for sense in senses:
            groups[sense.lemma, sense.pos, clusters.get(sense.key, sense.key)].append(sense)
    entries = []
    labels: dict[str, str] = {}
    # Sorted by the table's opaque ids, so that the order tells nothing of frequency.
    for place, ((lemma, pos, _), own) in enumerate(sorted(groups.items())):
        links = tuple(s.key for s in own) if place * 7 % 10 < 10 * linked else ()
        examples = tuple(example for sense in own for example in sense.examples[:1])
        label = f"{lemma}.{pos.upper()}{place}"
        entries.append(Entry(label, lemma, pos, "; ".join(s.gloss for s in own), examples, links))
        labels |= {sense.key: label for sense in own}

    def relabelled(answers: Mapping[str, Answer]) -> dict[str, Answer]:
        return {
            item: structs.replace(answer, names=names, weights=())
            for item, answer in answers.items()
            if (names := tuple({labels[key]: 0 for key in answer.names if key in labels}))
        }

    corpus.answers = {who: relabelled(answers) for who, answers in corpus.answers.items()}
    made = engine.using(inventory=entries).panel(corpus)
    return made, look_up_gold(made, relabelled(read_labels(gold(name))), Silent())
