import os
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from ssi.engine.batches import tasks_on_files
from ssi.engine.dealing import KNOWN_FILE, Deal, check_is_new
from ssi.engine.guidance import Guidance
from ssi.engine.model_annotators import is_unfinished
from ssi.formats.write.tasks import TASK_FORMATS, Batch, is_list
from ssi.support.decoding import read_text
from ssi.support.wording import counted
from ssi.targets.judgements import shown
from ssi.work.tasks import ANYONE, POOLED
from ssi_cli import options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.options import PATH, comma_separated
from ssi_cli.outputs import check_output
from ssi_cli.session import open_project, project_around
from ssi_cli.terminal import Notices, show_table


def _words(_: object, __: object, given: tuple[str, ...]) -> tuple[str, ...]:
    lines: list[str] = []
    for value in given:
        is_file = "," not in value and len(value) < 250 and Path(value).is_file()
        lines += read_text(Path(value)).splitlines() if is_file else [value]
    return tuple(filter(None, comma_separated(_, __, tuple(lines))))


def _overlap(_: object, __: object, given: str | None) -> int | str | None:
    return int(given) if given and given.isdecimal() else given and given.lower()


@click.command()
@input_options
@click.option(
    "--overlap",
    metavar="N|auto",
    callback=_overlap,
    help="How many annotators get each item. Default: 2. With auto, their pages ask as they go.",
)
@click.option(
    "--budget",
    type=click.IntRange(0),
    metavar="N",
    help="With --overlap auto: the most answers to ask for from now on.",
)
@click.option(
    "--more",
    type=click.IntRange(1),
    metavar="N",
    help="Ask for N more answers where they help most.",
)
@click.option(
    "--items", type=PATH, metavar="FILE", help="Deal the items that it names to someone new."
)
@options.decisions
@click.option(
    "-o",
    "--output",
    type=PATH,
    help="A new folder, or with --more a .csv file to list the items. In a project: the next batch.",
)
@click.option("--format", type=click.Choice(list(TASK_FORMATS)), default="xlsx", show_default=True)
@click.option(
    "--words",
    multiple=True,
    metavar="A,B|FILE",
    callback=_words,
    help="Only these words, as in bank,run#v; or a file with one a line.",
)
@click.option(
    "--per-word", type=click.IntRange(1), metavar="N", help="At most so many uses of each."
)
@click.option("--ambiguous", is_flag=True, help="Only words that have several senses.")
@click.option(
    "--known",
    type=PATH,
    metavar="KEYS",
    help="Keys, or an earlier result: items to plant unmarked.",
)
@click.option(
    "--plant",
    type=click.IntRange(1),
    help="How many of them; in a project, of its own gold. Default: a tenth, or 20.",
)
@click.option(
    "--reassign", metavar="NAME", help="Deal this annotator's unanswered tasks to others."
)
@click.option(
    "--model-limit",
    type=click.IntRange(0),
    default=Deal.model_limit,
    show_default=True,
    metavar="N",
    help="The most tasks that a language model, named as model:NAME, is sent by one command.",
)
@click.option("--seed", default=0, help="For the deal.")
def tasks(inputs: Inputs, output: Path | None, decisions: tuple[Path, ...], **asked: Any) -> None:
    """Deal a corpus out to annotators, or ask for more answers where they are worth most.

    FILES are .txt files of plain text, or a corpus, whose own answers are not shown. Give the files
    that come back to `ssi adjudicate`; in a project, save them over the blank ones.

    \b
    Examples:
      ssi tasks examples/corpus.xml --annotators ann,bob,cy --overlap 2 -o out.tasks
      ssi tasks examples/annotations.csv --more 5 -o more.csv
    """
    deal = Deal(inputs.annotators, **asked)
    request, is_listed = (
        deal.request(inputs.files),
        bool(output and deal.is_further and is_list(output)),
    )
    is_begun = bool(output and is_unfinished(output, request))
    is_of_project = project_around() and not (
        inputs.from_graph or (deal.is_further and inputs.files)
    )
    if decisions and (is_of_project or not deal.is_further):
        raise click.UsageError(
            "--decisions goes with FILES and --more. A project has its reviews/."
        )
    if output and is_listed:
        check_output(output, [*inputs.files, *decisions, asked["items"]])
    elif output and not is_begun:
        check_is_new(output)
    if is_of_project:
        reading = {
            name: value for name, value in inputs.reading_all.items() if name != "annotators"
        }
        with open_project(**inputs.senses) as project:
            _show(project.tasks(*inputs.files, output=output, reading=reading, **vars(deal)))
        return
    if not output and deal.overlap != POOLED:
        raise click.UsageError("Name a new folder with -o, or make a project with `ssi init`.")
    text = replace(inputs, annotators=())
    guidance = Guidance(decisions, reading=text.reading)
    with text.read(prose=True, words=deal.words) as (engine, corpus, _):
        _show(tasks_on_files(engine, corpus, guidance, deal, output, request))


def _show(batch: Batch) -> None:
    place = os.path.relpath(batch.folder)
    if not batch.items or ANYONE in batch.hands:
        return
    if batch.hands:
        loads = [(shown(name), f"{len(own):,}") for name, own in batch.hands.items()]
        show_table(["Annotator", "Items"], loads)
    if batch.purposes and is_list(batch.folder):
        Notices().note(f"The items are in {place}, the most useful first.")
    else:
        Notices().note(f"The tasks are in {place}: send each annotator only their own file.")
    if batch.planted:
        Notices().note(
            f"Everyone has {counted(len(batch.planted), 'item')} of known answer. Those answers are "
            f"in {KNOWN_FILE} there."
        )


_names = next(option for option in tasks.params if option.name == "annotators")
cast(
    click.Option, _names
).help = "Who the tasks are for. In a project: those who had the last batch."
