import os
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import click

from ssi.engine.dealing import KNOWN_FILE, check_is_new
from ssi.engine.model_annotators import is_unfinished
from ssi.engine.tasks import Deal
from ssi.formats.write.tasks import TASK_FORMATS, Batch
from ssi.support.decoding import read_text
from ssi.support.wording import counted
from ssi.targets.judgements import is_model, shown
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.options import PATH, comma_separated
from ssi_cli.session import open_project, project_around
from ssi_cli.terminal import Notices, show_table


def _words(_: object, __: object, given: tuple[str, ...]) -> tuple[str, ...]:
    lines: list[str] = []
    for value in given:
        is_file = "," not in value and len(value) < 250 and Path(value).is_file()
        lines += read_text(Path(value)).splitlines() if is_file else [value]
    return tuple(filter(None, comma_separated(_, __, tuple(lines))))


@click.command()
@input_options
@click.option("--overlap", type=int, help="How many annotators get each item. Default: 2.")
@click.option("-o", "--output", type=PATH, help="A new folder. In a project: the next batch.")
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
def tasks(inputs: Inputs, output: Path | None, **asked: Any) -> None:
    """Deal a corpus out to annotators.

    FILES are .txt files of plain text, or a corpus, whose own answers are not shown. Give the files
    that come back to `ssi adjudicate`; in a project, save them over the blank ones.

    \b
    Example:
      ssi tasks examples/corpus.xml --annotators ann,bob,cy --overlap 2 -o out.tasks
    """
    deal = Deal(inputs.annotators, **asked)
    request = deal.request(inputs.files)
    is_begun = bool(output and is_unfinished(output, request))
    if output and not is_begun:
        check_is_new(output)
    if project_around() and not inputs.from_graph:
        reading = {
            name: value for name, value in inputs.reading_all.items() if name != "annotators"
        }
        with open_project(**inputs.senses) as project:
            batch = project.tasks(*inputs.files, output=output, reading=reading, **vars(deal))
        if batch.hands:
            _show(batch)
    elif not output:
        raise click.UsageError("Name a new folder with -o, or make a project with `ssi init`.")
    else:
        text = replace(inputs, annotators=())
        with text.read(prose=True, words=deal.words) as (engine, corpus, _):
            if not is_begun:
                _show(engine.tasks(corpus, None, deal, output, "", request))
            if any(map(is_model, deal.annotators)):
                engine.ask_models_in(output, request, deal.model_limit)


def _show(batch: Batch) -> None:
    show_table(
        ["Annotator", "Items"],
        [(shown(name), f"{len(own):,}") for name, own in batch.hands.items()],
    )
    Notices().note(
        f"The tasks are in {os.path.relpath(batch.folder)}: send each annotator only their own file."
    )
    if batch.planted:
        Notices().note(
            f"Everyone has {counted(len(batch.planted), 'item')} of known answer. Those answers are "
            f"in {KNOWN_FILE} there."
        )


_names = next(option for option in tasks.params if option.name == "annotators")
cast(
    click.Option, _names
).help = "Who the tasks are for. In a project: those who had the last batch."
