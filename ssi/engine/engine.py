"""The engine: a graph, settings and resources. No call changes what a later one gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from ssi.chains.chain import Chain
from ssi.chains.grammar import Grammar
from ssi.chains.search import Lexicons
from ssi.corpus.decisions import Decision
from ssi.corpus.documents import Answer, Corpus, Text, joined
from ssi.corpus.overview import tools_notice
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.result import Result
from ssi.corpus.stored import StoredRun
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.asking import as_suggested
from ssi.engine.choosing import lexicon_for
from ssi.engine.earlier import Earlier, Reuse
from ssi.engine.final import check_final
from ssi.engine.guidance import Guidance, Input
from ssi.engine.inventories import graph_of, open_inventory
from ssi.engine.judged import judged
from ssi.engine.previous import Previous
from ssi.engine.resources import Resources
from ssi.engine.signing import signature_of, sources_for
from ssi.engine.texts import TextReading, read_text
from ssi.formats.read.reading import labels_of, read
from ssi.formats.read.results import as_corpus
from ssi.language.sentences import Sentence
from ssi.language.tagging import HANTA
from ssi.language.words import as_lemma
from ssi.lexicon.base import NONE, Edition
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.methods import BASELINES
from ssi.methods.base import Run
from ssi.methods.combined.fit import Measures, Rating
from ssi.methods.combined.prospects import Prospects, prospects
from ssi.methods.settings import KNOWLEDGE, OF_A_METHOD, Settings, names_given
from ssi.support.errors import InputError
from ssi.support.progress import Progress, Silent
from ssi.support.wording import some

G = TypeVar("G", bound=Lexicons, covariant=True)
File = str | Path


@dataclass(frozen=True)
class Engine(Generic[G]):
    graph: G
    settings: Settings = field(default_factory=Settings)
    resources: Resources = field(default_factory=Resources)
    progress: Progress = field(default_factory=Silent)
    chosen: frozenset[str] | None = None
    """The settings that the user named, once the others have been taken from a result."""

    @property
    def named(self) -> frozenset[str]:
        """The settings that the user named. No result's take their place."""
        return self.settings.given if self.chosen is None else self.chosen

    def using(self, **settings: Any) -> Self:
        """The same engine, with the same loaded model, under other settings."""
        named = self.named | names_given(settings)
        if settings.get("method", self.settings.method) != self.settings.method:
            settings = {n: value for n, value in OF_A_METHOD.items() if n not in named} | settings
        return replace(self, settings=self.settings.using(**settings), chosen=named)

    def inheriting(self, stored: StoredRun, annotators: int, previous: Corpus | None) -> Self:
        """The same engine, with what the user left open taken from the input or the previous result."""
        settings = self.settings
        if previous and (run := previous.stored.run):
            settings = settings.over(run, self.named | {"audited", "all_senses"})
        if stored.run:
            settings = settings.over(stored.run, self.named)
        if annotators > 1 and "all_senses" not in self.named:
            settings = settings.using(all_senses=False)  # the task is now to settle their disputes
        return replace(self, settings=settings, chosen=self.named)

    def for_corpus(self, corpus: Corpus, previous: Corpus | None = None) -> Self:
        """The same engine, with what it leaves open taken from a result, or else from the answers."""
        engine = self.inheriting(corpus.stored, len(corpus.answers), previous)
        settings, lexicon = engine.settings, engine.settings.lexicon
        if not lexicon:
            corpus = replace(corpus, language=settings.language or corpus.language)
            if entries := settings.inventory:  # its labels say nothing, but its links may
                corpus = _naming(name for entry in entries for name in entry.wordnet)
            wordnet = engine.using(inventory=(), clusters=()).inventory
            lexicon = lexicon_for(corpus, self.graph, wordnet, self.progress)
        if not lexicon:
            return engine
        graph = self.graph if lexicon == NONE else self.graph.using(lexicon)
        return replace(engine.using(lexicon=lexicon), graph=graph)

    def for_names(self, names: Iterable[str]) -> Self:
        """As `for_corpus`, by some senses' names."""
        return self.for_corpus(_naming(names))

    def inventory(self, corpus: Corpus | None = None) -> Inventory:
        """A new one each time, so that none outlives a change of the lexicon."""
        return open_inventory(self.graph, self.settings, self.resources, corpus or Corpus())

    def panel(self, corpus: Corpus) -> Panel:
        """A corpus with every answer looked up."""
        return Panel.of(corpus, self.for_corpus(corpus).inventory(corpus))

    def guided(self, panel: Panel, guidance: Guidance) -> Earlier:
        """Give a panel its reviews and its lessons, and say what an earlier run leaves to this one."""
        settings, progress = self._settings_for(panel, guidance), self.progress
        self.check_names(panel.inventory.edition, panel.annotators)
        if guidance.learn_from and settings.method != "combined":
            raise InputError(f"only the method `combined` learns, not `{settings.method}`")
        previous = guidance.previous and Previous(guidance.previous, panel)
        if guidance.previous:
            panel.paths = list(dict.fromkeys([*panel.paths, *guidance.previous.paths]))
        lessons = [item.lesson for item in panel.items()]
        guidance.apply(panel, progress)
        now = signature_of(panel, settings, sources_for(panel, settings, self.resources))
        reuse = Reuse(panel, now, self.named, progress)
        if previous:
            return reuse.from_previous(previous, guidance.hold, bool(guidance.project))
        hold = guidance.input is Input.DESCRIBED or panel.stored.is_held
        if guidance.input is Input.GROWING:
            hold = now.differences(panel.stored.signature or now) <= {"judge"}
        if guidance.learn_from or guidance.known:  # what they teach anew is for every decision
            hold = hold and lessons == [item.lesson for item in panel.items()]
        return reuse.from_input(hold, has_judge=bool(settings.judge))

    def adjudicator(self, panel: Panel, guidance: Guidance | None = None) -> Adjudicator:
        """Every run is set up here: with its reviews, its lessons, an earlier run, and a judge."""
        guidance = guidance or Guidance()
        settings = self._settings_for(panel, guidance)
        earlier = self.guided(panel, guidance)
        panel = judged(panel, settings, self.resources, earlier, self.progress)
        adjudicator = Adjudicator(panel, settings, self.resources, earlier)
        if panel.inventory.language.tagger != HANTA and settings.method not in BASELINES:
            self.progress.note(tools_notice(panel, adjudicator.signature))
        return adjudicator

    def adjudicate(
        self,
        given: Corpus | Panel | Result,
        *,
        decisions: File | Sequence[File] | None = None,
        known: File | None = None,
        learn_from: File | None = None,
        previous: File | Corpus | Result | None = None,
        hold: bool = False,
        final: bool = False,
    ) -> Result:
        """Settle each dispute in favour of one of its annotators' senses, or leave it undecided.

        The keywords mean what the options of `ssi adjudicate` do.
        """
        files = [decisions] if isinstance(decisions, File) else decisions or ()
        guidance = Guidance(
            [Path(file) for file in files],
            Path(known) if known else None,
            Path(learn_from) if learn_from else None,
            None if previous is None else _as_read(previous),
            hold,
        )
        if not isinstance(given, Panel):
            corpus = _as_read(given)
            given = self.for_corpus(corpus, guidance.previous).panel(corpus)
        result = self.adjudicator(given, guidance).settle_all(self.progress)
        if final:
            check_final(result)
        return result

    def auditing(self, annotator: str) -> Self:
        """The same engine, set to doubt each of one annotator's tags, and to change none."""
        method = self.settings.method if "method" in self.named else "combined"
        return self.using(method=method, audited=annotator, all_senses=False)

    def rate(self, panel: Panel, guidance: Guidance | None = None) -> Mapping[str, Rating]:
        """Each annotator's rating, with nothing settled."""
        engine = self.using(method="combined", audited="", judge=None, senses_only=True)
        fit = engine.adjudicator(panel, guidance).method.fit
        return fit.ratings if fit else {}

    def prospects(
        self, panel: Panel, held: Mapping[str, Decision | Record], measures: Measures | None
    ) -> Prospects:
        """`held` has the suggestions by item, and `measures` is the latest run's fit."""
        sources = sources_for(panel, self.settings, self.resources)
        run = Run(panel.contexts, signature_of(panel, self.settings, sources), sources)
        suggested = {id_: as_suggested(each) for id_, each in held.items()}
        return prospects(replace(run, earlier=measures), suggested)

    def settled_prospects(self, panel: Panel, guidance: Guidance | None = None) -> Prospects:
        """Once all that is new has been settled. Nothing is saved."""
        engine = self.using(
            method="combined", audited="", judge=None, chains=False, all_senses=False
        )
        result = engine.adjudicator(panel, guidance).settle_all(self.progress)
        return engine.prospects(panel, {d.item.id: d for d in result}, result.measures)

    def to_score(
        self, gold: File, answers: File | Result, encoding: str | None = None
    ) -> tuple[dict[str, Answer], dict[str, Answer], Inventory]:
        """Gold, some answers, and the senses that both are in: a result's, if either is one."""
        labels, opened = self.settings.labels, partial(read, encoding=encoding)
        given = (
            as_corpus(answers)
            if isinstance(answers, Result)
            else opened(answers, labels=labels or ())
        )
        right = opened(gold, labels=labels or ())
        engine = self.inheriting(given.stored, 1, right)
        if labels is None:  # only JSON Lines read the same under any labels
            labels = engine.settings.labels
            if not (given.stored.is_whole or isinstance(answers, Result)):
                given = opened(answers, labels=labels)
            if not right.stored.is_whole:
                right = opened(gold, labels=labels)
        keys, own = labels_of(right, gold), labels_of(given, str(answers))
        engine = engine.for_corpus(Corpus(answers={"gold": keys, "answers": own}))
        return joined(keys, own), joined(own, keys), engine.inventory()

    def read_text(self, text: Text) -> TextReading:
        """Raw text as a corpus, with an item for each content word."""
        inventory = self.inventory(Corpus([Sentence("", "", text.text[:5_000], [])]))
        return read_text(text, inventory, self.settings, self.resources)

    def read_texts(self, texts: Sequence[Text], words: Sequence[str] = ()) -> Corpus:
        """Several files of raw text as one corpus. No use of the `words` is passed over."""
        if len({text.document for text in texts}) < len(texts):
            raise InputError("two texts have the same name, which their items' ids begin with")
        engine = self.for_corpus(Corpus())
        asked = [replace(text, words=list(map(as_lemma, words))) for text in texts]
        return Corpus([s for text in asked for s in engine.read_text(text).corpus.sentences])

    def disambiguate(self, given: str | Text | TextReading | Corpus) -> Result:
        """Choose among all the senses of each word of a text, a bag of words, or a corpus's items."""
        if isinstance(given, Corpus):
            engine = self.for_corpus(given)
            given = TextReading(Corpus(given.sentences), engine.inventory(given))
            return engine.disambiguate(given)
        if not isinstance(given, TextReading):
            given = self.read_text(Text(given) if isinstance(given, str) else given)
        engine = self.using(all_senses=True, audited="")
        result = engine.adjudicate(Panel.of(given.corpus, given.inventory))
        given.doubt_expressions(result, self.settings.min_confidence)
        return result

    def find_senses(self, word: str, pos: str = "") -> list[Sense]:
        """The senses of a word, which may be inflected."""
        inventory = self.inventory()
        return [s for lemma in inventory.lemmas(word, pos) for s in inventory.senses(lemma, pos)]

    def find_chains(self, a: str, b: str, grammar: Grammar | None = None) -> list[Chain]:
        """Every chain between two senses, shortest first. By default under the 2008 grammar."""
        inventory = self.as_shown().for_names([a, b]).inventory()
        inventory.fetch_named([a, b])
        first, last = map(inventory.known_sense, (a, b))
        pair = (first.synset, last.synset)
        found = (
            graph_of(inventory).chains([pair], grammar or Grammar.load("navigli2008")).get(pair, [])
        )
        return sorted((c.between(first.name, last.name) for c in found), key=lambda c: c.length)

    def as_shown(self) -> Self:
        """For names that a person copies from what SSI shows, whose numbers are WordNet 3.0's."""
        return self.using(wordnet=self.settings.wordnet or "3.0")

    def check_names(self, edition: Edition, annotators: Sequence[str] | None = None) -> None:
        """Refuse names that the user has mistyped. An earlier run's may be of things that are gone."""
        settings, sources = self.settings, [*edition.collocations, *KNOWLEDGE]
        if "without" in self.named and (unknown := {*settings.without} - {*sources, "syntagnet"}):
            raise InputError(
                f"cannot do without '{min(unknown)}'; choose from {', '.join(sources)}"
            )
        people = {settings.audited, *(settings.trust if "trust" in self.named else ())} - {""}
        if annotators is not None and (strangers := people - {*annotators}):
            raise InputError(f"no annotator '{min(strangers)}' among {some([*annotators])}")

    def _settings_for(self, panel: Panel, guidance: Guidance) -> Settings:
        return self.inheriting(panel.stored, len(panel.annotators), guidance.previous).settings


def _as_read(given: File | Corpus | Result) -> Corpus:
    if isinstance(given, Result):
        return as_corpus(given)
    return given if isinstance(given, Corpus) else read(given, labels=())


def _naming(names: Iterable[str]) -> Corpus:
    return Corpus(answers={"": {"": Answer(tuple(names), "")}})
