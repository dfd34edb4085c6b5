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
from ssi.targets.signature import Attachments, Signature


def sources_for(panel: Panel, settings: Settings, resources: Resources) -> Sources:
    inventory, without = panel.inventory, set(settings.without)
    if not any(context.sentence.text for context in panel.contexts):
        without.add("gloss-similarity")  # there is nothing to read, so no model is fetched
    if not settings.flags:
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
    grammar, clusters = sources.grammar, settings.clusters
    threshold = method.default_threshold if settings.threshold is None else settings.threshold
    judges = Counter(item.judgement.model for item in panel.items() if item.judgement)
    reads = method.is_fitted and "gloss-similarity" not in sources.without
    return Signature(
        method=settings.method,
        threshold=float(threshold),
        min_confidence=float(settings.min_confidence),
        max_length=settings.steps(),
        grammar=grammar.name if settings.grammar else "",
        without=tuple(sorted(set(settings.without))),
        seed=settings.seed,
        wordnet=settings.numbering,
        language=settings.language or "",
        tagger=panel.inventory.language.tagger if settings.tagger else "",
        trust={n: float(a) for n, a in sorted(settings.trust.items()) if method.is_fitted},
        audited=settings.audited,
        all_senses=settings.all_senses,
        lexicon=edition.id,
        inventory=edition.inventory,
        clusters=edition.clusters,
        model=sources.model().name if reads else None,
        grammar_in_force=f"{grammar.name}:{grammar.digest}",
        weights=method.weights_for(panel.contexts),
        wordnet_in_graph=edition.wordnet,
        collocations=dict(edition.collocations),
        edited=edition.stamp if edition.edited else "",
        judges={} if "judge" in settings.without else dict(judges),
        version=VERSION,
        attached=Attachments(
            panel.inventory.history,
            () if isinstance(clusters, str) else tuple(clusters),
            grammar.text if settings.grammar and settings.grammar not in shipped() else "",
            str(settings.model) if settings.model and reads else "",
        ),
    )
