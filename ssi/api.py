"""The functions that a program calls. Each takes the graph to work in."""

from pathlib import Path

from ssi.adjudication import Adjudicator, Result
from ssi.chains import Chain
from ssi.corpus import Corpus
from ssi.grammar import Grammar
from ssi.graph import Graph
from ssi.inventory import Inventory
from ssi.panel import Panel
from ssi.progress import Silent
from ssi.queries import parse_query
from ssi.rulings import apply_reviews, lessons_from
from ssi.senses import Sense
from ssi.settings import Settings


def adjudicate(
    corpus: Corpus,
    graph: Graph,
    settings: Settings | None = None,
    *,
    decisions: str | Path | None = None,
    learn_from: str | Path | None = None,
) -> Result:
    """Settle each dispute in favour of one of its annotators' senses, or leave it undecided.

    `decisions` are a review's, which stand; `learn_from` are settled items to adapt the weights to.
    """
    panel = Panel.of(corpus, _inventory(graph))
    if decisions:
        apply_reviews(Path(decisions), panel, Silent())
    lessons = lessons_from(Path(learn_from), panel, Silent()) if learn_from else None
    return Adjudicator(panel, graph, settings or Settings(), lessons=lessons).settle_all()


def disambiguate(text: str | Corpus, graph: Graph, settings: Settings | None = None) -> Result:
    """Choose among all the senses of each word of a text, a bag of words, or a corpus's items."""
    inventory = _inventory(graph)
    corpus = parse_query(text, inventory) if isinstance(text, str) else Corpus(text.sentences)
    return Adjudicator(
        Panel.of(corpus, inventory), graph, settings or Settings(), True
    ).settle_all()


def find_senses(word: str, graph: Graph, pos: str = "") -> list[Sense]:
    """The senses of a word, which may be inflected. `pos` is `n`, `v`, `a` or `r`."""
    inventory = _inventory(graph)
    return [
        sense for lemma in inventory.lemmas(word, pos) for sense in inventory.senses(lemma, pos)
    ]


def find_chains(a: str, b: str, graph: Graph, grammar: Grammar | None = None) -> list[Chain]:
    """Every chain between two senses, shortest first. By default under the 2008 grammar."""
    first, last = map(_inventory(graph).known_sense, (a, b))
    pair = (first.synset, last.synset)
    found = graph.chains([pair], grammar or Grammar.load("navigli2008")).get(pair, [])
    return sorted((chain.between(first.name, last.name) for chain in found), key=lambda c: c.length)


def _inventory(graph: Graph) -> Inventory:
    graph.edition()  # an empty graph must fail as that, and not for its unknown words
    return Inventory(graph)
