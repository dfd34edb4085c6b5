"""The files of annotations that a command is given."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast
from urllib.parse import quote

import click

from ssi.corpus.documents import Corpus
from ssi.corpus.overview import short_overview
from ssi.corpus.panel import Panel
from ssi.engine.beside import logs_beside
from ssi.engine.engine import Engine
from ssi.engine.guidance import Guidance
from ssi.formats.read.plain_text import plain_texts
from ssi.formats.read.reading import labels_under, read
from ssi.lexicon.entries import Entry
from ssi.methods.settings import Settings
from ssi.project.folder import Folder
from ssi.support.wording import some
from ssi_cli import options
from ssi_cli.memory import keep_what_was_read
from ssi_cli.options import PATH, Command, together
from ssi_cli.session import open_engine, project_around, settings_for
from ssi_cli.terminal import Notices
from ssi_cypher.corpora.reading import DEFAULT_NAME, read_corpus
from ssi_cypher.graph import Neo4jGraph


class Opened(NamedTuple):
    engine: Engine[Neo4jGraph]
    corpus: Corpus
    panel: Panel
    guidance: Guidance


@dataclass(frozen=True)
class Inputs:
    """The files of annotations, and the options that say how to read them."""

    files: tuple[Path, ...]
    wordnet: str | None
    lexicon: str | None
    inventory: Sequence[Entry]
    language: str | None
    tagger: str | None
    layer: str | None
    feature: str | None
    encoding: str | None
    columns: dict[str, str]
    annotators: tuple[str, ...]
    from_graph: bool
    name: str

    @cached_property
    def project(self) -> Folder | None:
        """The project to work on, if no other input is named."""
        return None if self.files or self.from_graph else project_around()

    @cached_property
    def senses(self) -> dict[str, Any]:
        """The settings among these options that the user has given."""
        names = "wordnet", "lexicon", "inventory", "language", "tagger"
        return {name: value for name in names if (value := getattr(self, name))}

    @property
    def reading_given(self) -> dict[str, Any]:
        """The options of `ssi.read` that the user has given."""
        names = "layer", "feature", "encoding", "columns", "annotators"
        return {name: value for name in names if (value := getattr(self, name))}

    @cached_property
    def reading_all(self) -> dict[str, Any]:
        """The options of `ssi.read`: the user's, or else those of the project that they are in."""
        configured = folder.config.reading if (folder := project_around()) else {}
        return configured | self.reading_given | {"labels": settings_for(**self.senses).labels}

    @property
    def reading(self) -> dict[str, Any]:
        """Those that also hold for a file of gold keys or of decisions."""
        return {k: v for k, v in self.reading_all.items() if k not in ("columns", "annotators")}

    @contextmanager
    def read(
        self,
        settings: Settings | None = None,
        prose: bool = False,
        guidance: Guidance | None = None,
        words: Sequence[str] = (),
    ) -> Iterator[tuple[Engine[Neo4jGraph], Corpus, Guidance]]:
        """Files are read before the server is waited for, so that a bad one fails at once.

        With `prose`, the files may be plain text, whose content words become the items, and a table
        need have no answers. In a project, its reviews and its result are added to `guidance`.
        """
        if (self.from_graph and self.files) or not (self.from_graph or self.files or self.project):
            raise click.UsageError("Give either FILES or --from-graph, or work in a project.")
        if self.from_graph and self.annotators:
            raise click.UsageError("--annotators chooses among the annotators of FILES.")
        guidance = guidance or Guidance(reading=self.reading)
        settings, chosen = (settings or settings_for()).using(**self.senses), dict(self.reading_all)
        texts = plain_texts(self.files, chosen.get("encoding")) if prose else []
        corpus = Corpus()
        if self.project:
            corpus, guidance = self.project.read(guidance, **chosen)
            self.project.check_has_items(corpus.sentences)
        elif not (self.from_graph or texts):
            if guidance.previous and chosen["labels"] is None and not self.lexicon:
                chosen["labels"] = labels_under(guidance.previous.stored.run)
            corpus = read(*self.files, **chosen, unanswered=prose)
        with open_engine(settings, corpus=corpus, previous=guidance.previous) as engine:
            if texts:
                corpus = engine.read_texts(texts, words)
            elif self.from_graph:
                corpus = read_corpus(engine.graph, self.name)
            corpus.paths = corpus.paths or [path.resolve() for path in self.paths]
            yield engine.for_corpus(corpus, guidance.previous), corpus, guidance

    @contextmanager
    def opened(
        self,
        settings: Settings | None = None,
        prose: bool = False,
        guidance: Guidance | None = None,
    ) -> Iterator[Opened]:
        """With every answer looked up, and the user told what was read."""
        with self.read(settings, prose, guidance) as (engine, corpus, guidance):
            panel = Panel.of(corpus, engine.inventory(corpus))
            for note in short_overview(corpus, panel):
                Notices().note(note)
            keep_what_was_read()
            yield Opened(engine, corpus, panel, guidance)

    @property
    def paths(self) -> list[Path]:
        """A corpus in the graph counts as a file of its name in the working folder."""
        return list(self.files) or [Path(f"{quote(self.name, safe='')}.graph")]

    @property
    def title(self) -> str:
        if self.project:
            return self.project.root.resolve().name
        return some([file.name for file in self.files]) or self.name

    def has_reviews(self, guidance: Guidance) -> bool:
        """If it has, the input may be one that only a reviewer has annotated."""
        return bool(guidance.decisions or logs_beside(self.paths))


def _mapping(_: object, __: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.partition("=") for each in given]
    if not all(name and heading for name, _, heading in pairs):
        raise click.BadParameter("write NAME=HEADING, as in text=Input.sentence")
    return {name.strip().lower(): heading for name, _, heading in pairs}


def input_options(command: Command) -> Command:
    """FILES and the options that say how to read them, which a command gets as `inputs`."""

    @functools.wraps(command)
    def bundled(**given: Any) -> Any:
        fields = [given.pop(field.name) for field in dataclasses.fields(Inputs)]
        return command(inputs=Inputs(*fields), **given)

    return together(
        click.argument("files", nargs=-1, type=PATH),
        options.wordnet,
        options.senses,
        options.language,
        options.tagger,
        click.option(
            "--layer", help="INCEpTION's layer, or Label Studio's control, with the senses."
        ),
        click.option(
            "--feature", help="The feature of that layer, or CoNLL-U's or UFSAC's attribute."
        ),
        options.encoding,
        click.option(
            "--column",
            "columns",
            multiple=True,
            metavar="NAME=HEADING",
            callback=_mapping,
            help="Which of a table's columns is the text, lemma, sense and so on. May be repeated.",
        ),
        click.option(
            "--annotators",
            multiple=True,
            metavar="A,B",
            callback=options.comma_separated,
            help="Only these vote: columns, sheets, files or users.",
        ),
        click.option("--from-graph", is_flag=True, help="Read the annotations from Neo4j."),
        click.option("--name", default=DEFAULT_NAME, help="The corpus's name in Neo4j."),
    )(cast(Command, bundled))
