"""From settings to what a method is given: its sources of evidence, and its signature."""

from collections import Counter
from functools import partial

from ssi.chains.grammar import shipped
from ssi.chains.pairs import StoredPairs
from ssi.corpus.panel import Panel
from ssi.engine.inventories import graph_of
from ssi.engine.resources import Resources
from ssi.evidence.base import Sources
from ssi.methods import method_class
from ssi.methods.settings import Settings
from ssi.support.version import VERSION
from ssi.targets.signature import Attachments, Signature, SignedGraph, SignedSettings


def sources_for(panel: Panel, settings: Settings, resources: Resources) -> Sources:
    inventory, without = panel.inventory, set(settings.without)
    if not any(context.sentence.text for context in panel.contexts):
        without.add("gloss-similarity")  # there is nothing to read, so no model is fetched
    # The senses that nobody chose bear on the confidence, so a limit on it needs them read.
    if settings.senses_only and not settings.min_confidence:
        without.add("flags")
    graph, cache = graph_of(inventory), settings.cache
    return Sources(
        inventory=inventory,
        graph=StoredPairs(graph, cache, inventory.edition.stamp) if cache else graph,
        grammar=settings.grammar_for(inventory.edition),
        without=without,
        disambiguate=settings.all_senses,
        model=partial(resources.sentence_model, inventory.language, settings),
        cache=cache,
    )


def signature_of(panel: Panel, settings: Settings, sources: Sources) -> Signature:
    method, edition = method_class(settings.method), panel.inventory.edition
    grammar = sources.grammar
    threshold = method.default_threshold if settings.threshold is None else settings.threshold
    judges = Counter(item.judgement.model for item in panel.items() if item.judgement)
    signed = SignedSettings(
        threshold=float(threshold),
        min_confidence=float(settings.min_confidence),
        max_length=settings.steps(),
        without=tuple(sorted(set(settings.without))),
        seed=settings.seed,
        numbering=settings.numbering,
        grammar=grammar.name if settings.grammar else "",
        language=settings.language or "",
        tagger=panel.inventory.language.tagger if settings.tagger else "",
        trust={n: float(a) for n, a in sorted(settings.trust.items()) if method.is_fitted},
        all_senses=settings.all_senses,
    )
    graph = SignedGraph(
        wordnet=edition.wordnet,
        collocations=dict(edition.collocations),
        syntagnet="syntagnet" in edition.collocations,
        lexicon=edition.id,
        inventory=edition.inventory,
        clusters=edition.clusters,
        edited=edition.stamp if edition.edited else "",
    )
    return Signature(
        method=settings.method,
        settings=signed,
        grammar=f"{grammar.name}:{grammar.digest}",
        weights=method.weights_for(panel.contexts),
        model=sources.model().name if _reads_glosses(settings, sources) else None,
        graph=graph,
        version=VERSION,
        judge={} if "judge" in settings.without else dict(judges),
        audited=settings.audited,
    )


def attachments_of(panel: Panel, settings: Settings, sources: Sources) -> Attachments:
    history, clusters = panel.inventory.history, settings.clusters
    return Attachments(
        history if history.current else None,
        () if isinstance(clusters, str) else tuple(row[:3] for row in clusters),
        sources.grammar.text if settings.grammar and settings.grammar not in shipped() else "",
        str(settings.model) if settings.model and _reads_glosses(settings, sources) else "",
    )


def _reads_glosses(settings: Settings, sources: Sources) -> bool:
    return method_class(settings.method).is_fitted and "gloss-similarity" not in sources.without
