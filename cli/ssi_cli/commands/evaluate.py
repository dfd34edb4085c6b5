from itertools import product
from pathlib import Path
from typing import Any

import click

from ssi import Result
from ssi.corpus.panel import Panel, look_up_gold
from ssi.engine.review_files import teach
from ssi.evaluation import trials
from ssi.evaluation.clusters import Clusters
from ssi.evaluation.comparison import compare
from ssi.evaluation.outcomes import run_trials
from ssi.evaluation.report import comparison_tables, html_report
from ssi.formats.read.reading import read_labels
from ssi.methods import BASELINES, METHODS
from ssi_cli import options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.outputs import check_output, write_page
from ssi_cli.session import settings_for
from ssi_cli.terminal import Notices, show_json, show_tables

_DEFAULT_METHODS = ("combined", "sum", "paper", *BASELINES)


@click.command()
@input_options
@click.option("--gold", type=options.PATH, help="Without it, annotators judge each other.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice(METHODS),
    help=f"May be repeated. Default: {', '.join(_DEFAULT_METHODS)}.",
)
@click.option(
    "--size", default=2, type=click.IntRange(2), help="Without gold: how many are tried at once."
)
@click.option(
    "--people",
    multiple=True,
    metavar="NAME",
    callback=options.comma_separated,
    help="Without gold: try these alone. What the others agree on is their context.",
)
@options.clusters
@options.learn_from
@options.trust
@options.judge
@options.tuning
@options.as_json
@click.option("--html", type=options.PATH, help="Also write a report with plots.")
def evaluate(
    inputs: Inputs,
    gold: Path | None,
    methods: tuple[str, ...],
    size: int,
    people: tuple[str, ...],
    clusters: Path | None,
    learn_from: Path | None,
    as_json: bool,
    html: Path | None,
    **chosen: Any,
) -> None:
    """Compare methods on your own data.

    With --gold, against that. Without, each pair of annotators is adjudicated and scored against
    the plurality of the others.

    \b
    Example:
      ssi evaluate examples/annotations.csv --gold examples/gold.key.txt --html out.html
    """
    if html:
        check_output(html, [*inputs.files, gold, clusters, learn_from])
    if gold and any(gold.resolve() == path.resolve() for path in inputs.files):
        raise click.UsageError(f"{gold} is given both as gold and as an annotator.")
    labels = read_labels(gold, **inputs.reading) if gold else None
    names = list(dict.fromkeys(methods or _DEFAULT_METHODS))
    with inputs.opened(settings_for(chains=False, **chosen)) as (engine, _, panel, _):
        grouped = Clusters.read(clusters, panel.inventory) if clusters else None
        if learn_from:
            teach(learn_from, panel, Notices())
        for warning in panel.stored.warnings:
            Notices().note(warning)
        if labels is None:
            tried = list(trials.against_each_other(panel, size, people))
        else:
            tried = trials.against_gold(panel, look_up_gold(panel, labels, Notices()))
        for trial, item in product(tried, [item.id for item in panel.items() if item.taught]):
            trial.gold.pop(item, None)  # what was learnt from is not scored
        progress = Notices() if len(tried) == 1 else None

        def run(panel: Panel, method: str, number: int) -> Result:
            # An item is in many trials, and each must draw for itself.
            judge, seed = chosen["judge"] if method == "combined" else None, chosen["seed"] + number
            own = engine.using(method=method, seed=seed, judge=judge, audited="")
            own = own.using(all_senses=not panel.annotators)
            return own.adjudicator(panel).settle_all(progress)

        steps = tried if progress else Notices().track(tried, "Trying each group", len(tried))
        report = compare(run_trials(steps, names, run), chosen["seed"], grouped)
    if html:
        against = gold.name if gold else "the plurality of the other annotators"
        write_page(
            html,
            html_report(report, f"{inputs.title}, against {against}"),
        )
    if as_json:
        show_json(report)
    else:
        show_tables(comparison_tables(report))
