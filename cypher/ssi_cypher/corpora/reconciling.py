"""A panel that is to be written back, set against what the graph already has under its name."""

from dataclasses import dataclass

from ssi import InputError, Item
from ssi.corpus.panel import Panel
from ssi.corpus.standing import add_events
from ssi.formats.read.json_cells import as_cell
from ssi.language.words import as_lemma
from ssi.work.events import History
from ssi.work.occurrences import Occurrence
from ssi_cypher.corpora.copies import create_schema
from ssi_cypher.corpora.reading import DECISIONS, TOKENS, Mark, corpus_mark, history_of
from ssi_cypher.graph import Neo4jGraph

# A withdrawn token keeps the text that it stood in, for its sentence's node may hold another since.
_STORED = f"""OPTIONAL MATCH (old:SsiCorpus {{name: $name, format: 1}})
{TOKENS}
RETURN elementId(t), t.start, t.withdrawn IS NOT NULL,
  coalesce(t.by_ssi, old IS NOT NULL AND t.name = t.word, false), {DECISIONS},
  d.id, s.id, t.id, t.lemma, coalesce(t.text, s.text)
ORDER BY t.withdrawn"""


@dataclass(frozen=True, eq=False)
class StoredToken:
    node: str
    document: str
    sentence: str
    occurrence: Occurrence
    history: History
    withdrawn: bool
    by_ssi: bool


@dataclass
class Reconciled:
    items: dict[StoredToken, Item]
    """The tokens that the panel still holds."""
    gone: list[StoredToken]
    """Those that SSI wrote into the panel's own documents, and that these no longer hold."""


def reconcile(panel: Panel, graph: Neo4jGraph, name: str) -> Reconciled:
    """Any copies of a corpus are merged first, since each of them may hold reviews."""
    mark = corpus_mark(graph, name)
    create_schema(graph.database)
    stored, ids = _stored_tokens(graph, name, mark), {item.id for item in panel.items()}
    texts = {(c.sentence.document, c.sentence.id): c.sentence.text for c in panel.contexts}
    # Where an input names no documents, each sentence is one, and together they are the input's.
    documents = {document if document != id_ else "" for document, id_ in texts}
    own = {t for t in stored if (t.document if t.document != t.sentence else "") in documents}
    near = {t: t.occurrence for t in stored if t in own or t.occurrence.item in ids}
    items = panel.matcher.match(near)
    left = [token for token in near if token not in items and not token.withdrawn]
    gone = [t for t in left if t in own and t.by_ssi and (items or t.document != t.sentence)]
    clashing = [
        token
        for token in left
        if token.occurrence.item in ids
        or texts.get((token.document, token.sentence)) not in (None, token.occurrence.text)
    ]
    # A few ids that mean other words now are edits. If most do, it is another corpus.
    staying = sorted(set(clashing) - set(gone), key=lambda token: token.occurrence)
    if staying or len(clashing) > 2 * len(items):
        word = (staying or clashing)[0].occurrence
        raise InputError(
            f"the graph has another corpus called '{name}', in which item {word.item} is "
            f"'{word.lemma}' in '{word.text[:60]}'; choose a new one with --name"
        )
    return Reconciled(items, gone)


def adopt_reviews(panel: Panel, graph: Neo4jGraph, name: str) -> None:
    """Merge the graph's histories into a panel's items."""
    for token, item in reconcile(panel, graph, name).items.items():
        if token.history:
            add_events(item, token.history, panel.inventory)


def _stored_tokens(graph: Neo4jGraph, name: str, mark: Mark) -> list[StoredToken]:
    tokens = []
    for node, start, withdrawn, by_ssi, decisions, *about in graph.database.read(
        _STORED, name=name
    ):
        document, sentence, id_, lemma, text = map(as_cell, about)
        placed = isinstance(start, int)  # a pipeline need not say where a word is
        word = Occurrence.at(id_, as_lemma(lemma), text, start if placed else 0)
        history = history_of(decisions, mark, word if placed else None)
        tokens.append(StoredToken(node, document, sentence, word, history, withdrawn, by_ssi))
    return tokens
