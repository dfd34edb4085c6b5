"""The engine: a graph, settings and resources. No call changes what a later one gives."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

from ssi.chains.chain import Chain
from ssi.chains.grammar import Grammar
from ssi.chains.pairs import StoredPairs
from ssi.chains.search import Lexicons
from ssi.corpus.decisions import Decision, Status
from ssi.corpus.documents import Answer, Corpus
from ssi.corpus.panel import Panel
from ssi.engine import texts
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.choosing import lexicon_for, recorded_language, recorded_lexicon
from ssi.engine.inventories import graph_of, open_inventory
from ssi.engine.resources import Resources
from ssi.engine.result import Result
from ssi.engine.settings import Settings
from ssi.engine.summary import urgency
from ssi.evidence.consensus import KnownSenses
from ssi.language.chat_model import ChatModel
from ssi.lexicon.base import NONE
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.fit import Fit, Rating
from ssi.methods.combined.judging import judge
from ssi.support.errors import InputError
from ssi.support.progress import Progress, Silent
from ssi.support.wording import some

G = TypeVar("G", bound=Lexicons, covariant=True)


@dataclass(frozen=True)
class Engine(Generic[G]):
    graph: G
    settings: Settings = field(default_factory=Settings)
    resources: Resources = field(default_factory=Resources)
    progress: Progress = field(default_factory=Silent)

    def using(self, **settings: Any) -> Self:
        """The same engine, with the same loaded model, under other settings."""
        return replace(self, settings=replace(self.settings, **settings))

    def for_corpus(self, corpus: Corpus) -> Self:
        """The same engine, set to the lexicon that was chosen, or else that the corpus uses."""
        if not self.settings.language and (language := recorded_language(corpus)):
            return self.using(language=language).for_corpus(corpus)
        lexicon = self.settings.lexicon or recorded_lexicon(corpus)
        if not lexicon:
            corpus = replace(corpus, language=self.settings.language or corpus.language)
            if entries := self.settings.inventory:  # its labels say nothing, but its links may
                corpus = _naming(name for entry in entries for name in entry.wordnet)
            wordnet = self.using(inventory=(), clusters=()).inventory
            lexicon = lexicon_for(corpus, self.graph, wordnet, self.progress)
        if not lexicon:
            return self
        graph = self.graph if lexicon == NONE else self.graph.using(lexicon)
        return replace(self.using(lexicon=lexicon), graph=graph)

    def for_names(self, names: Iterable[str]) -> Self:
        """As `for_corpus`, by some senses' names."""
        return self.for_corpus(_naming(names))

    def inventory(self, corpus: Corpus | None = None) -> Inventory:
        """A new one each time, so that none outlives a change of the lexicon."""
        return open_inventory(self.graph, self.settings, self.resources, corpus or Corpus())

    def panel(self, corpus: Corpus) -> Panel:
        """A corpus with every answer looked up."""
        return Panel.of(corpus, self.for_corpus(corpus).inventory(corpus))

    def adjudicator(
        self,
        panel: Panel,
        disambiguate: bool = False,
        known: KnownSenses | None = None,
        earlier: Fit | None = None,
        hold: bool = False,
    ) -> Adjudicator:
        """The method, ready to settle a panel's sentences in any order, and more than once."""
        settings, edition = self.settings, panel.inventory.edition
        if known and settings.method != "combined":
            raise InputError(f"only the method `combined` learns, not `{settings.method}`")
        if strangers := {*settings.trust, settings.audited} - {*panel.annotators, ""}:
            raise InputError(f"no annotator '{min(strangers)}' among {some(panel.annotators)}")
        graph = graph_of(panel.inventory)
        run = Run(
            panel.inventory,
            StoredPairs(graph, settings.cache, edition.stamp) if settings.cache else graph,
            settings.grammar_for(edition),
            settings.without,
            disambiguate,
            partial(self.resources.sentence_model, panel.inventory.language, settings),
            settings.cache,
            panel,
            settings.threshold,
            settings.seed,
            known or {},
            settings.trust,
            settings.jobs,
            earlier,
            hold,
            settings.audited,
        )
        return Adjudicator(graph, settings, run)

    def adjudicate(
        self,
        given: Corpus | Panel,
        known: KnownSenses | None = None,
        earlier: Fit | None = None,
        hold: bool = False,
    ) -> Result:
        """Settle each dispute in favour of one of its annotators' senses, or leave it undecided.

        An `earlier` run's fit is used where it had more to go on; with `hold`, everywhere.
        """
        panel = given if isinstance(given, Panel) else self.panel(given)
        panel = self.judged(panel, False, known, earlier, hold)
        return self.adjudicator(panel, False, known, earlier, hold).settle_all(self.progress)

    def audit(self, given: Corpus | Panel, annotator: str) -> Result:
        """Doubt each of one annotator's tags, with the others' answers as evidence."""
        panel = given if isinstance(given, Panel) else self.panel(given)
        return self.using(audited=annotator).adjudicate(panel)

    def judged(self, panel: Panel, *run: Any) -> Panel:
        """The panel with a judge's answers, if the settings name one. `run` is as `adjudicator`'s."""
        settings = self.settings
        if not settings.judge:
            return panel
        model = ChatModel(settings.judge, settings.cache)
        unjudged = panel.with_items(lambda item: replace(item, judgement=None))
        quick = self.using(chains=False, without=(*settings.without, "flags"))
        first = quick.adjudicator(unjudged, *run).settle_all(self.progress)
        doubtful = sorted(filter(_is_open, first), key=urgency)[: settings.judge_limit]
        said = judge(doubtful, model, settings.jobs, self.progress)
        return unjudged.with_items(lambda item: replace(item, judgement=said.get(item)))

    def rate(self, panel: Panel, known: KnownSenses | None = None) -> Mapping[str, Rating]:
        """Each annotator's rating, with nothing settled."""
        fit = self.using(method="combined").adjudicator(panel, known=known).method.fit
        return fit.ratings if fit else {}

    def disambiguate(self, given: str | texts.Text | Corpus) -> Result:
        """Choose among all the senses of each word of a text, a bag of words, or a corpus's items."""
        if not isinstance(given, Corpus):
            text = texts.Text(given) if isinstance(given, str) else given
            return texts.disambiguate(self, texts.read_text(self, text))
        panel = Panel.of(Corpus(given.sentences), self.for_corpus(given).inventory(given))
        panel = self.judged(panel, True)
        return self.adjudicator(panel, disambiguate=True).settle_all(self.progress)

    def find_senses(self, word: str, pos: str = "") -> list[Sense]:
        """The senses of a word, which may be inflected."""
        inventory = self.inventory()
        return [s for lemma in inventory.lemmas(word, pos) for s in inventory.senses(lemma, pos)]

    def find_chains(self, a: str, b: str, grammar: Grammar | None = None) -> list[Chain]:
        """Every chain between two senses, shortest first. By default under the 2008 grammar."""
        inventory = self.for_names([a, b]).inventory()
        inventory.fetch_named([a, b])
        first, last = map(inventory.known_sense, (a, b))
        pair = (first.synset, last.synset)
        found = (
            graph_of(inventory).chains([pair], grammar or Grammar.load("navigli2008")).get(pair, [])
        )
        return sorted((c.between(first.name, last.name) for c in found), key=lambda c: c.length)


def _is_open(decision: Decision) -> bool:
    """Whether another answer could change it. With no sentence there is nothing to ask."""
    item, undecided = decision.item, (Status.ADJUDICATED, Status.UNDECIDED, Status.AUDITED)
    asks = decision.status in undecided and not item.reopened and item.sentence.text
    return bool(asks) and len(decision.shown) > 1


def _naming(names: Iterable[str]) -> Corpus:
    return Corpus(answers={"": {"": Answer(tuple(names), "")}})
