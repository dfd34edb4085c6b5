"""`ssi.Project`: the steps of a project, as the commands take them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ssi.chains.overlay import NoLexicon
from ssi.chains.search import Lexicons
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.engine.batches import ask_models_in, more_tasks, new_tasks
from ssi.engine.dealing import Deal
from ssi.engine.earlier import Earlier
from ssi.engine.engine import Engine, File
from ssi.engine.final import check_final
from ssi.engine.guidance import Guidance
from ssi.engine.model_annotators import ask_models, is_unfinished, unfinished
from ssi.engine.resources import Resources
from ssi.engine.tasks import last_dealt
from ssi.evaluation.differences import Change, differences
from ssi.formats.read.plain_text import plain_texts
from ssi.formats.read.reading import read
from ssi.formats.read.results import as_corpus
from ssi.formats.write.tasks import Batch, is_list
from ssi.lexicon.base import NONE
from ssi.methods.combined.prospects import Prospects
from ssi.project.folder import Folder
from ssi.project.status import Status, status_of
from ssi.review.scope import Scope
from ssi.review.session import ReviewSession, open_review
from ssi.support.errors import InputError
from ssi.support.home import login_name
from ssi.support.progress import Progress, Silent
from ssi.support.wording import counted, some
from ssi.targets.judgements import is_model
from ssi.work.corrections import Correction, corrected, final_text
from ssi.work.events import BUDGET_SET, CORRECTED, Event, now
from ssi.work.logs import Log
from ssi.work.occurrences import Occurrence
from ssi.work.tasks import POOLED, pooled_answers


class _Opened(NamedTuple):
    """A project as it was read at one time."""

    folder: Folder
    engine: Engine[Lexicons]
    panel: Panel
    guidance: Guidance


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
        self.reading: Mapping[str, Any] = {}
        """Options of `read` that overrule `ssi.toml`."""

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
        senses = {"lexicon": lexicon, "inventory": inventory, "clusters": clusters}
        return cls(Folder.create(Path(folder), Silent(), language=language, **senses).root, graph)

    def status(self) -> Status:
        """What `ssi status --json` prints."""
        (folder, engine, panel, guidance), earlier = self._guided()
        texts = 0 if panel.contexts else len(folder.contents().texts)
        measures = guidance.previous.stored.measures if guidance.previous else None
        prospects = (
            engine.prospects(panel, earlier.kept, measures) if panel.contexts else Prospects()
        )
        return status_of(panel, earlier, prospects, engine.settings.method, texts)

    def adjudicate(self, final: bool = False, accept_loss: bool = False) -> Result:
        """Settle what is new, and write `result.jsonl`. `final` then refuses if anything is open."""
        folder, result = self._result(Guidance(accepts_loss=accept_loss))
        folder.save(result, self.progress)
        if final:
            check_final(result)
        return result

    def review(
        self, scope: Scope, guidance: Guidance | None = None, log: Log | None = None
    ) -> ReviewSession:
        """Settle what is new, and open a review of the result, by default into the project's log."""
        folder, engine, panel, guidance = self._open(guidance)
        folder.check_has_items(panel.contexts)
        return open_review(engine, panel, guidance, log or folder.log, scope, self._settings)

    def diff(self) -> list[Change]:
        """What settling would change now; or if that is nothing, what it changed the last time."""
        folder, result = self._result()
        for file in (file for file in (folder.result, folder.last_result) if file.is_file()):
            if changes := differences(read(file, labels=()), as_corpus(result)):
                if file == folder.last_result:
                    self.progress.note(
                        "Nothing has changed since the last run, which changed this:"
                    )
                return changes
        return []

    def tasks(
        self,
        *files: File,
        output: File | None = None,
        reading: Mapping[str, Any] = {},
        **options: Any,
    ) -> Batch:
        """Deal texts or a corpus into a new batch; with no files, what the project has yet to deal.

        With `more` or `items`, it asks about the project's items again.
        The options are those of `ssi tasks`, and `reading` has any options of `read` for these files.
        """
        folder, asked = Folder(self.folder), Deal(**options)
        request = asked.request(files)
        if asked.is_further and files:
            raise InputError(
                "--more and --items ask about the project's own items, and take no files"
            )
        is_elsewhere = output and Path(output).resolve().parent != folder.annotations.resolve()
        if asked.overlap == POOLED and is_elsewhere:
            raise InputError(
                f"--overlap auto keeps its items in {folder.annotations}; leave out -o"
            )
        with folder.locked():  # or two commands would deal the same items into the same folder
            opened = self._open(folder=folder) if asked.is_further else self._guided(folder)[0]
            left = [] if is_elsewhere else unfinished(opened.panel.stored, request)
            if is_resumed := bool(left) or bool(output and is_unfinished(Path(output), request)):
                begun = Path(output) if output else folder.annotations / left[0].batch
                batch = Batch(begun, opened.panel.inventory)
            elif asked.is_further:
                batch = self._ask_further(opened, output, asked)
            else:
                batch = self._deal(opened, files, output, reading, asked)
        if asked.is_further and is_list(batch.folder):
            return batch
        has_models = is_resumed or any(map(is_model, batch.hands))
        if is_elsewhere and has_models:
            ask_models_in(
                opened.engine, batch.folder, request, asked.model_limit, folder.guidelines
            )
        elif batch.planted or has_models:  # reading it also records the known answers' edition
            (folder, engine, panel, _), _ = self._guided()
            limit, log = asked.model_limit, folder.log
            ask_models(
                panel, request, log, folder.guidelines, limit, engine.settings, self.progress
            )
        return batch

    def _deal(
        self,
        opened: _Opened,
        files: Sequence[File],
        output: File | None,
        reading: Mapping[str, Any],
        asked: Deal,
    ) -> Batch:
        folder, engine, panel, _ = opened
        so_far = panel if panel.contexts else None
        if asked.overlap == POOLED and asked.budget is None and not folder.log.rules.budgets:
            raise InputError("--overlap auto needs --budget, the most answers to ask for")
        adds_items = files or asked.words or asked.per_word or asked.ambiguous
        if asked.overlap == POOLED and panel.stored.pool and not adds_items:
            self._set_budget(opened, asked)
            return Batch(folder.annotations, panel.inventory)
        paths = files or ([] if asked.reassign else folder.contents().texts)
        if not (paths or so_far):
            raise InputError("give a text or a corpus to deal")
        own = folder.config.reading.copy()
        own |= {"annotators": (), "labels": engine.settings.labels}
        own |= {name: value for name, value in reading.items() if value}
        texts = plain_texts([Path(path) for path in paths], own.get("encoding"))
        new = engine.read_texts(texts, asked.words) if texts else None
        if paths and not texts:
            new = read(*paths, **own, unanswered=True)
        target = Path(output) if output else folder.next_batch()
        batch = new_tasks(
            engine, new, so_far, asked, target, folder.guidelines, asked.request(files)
        )
        if asked.overlap == POOLED:
            self._set_budget(opened, asked)
        return batch

    def _ask_further(self, opened: _Opened, output: File | None, asked: Deal) -> Batch:
        folder, engine, panel, guidance = opened
        folder.check_has_items(panel.contexts)
        target, request = Path(output) if output else folder.next_batch(), asked.request(())
        if is_list(target):
            folder.check_output(target)
        elif not asked.annotators:
            asked = replace(asked, annotators=last_dealt(panel, folder.log.rules, absent=""))
        return more_tasks(engine, panel, guidance, asked, target, folder.guidelines, request)

    def _set_budget(self, opened: _Opened, asked: Deal) -> None:
        """A budget counts from now. The log has it with the answers so far, so that copies agree."""
        spent, log = len(pooled_answers(opened.panel.stored.tasks.values())), opened.folder.log
        names = tuple(asked.annotators or log.rules.pooled_annotators.values())
        names = names or tuple(last_dealt(opened.panel, log.rules))
        with log.step() as step:
            total = log.rules.budget if asked.budget is None else spent + asked.budget
            earlier = tuple(event.key for event in log.rules.budgets)
            said = Event(BUDGET_SET, names, login_name(), now(), value=str(total))
            step.append(said.but(replaces=earlier))
        self.progress.note(
            f"The pages will ask {some(list(names), 20)} for up to "
            f"{counted(max(0, total - spent), 'answer')}. Give each a link with `ssi invite NAME "
            "--role annotator`, and run `ssi serve`."
        )

    def correct(self, item: str, text: str) -> None:
        """Correct the sentence that an item is in, wherever the project's files have it."""
        folder = Folder(self.folder)
        corpus, _ = folder.read(Guidance(), labels=self._engine(folder).settings.labels)
        found = (s for s in corpus.sentences if item in (s.id, *(t.item for t in s.tokens)))
        if len(sentences := list(found)) != 1:
            raise InputError(f"'{item}' is the id of no one item or sentence of this project")
        old, text, stored = sentences[0].text, " ".join(text.split()), corpus.stored
        corrected(sentences[0], {old: Correction(text, f"item {item}")})
        earlier = [
            event
            for event in stored.events
            if event.status == CORRECTED
            and final_text(event.value, stored.corrections) == final_text(old, {})
        ]
        seen, keys = Occurrence(item, "", old, 0), tuple({event.key: None for event in earlier})
        said = Event(CORRECTED, who=login_name(), when=now(), value=text, seen=seen, replaces=keys)
        folder.log.keep([*earlier, said])

    def _engine(self, folder: Folder) -> Engine[Lexicons]:
        engine = Engine(self.graph or NoLexicon(), folder.settings, self.resources, self.progress)
        engine = engine.using(**self._settings)
        return engine if self.graph else engine.using(lexicon=engine.settings.lexicon or NONE)

    def _open(self, guidance: Guidance | None = None, folder: Folder | None = None) -> _Opened:
        engine = self._engine(folder := folder or Folder(self.folder))
        options = {**self.reading, "labels": engine.settings.labels}
        corpus, guidance = folder.read(guidance or Guidance(), **options)
        engine = engine.for_corpus(corpus, guidance.previous)
        return _Opened(folder, engine, engine.panel(corpus), guidance)

    def _guided(self, folder: Folder | None = None) -> tuple[_Opened, Earlier]:
        """The items with their reviews, and with nothing settled."""
        opened = self._open(folder=folder)
        if not opened.panel.contexts:
            return opened, Earlier()
        quiet = replace(opened.engine, progress=Silent())
        return opened, quiet.guided(opened.panel, opened.guidance)

    def _result(self, guidance: Guidance | None = None) -> tuple[Folder, Result]:
        folder, engine, panel, guidance = self._open(guidance)
        folder.check_has_items(panel.contexts)
        return folder, engine.adjudicator(panel, guidance).settle_all(self.progress)
