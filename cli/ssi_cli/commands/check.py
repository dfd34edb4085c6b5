from typing import Any

import click

from ssi.corpus.overview import overview
from ssi.corpus.panel import Panel
from ssi.support.errors import InputError
from ssi.support.wording import counted
from ssi.targets.judgements import shown
from ssi_cli import options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.terminal import plain, show_json, show_table

_MOST_PAIRS = 45


@click.command()
@input_options
@options.as_json
def check(inputs: Inputs, as_json: bool) -> None:
    """Say what is understood of some files, before anything is decided.

    It lists every answer that is dropped or odd, and every one that would stop a run.

    \b
    Example:
      ssi check examples/corpus.xml examples/annotators/*.key.txt
    """
    errors: list[InputError] = []
    with inputs.read() as (engine, corpus, _):
        report = overview(corpus, Panel.of(corpus, engine.inventory(corpus), errors.append))
    report["errors"] = list(map(str, errors))
    if as_json:
        show_json(report)
    else:
        _show(report)
    if errors:
        raise InputError(f"{counted(len(errors), 'answer')} cannot be read; the first: {errors[0]}")


def _show(report: dict[str, Any]) -> None:
    overlap = dict(report["overlap"])
    pairs = overlap.pop("pairs")
    if report["warning"]:
        click.echo(plain(report["warning"]) + "\n")
    show_table(["File", "Format"], [list(each.values()) for each in report["files"]])
    sizes = (counted(report[f"{noun}s"], noun) for noun in ("document", "sentence", "item"))
    click.echo(
        f"\n{', '.join(sizes)}: {', '.join(f'{n:,} {k}' for k, n in overlap.items() if n)}.\n"
    )
    rows = [[shown(name), *counts.values()] for name, counts in report["annotators"].items()]
    show_table(["Annotator", "Answers", "No sense fits"], rows)
    if 1 < len(pairs) <= _MOST_PAIRS:
        rows = [[" and ".join(map(shown, pair["annotators"])), pair["items"]] for pair in pairs]
        show_table(["Pair", "Items in common"], rows, "Overlap")
    sections = {
        "Notes": report["notes"],
        "Dropped": [f"{r['where']}: an answer {r['why']}: {r['what']}" for r in report["dropped"]],
        "Odd": [f"{r['where']}: an answer {r['why']}: {r['what']}" for r in report["odd"]],
        "Cannot be read": report["errors"],
    }
    for title, lines in sections.items():
        if lines:
            click.echo(plain("\n  ".join([f"\n{title}:", *lines])))
    if not any(sections.values()):
        click.echo("\nNothing was dropped, and nothing is odd.")
