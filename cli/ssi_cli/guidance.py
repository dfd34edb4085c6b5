"""What people and earlier runs have settled, which `adjudicate`, `review` and `report` all take."""

import dataclasses
import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import click

from ssi import Corpus, read
from ssi.chains.search import Lexicons
from ssi.corpus.panel import Panel
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.engine import Engine
from ssi.formats.read.reading import read_labels
from ssi.review.known import apply_known, known_in, planted_beside
from ssi.review.previous import Previous, as_it_was, carry_over, is_whole_result
from ssi.review.stored import apply_reviews, known_senses
from ssi_cli import options
from ssi_cli.inputs import Inputs
from ssi_cli.options import PATH, Command, together
from ssi_cli.terminal import Notices
from ssi_cypher.corpora.growing import resumed
from ssi_cypher.graph import Neo4jGraph


@dataclass(frozen=True)
class Guidance:
    decisions: tuple[Path, ...]
    learn_from: Path | None
    known: Path | None
    previous: Path | None
    hold: bool

    @property
    def files(self) -> list[Path | None]:
        return [*self.decisions, self.learn_from, self.known, self.previous]

    def mention_unused(self, inputs: Inputs) -> None:
        if not self.decisions and (log := inputs.decisions_file()).exists():
            Notices().note(f"A review's decisions are not used unless named: --decisions {log}")

    def adjudicator(
        self,
        engine: Engine[Lexicons],
        inputs: Inputs,
        corpus: Corpus,
        panel: Panel,
        annotating: bool = False,
        as_written: bool = False,
        grown: bool = False,
    ) -> Adjudicator:
        """With every review merged into the panel.

        `as_written` keeps a result that is the input, and `grown` what the graph has decided.
        """
        previous = self._previous(inputs, corpus, panel, as_written, engine)
        apply_reviews(self.decisions, panel, Notices(), **inputs.reading)
        plant(self.known, inputs, panel)
        # No other method weighs its annotators.
        known = dict(known_in(panel)) if engine.settings.method == "combined" else {}
        if self.learn_from:
            known |= known_senses(self.learn_from, panel, Notices(), **inputs.reading)
        graph, afresh = engine.graph, known or self.previous or engine.settings.judge
        resumes = grown and not afresh and isinstance(graph, Neo4jGraph)
        if resumes and (found := resumed(engine, panel, cast(Neo4jGraph, graph), inputs.name)):
            return found
        hold = self.hold or (previous.measures is not None and not self.previous)
        run = annotating, known, previous.measures, hold
        adjudicator = engine.adjudicator(engine.judged(panel, *run), *run)
        adjudicator.kept = previous.kept
        return adjudicator

    def _previous(
        self,
        inputs: Inputs,
        corpus: Corpus,
        panel: Panel,
        as_written: bool,
        engine: Engine[Lexicons],
    ) -> Previous:
        if self.previous:
            return carry_over(
                read(self.previous, labels=panel.inventory.naming.labels),
                self.previous,
                panel,
                Notices(),
            )
        # Decisions that were kept from an earlier batch could not be made again.
        keeps = as_written or corpus.signature.get("kept")
        then, now = corpus.signature.get("settings", {}), engine.settings
        asked = corpus.signature.get("method"), then.get("min_confidence"), then.get("trust", {})
        if (
            keeps
            and asked == (now.method, now.min_confidence, now.trust)
            and len(inputs.files) == 1
            and is_whole_result(corpus)
        ):
            records = {i: corpus.records[i.id] for i in panel.items() if not i.reopened}
            return as_it_was(corpus, records, panel, inputs.files[0], list(panel.items()))
        return Previous()


def plant(known: Path | None, inputs: Inputs, panel: Panel) -> None:
    """The known answers that are named, or else those that `ssi tasks` left beside the inputs."""
    ids = {item.id for item in panel.items()}
    for path in [known] if known else planted_beside(inputs.files):
        labels = read_labels(path, **inputs.reading | {"labels": panel.inventory.naming.labels})
        if known or not ids.isdisjoint(labels):
            apply_known(labels, path, panel, Notices())


def guidance_options(command: Command) -> Command:
    """The options that a command gets as `guidance`."""

    @functools.wraps(command)
    def bundled(**given: Any) -> Any:
        guidance = Guidance(*(given.pop(field.name) for field in dataclasses.fields(Guidance)))
        if guidance.hold and not guidance.previous:
            raise click.UsageError("--hold holds the measures of --previous.")
        return command(guidance=guidance, **given)

    return together(
        options.decisions,
        options.learn_from,
        options.known,
        click.option(
            "--previous",
            type=PATH,
            metavar="RESULT",
            help="An earlier .jsonl, whose decisions are kept unless their answers have changed.",
        ),
        click.option(
            "--hold", is_flag=True, help="Keep its measures of the panel as they were, too."
        ),
    )(cast(Command, bundled))


def as_before(signature: dict[str, Any]) -> dict[str, Any]:
    """A result is taken up under the settings that made it, where no option says otherwise."""
    before = {"method": signature.get("method"), **signature.get("settings", {})}
    # The default grammar is left unnamed, for naming it would keep its gloss links.
    grammar = str(signature.get("grammar")).partition(":")[0]
    if grammar in ("navigli2006", "navigli2008"):
        before["grammar"] = grammar
    kept = ["method", "min_confidence", "without", "seed", "trust"]
    kept += ["threshold", "max_length", "grammar"] if options.is_default("method") else []
    given = {n: before[n] for n in kept if before.get(n) is not None and options.is_default(n)}
    return given | {"audited": signature.get("audited", "")}
