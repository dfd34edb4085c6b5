"""The inventory of a run: a lexicon, with the project's own senses or clusters laid over it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import cast

from ssi.chains.chain import Pair
from ssi.chains.overlay import NoLexicon, Overlay
from ssi.chains.search import Graph, Lexicons
from ssi.corpus.documents import Corpus
from ssi.engine.resources import Resources
from ssi.language import language_of
from ssi.language.english import ENGLISH
from ssi.language.multilingual import UNKNOWN, any_language, is_english
from ssi.language.parts_of_speech import pos_of_tag
from ssi.language.spelling import Spellings
from ssi.language.words import as_lemma
from ssi.lexicon.base import LABELS, NONE, WORDNET
from ssi.lexicon.clusters import CoarseSenses
from ssi.lexicon.entries import Entry, edition_of
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.lmf_naming import LmfNaming
from ssi.lexicon.numbering import Numbering
from ssi.lexicon.own_senses import BareLabels, OwnSenses, means_no_sense
from ssi.lexicon.wordnet_naming import WordNetNaming
from ssi.methods.settings import Settings
from ssi.support.errors import InputError
from ssi.support.wording import digest

_SAMPLE = 200


def open_inventory(
    graph: Lexicons, settings: Settings, resources: Resources, corpus: Corpus
) -> Inventory:
    """With neither lexicon nor inventory, the senses are the labels in the corpus."""
    if settings.lexicon == NONE:
        graph = NoLexicon()
    elif settings.lexicon:
        graph = graph.using(settings.lexicon)
    inventory = _of_lexicon(graph, settings, resources)
    if settings.inventory or settings.lexicon == NONE:
        inventory = _with_own_senses(inventory, settings, corpus)
    if settings.tagger:
        inventory.language = resources.tagger(settings.tagger).for_language(inventory.language)
    if clusters := settings.clusters:
        if isinstance(clusters, str) and inventory.edition.inventory:
            raise InputError("a project's own senses have no supersenses; give --clusters a table")
        layer = CoarseSenses(clusters, inventory)
        name = clusters if isinstance(clusters, str) else digest([row[:-1] for row in clusters])
        overlay = Overlay(graph_of(inventory), layer, clusters=name)
        fine = inventory
        inventory = Inventory(
            overlay, lambda _: layer, fine.irregular, fine.language, fine.spellings
        )
        inventory.history, inventory.tags = fine.history, fine.tags
    return inventory


def graph_of(inventory: Inventory) -> Graph:
    """Where the chains between its senses are found."""
    return cast(Graph, inventory.lexicon)


def pairs_in_graph(inventory: Inventory, pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs of the graph's own synsets that these stand for."""
    if isinstance(overlay := inventory.lexicon, Overlay):
        return [pair for own in overlay.beneath_of(pairs).values() for pair in own]
    return list(pairs)


def _of_lexicon(graph: Lexicons, settings: Settings, resources: Resources) -> Inventory:
    def naming(inventory: Inventory) -> WordNetNaming | LmfNaming:
        if inventory.edition.id:
            return LmfNaming(
                inventory, lambda: _of_lexicon(graph.using(WORDNET), settings, resources)
            )
        return WordNetNaming(inventory, Numbering(settings.numbering, resources.sense_index_31))

    language = language_of(settings.language or graph.edition().language)
    spellings = resources.spellings(graph, language.code)
    return Inventory(graph, naming, partial(resources.irregular_forms, graph), language, spellings)


def _with_own_senses(base: Inventory, settings: Settings, corpus: Corpus) -> Inventory:
    entries, language = settings.inventory, base.language
    layer = OwnSenses(entries, base) if entries else BareLabels(_labels_in(corpus, base), base)
    if language is ENGLISH:  # by default only, so English tools wait for signs of English
        language = language_of(settings.language or _language_in(corpus, entries))
    if language is ENGLISH and settings.lexicon == NONE:
        # English's own morphology needs WordNet's irregular forms.
        language = any_language(ENGLISH.code)._replace(model=ENGLISH.model)
    overlay = Overlay(graph_of(base), layer, inventory=edition_of(entries) or LABELS)
    spellings = Spellings(lambda: [*layer.lemmas, *base.spellings.lemmas], language.code)
    inventory = Inventory(overlay, lambda _: layer, base.irregular, language, spellings)
    inventory.tags = layer.tags
    if entries:
        inventory.history = settings.sense_history.continued(entries)
    return inventory


def _language_in(corpus: Corpus, entries: Sequence[Entry]) -> str:
    """English only if both the definitions and the text are, as far as there are any."""
    defined = " ".join(entry.definition for entry in entries[:_SAMPLE]).strip()
    text = " ".join(sentence.text for sentence in corpus.sentences[:_SAMPLE]).strip()
    if all(map(is_english, filter(None, [defined, text]))):
        return ENGLISH.code
    return UNKNOWN if language_of(corpus.language) is ENGLISH else corpus.language or UNKNOWN


def _labels_in(corpus: Corpus, base: Inventory) -> Iterator[Entry]:
    """Each word's, the commonest first."""
    as_word = cache(lambda written, tag: (base.as_lemma(written), pos_of_tag(tag)))
    words = {t.item: as_word(t.lemma or t.sought or s.word(t), t.tag) for s, t in corpus.items()}
    said: Counter[tuple[tuple[str, str], tuple[str, ...]]] = Counter()
    for given in corpus.answers.values():
        names = map(attrgetter("names"), given.values())
        said.update(zip(map(words.__getitem__, given), names, strict=True))
    uses: Counter[tuple[str, str, str]] = Counter()
    spellings: dict[str, str] = {}
    for (word, labels), times in said.items():
        for label in labels:
            folded = as_lemma(label)
            spellings[folded] = min(label, spellings.get(folded, label))
            uses[*word, folded] += times * (not means_no_sense(label))
    for (lemma, pos, label), _ in sorted((+uses).items(), key=lambda use: (-use[1], use[0])):
        yield Entry(spellings[label], lemma, pos)
