"""`ssi.Project`: the steps of a project, as the commands take them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ssi.chains.overlay import NoLexicon
from ssi.chains.search import Lexicons
from ssi.corpus.correcting import Correction, corrected
from ssi.corpus.documents import Corpus
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.corpus.stored import outstanding
from ssi.engine.engine import Engine, File
from ssi.engine.guidance import Guidance
from ssi.engine.log import ReviewLog
from ssi.engine.model_annotators import unfinished
from ssi.engine.resources import Resources
from ssi.engine.reuse import Earlier
from ssi.engine.tasks import Deal
from ssi.evaluation.differences import Change, differences
from ssi.formats.read.plain_text import plain_texts
from ssi.formats.read.reading import read
from ssi.formats.read.results import as_corpus
from ssi.formats.write.tasks import Batch
from ssi.lexicon.base import NONE
from ssi.project.corrections import add_to
from ssi.project.folder import Folder
from ssi.project.people import People, check_final_in
from ssi.project.status import Status, status_of
from ssi.review.reviewer import Reviewer
from ssi.review.scope import Scope
from ssi.review.second_opinions import SecondOpinions
from ssi.review.session import ReviewSession
from ssi.support.errors import InputError
from ssi.support.progress import Progress, Silent
from ssi.targets.judgements import is_model


class Project:
    """The project that a folder is in. Its files are read anew by each call.

    `settings` are those of `Settings`, and overrule `ssi.toml`. With no graph there is no lexicon.
    """

    def __init__(self, folder: File = ".", graph: Lexicons | None = None, **settings: Any) -> None:
        if not (found := Folder.around(Path(folder).absolute())):
            raise InputError(f"{folder} is in no project; `ssi init` makes one")
        self.folder, self.graph, self._settings = found.root, graph, settings
        self.resources = Resources()
        self.progress: Progress = Silent()

    @classmethod
    def init(
        cls,
        folder: File = ".",
        graph: Lexicons | None = None,
        *,
        lexicon: str | None = None,
        language: str | None = None,
        inventory: File | None = None,
        clusters: File | None = None,
    ) -> "Project":
        given = {
            "lexicon": lexicon,
            "language": language,
            "inventory": inventory,
            "clusters": clusters,
        }
        return cls(Folder.create(Path(folder), Silent(), **given).root, graph)

    def status(self) -> Status:
        """What `ssi status --json` prints."""
        folder = Folder(self.folder)
        corpus, guidance = self._read(folder)
        if not corpus.sentences:
            return status_of(
                corpus, None, Earlier(), "", len(folder.contents().texts), SecondOpinions()
            )
        engine, panel, earlier = self._guided(folder, (corpus, guidance))
        seconds = People.of(folder).second_opinions
        return status_of(corpus, panel, earlier, engine.settings.method, 0, seconds)

    def adjudicate(self, final: bool = False) -> Result:
        """Settle what is new, and write `result.jsonl`. `final` then refuses if anything is open."""
        folder = Folder(self.folder)
        result, previous = self._result(folder)
        folder.save(result, previous, self.progress)
        if final:
            check_final_in(folder, result)
        return result

    def review(self) -> ReviewSession:
        """Settle what is new, and open a review of the result, into the project's log."""
        folder = Folder(self.folder)
        corpus, guidance = self._read(folder)
        folder.check_has_items(corpus)
        engine, panel = self._panel(folder, corpus, guidance)
        result = engine.adjudicator(panel, guidance).settle_all(self.progress)
        folder.save(result, guidance.previous, self.progress)
        guidance = replace(guidance, previous=as_corpus(result), own_log=folder.log)
        adjudicator = engine.using(chains=False).adjudicator(panel, guidance)
        folder.reviews.mkdir(exist_ok=True)
        reviewer = Reviewer(
            "", ReviewLog(folder.log, create=True), adjudicator.panel, self.progress
        )
        return ReviewSession(adjudicator, reviewer, Scope(), Silent())

    def diff(self) -> list[Change]:
        """What settling would change now; or if that is nothing, what it changed the last time."""
        folder = Folder(self.folder)
        result, previous = self._result(folder)
        if previous and (changes := differences(previous, as_corpus(result))):
            return changes
        last = read(folder.last_result, labels=()) if folder.last_result.is_file() else None
        if changes := differences(last, as_corpus(result)) if last else []:
            self.progress.note("Nothing has changed since the last run, which changed this:")
        return changes

    def tasks(
        self,
        *files: File,
        output: File | None = None,
        reading: Mapping[str, Any] = {},
        **options: Any,
    ) -> Batch:
        """Deal texts or a corpus into a new batch; with no files, what the project has yet to deal.

        The options are those of `ssi tasks`, and `reading` has any options of `read` for these files.
        """
        folder, asked = Folder(self.folder), Deal(**options)
        request = asked.request(files)
        with folder.locked():  # or two commands would deal the same items into the same folder
            if begun := self._begun(folder, output, request):
                inventory = self._engine(folder).inventory()
                batch, names = Batch(begun[0], {}, {}, inventory, {}, "", ""), begun[1]
            else:
                batch = self._deal(folder, files, output, reading, asked)
                names = list(batch.hands)
        if batch.planted or any(is_model(name) for name in names):
            engine, panel, _ = self._guided(folder)  # which also records the known answers' edition
            is_ours = batch.folder.resolve().parent == folder.annotations.resolve()
            ours = panel if is_ours else None
            engine.ask_models(names, batch.folder, asked.model_limit, folder.guidelines, ours)
        return batch

    def _begun(
        self, folder: Folder, output: File | None, request: str
    ) -> tuple[Path, list[str]] | None:
        """As `unfinished`, unless the models' tasks have since been handed over."""
        begun = unfinished([Path(output)] if output else folder.annotations.glob("*"), request)
        if not begun or output:
            return begun
        left = {(batch, name) for _, batch, name in outstanding(self._read(folder)[0].stored)}
        return begun if any((begun[0].name, name) in left for name in begun[1]) else None

    def _deal(
        self,
        folder: Folder,
        files: Sequence[File],
        output: File | None,
        reading: Mapping[str, Any],
        asked: Deal,
    ) -> Batch:
        engine, so_far, _ = self._guided(folder)
        paths = files or ([] if asked.reassign else folder.contents().texts)
        if not (paths or so_far):
            raise InputError("give a text or a corpus to deal")
        own: dict[str, Any] = folder.config.reading | {
            "annotators": (),
            "labels": engine.settings.labels,
        }
        own |= {name: value for name, value in reading.items() if value}
        texts = plain_texts([Path(path) for path in paths], own.get("encoding"))
        new = engine.read_texts(texts, asked.words) if texts else None
        if paths and not texts:
            new = read(*paths, **own, unanswered=True)
        target = Path(output) if output else folder.next_batch()
        return engine.tasks(new, so_far, asked, target, folder.guidelines, asked.request(files))

    def correct(self, item: str, text: str) -> None:
        """Correct the sentence that an item is in, wherever the project's files have it."""
        folder = Folder(self.folder)
        with folder.locked():
            corpus, _ = self._read(folder)
            found = (s for s in corpus.sentences if item in (s.id, *(t.item for t in s.tokens)))
            if len(sentences := list(found)) != 1:
                raise InputError(f"'{item}' is the id of no one item or sentence of this project")
            old, text = sentences[0].text, " ".join(text.split())
            corrected(sentences[0], {old: Correction(text, f"item {item}")})
            add_to(folder.corrections, old, text)

    def _engine(self, folder: Folder) -> Engine[Lexicons]:
        settings = folder.settings.using(**self._settings)
        if not self.graph:
            settings = settings.using(lexicon=settings.lexicon or NONE)
        return Engine(self.graph or NoLexicon(), settings, self.resources, self.progress)

    def _read(self, folder: Folder) -> tuple[Corpus, Guidance]:
        return folder.read(Guidance(), labels=self._engine(folder).settings.labels)

    def _panel(
        self, folder: Folder, corpus: Corpus, guidance: Guidance
    ) -> tuple[Engine[Lexicons], Panel]:
        engine = self._engine(folder).for_corpus(corpus, guidance.previous)
        return engine, engine.panel(corpus)

    def _guided(
        self, folder: Folder, found: tuple[Corpus, Guidance] | None = None
    ) -> tuple[Engine[Lexicons], Panel | None, Earlier]:
        """The items with their reviews, if there are any, with nothing settled."""
        corpus, guidance = found or self._read(folder)
        if not corpus.sentences:
            return self._engine(folder).for_corpus(corpus, guidance.previous), None, Earlier()
        engine, panel = self._panel(folder, corpus, guidance)
        panel, earlier = replace(engine, progress=Silent()).guided(panel, guidance)
        folder.remember(panel)
        return engine, panel, earlier

    def _result(self, folder: Folder) -> tuple[Result, Corpus | None]:
        corpus, guidance = self._read(folder)
        folder.check_has_items(corpus)
        engine, panel = self._panel(folder, corpus, guidance)
        return engine.adjudicator(panel, guidance).settle_all(self.progress), guidance.previous
