"""The figures of docs/lexicons.md. It loads the wordnets in SSI_DATA that are not loaded yet.

SSI_DATA=folder python benchmarks/lexicons.py
"""

from collections.abc import Collection, Iterator, Mapping
from statistics import fmean

import common
import ssi
from common import DATA, HELD_OUT, SYSTEMS, markdown, weights_without
from crowds import leaders
from inventories import Engine, with_inventory
from ssi.corpus.panel import Panel, look_up_gold
from ssi.engine.converting import Conversion
from ssi.formats.read.reading import read_labels
from ssi.lexicon.counterparts import Counterparts
from ssi.lexicon.senses import Sense
from ssi.support.home import cache_folder
from ssi.support.progress import Silent
from ssi_loader import connect

Gold = Mapping[str, list[Sense]]
HEADINGS = ["", "Disputes", "Majority", "`combined`", "Mean confidence"]


def row(name: str, engine: Engine, panel: Panel, gold: Gold, only: Collection[str]) -> list[str]:
    """Accuracy on disputes, where a tie counts as a draw among its senses."""
    decisions = [d for d in engine.adjudicate(panel) if d.item.disputed and d.item.id in only]

    def share_right(item: ssi.Item, senses: list[Sense]) -> float:
        return fmean(sense.synset in {s.synset for s in gold[item.id]} for sense in senses)

    figures = [
        fmean(share_right(d.item, leaders(d.item.votes)) for d in decisions),
        fmean(share_right(d.item, [*d.senses] or leaders(d.item.votes)) for d in decisions),
        fmean(d.confidence or 0.5 for d in decisions),
    ]
    return [name, f"{len(decisions):,}", *(f"{100 * figure:.1f}" for figure in figures)]


def languages(engine: Engine) -> Iterator[list[str]]:
    for name in "semeval2013-it", "semeval2015-it", "semeval2013-fr":
        folder = DATA / "languages" / name
        panel = engine.panel(ssi.read(folder / "corpus.xml", *folder.glob("annotators/*")))
        gold = look_up_gold(panel, read_labels(folder / "gold.key.txt"), Silent())
        with weights_without(name if (HELD_OUT / f"{name}.tsv").exists() else ""):
            yield row(f"`{name}`", engine, panel, gold, gold)
            for also in [], ["precedents"], ["collocations"], ["gloss-similarity"]:
                less = engine.using(without=["flags", "discourse", *also])
                yield row(f"…without {' or '.join(['discourse', *also])}", less, panel, gold, gold)


def editions(engine: Engine) -> Iterator[list[str]]:
    """On the items whose answers and gold senses both wordnets have, and keep apart."""
    corpus = ssi.read(*common.panel("senseval3", *SYSTEMS))
    old, oewn = engine.panel(corpus), engine.using(lexicon="oewn").inventory()
    gold = look_up_gold(old, read_labels(common.gold("senseval3")), Silent())
    new, counterparts = Conversion(corpus, old, oewn).panel, Counterparts(old.inventory, oewn)
    carried = {item: [*filter(None, map(counterparts.of, own))] for item, own in gold.items()}
    both = {
        a.id
        for a, b in zip(old.items(), new.items(), strict=True)
        if len(a.chosen) == sum(s.known for s in b.chosen) and len(carried[a.id]) == len(gold[a.id])
    }
    yield row("WordNet 3.0", engine, old, gold, both)
    yield row("Open English WordNet", engine, new, carried, both)


def own_senses(engine: Engine) -> Iterator[list[str]]:
    for name in "senseval3", "semeval":
        linked, gold = with_inventory(engine, name, [*SYSTEMS], linked=1)
        yield row(f"`{name}`, linked", engine, linked, gold, gold)
        unlinked, gold = with_inventory(engine, name, [*SYSTEMS], linked=0)
        yield row("…definitions, examples and precedents", engine, unlinked, gold, gold)
        for kind, rest in (
            ("precedents", "definitions and examples"),
            ("gloss-similarity", "precedents"),
        ):
            yield row(f"…{rest} alone", engine.using(without=["flags", kind]), unlinked, gold, gold)


def coarse(engine: Engine) -> Iterator[list[str]]:
    corpus = ssi.read(*common.panel("senseval3", *SYSTEMS))
    table = ssi.read_clusters(DATA / "sense-clusters.tsv")
    for name, clusters in (
        ("fine", ()),
        ("`sense-clusters.tsv`", table),
        ("supersenses", "supersense"),
    ):
        panel = engine.using(clusters=clusters).panel(corpus)
        gold = look_up_gold(panel, read_labels(common.gold("senseval3")), Silent())
        yield row(name, engine, panel, gold, gold)


def main() -> None:
    with connect() as graph:
        loaded = {edition.id.rpartition(":")[0] for edition in graph.lexicons()}
        for name in {"omw-it", "omw-fr", "oewn"} - loaded:
            common.ssi("load", "--lexicon", DATA / "wordnets" / f"{name}.xml.gz")
        settings = ssi.Settings(cache=cache_folder(), chains=False, without=["flags"])
        for part in languages, editions, own_senses, coarse:
            print(markdown(HEADINGS, part(ssi.Engine(graph, settings))), end="\n\n", flush=True)
    print(common.machine())


if __name__ == "__main__":
    main()
