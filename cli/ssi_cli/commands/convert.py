from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import click
from msgspec import structs

from ssi import Result, Settings, write
from ssi.engine.converting import Conversion
from ssi.engine.guidance import Guidance
from ssi.formats.write.folder import REVIEWS, write_folder
from ssi.formats.write.jsonl import encoded_lines
from ssi.formats.write.provenance import provenance, reviews_table
from ssi.formats.write.writing import is_folder
from ssi.lexicon.base import NONE
from ssi.targets.signature import SignedRun
from ssi_cli import options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.outputs import prepare_output
from ssi_cli.session import settings_for
from ssi_cli.terminal import Notices


@click.command()
@input_options
@click.option("--to", required=True, metavar="LEXICON", help="ID, ID:VERSION or wordnet.")
@options.decisions
@options.output
def convert(inputs: Inputs, to: str, decisions: tuple[Path, ...], output: Path | None) -> None:
    """Carry answers and decisions to another lexicon, by key and interlingual id.

    It lists each sense that has no counterpart, or was merged with another. A folder gets a key
    file for each annotator. Without -o, JSON Lines are printed.

    \b
    Example:
      ssi convert examples/annotations.csv --to wordnet -o out.converted.jsonl
    """
    prepare_output(output, [*inputs.files, *decisions])
    with inputs.opened(settings_for(clusters=()), guidance=Guidance(decisions)) as opened:
        engine, corpus, panel, guidance = opened
        if engine.settings.inventory or NONE in (to, engine.settings.lexicon):
            raise click.UsageError(
                "Only a wordnet's senses have keys and interlingual ids to go by."
            )
        engine.using(method="majority").guided(panel, guidance)
        target = replace(engine, settings=Settings("majority", lexicon=to, wordnet="3.0"))
        conversion = Conversion(corpus, panel, target.inventory())
        signature = structs.replace(
            target.adjudicator(conversion.panel).signature,
            method=None,
            converted_from=panel.inventory.edition.name,
        )
        result = Result(conversion.panel, list(conversion.decisions()), SignedRun(signature))
        for notice in conversion.report():
            Notices().note(notice)
    if not output:
        for line in encoded_lines(result):
            click.echo(line, nl=False)
    elif is_folder(output):
        _write_folder(result, output)
    else:
        write(result, output)


def _write_folder(result: Result, path: Path) -> None:
    panel, keys = result.panel, {"gold.key.txt": {d.item.id: d.answer for d in result}}
    for name in panel.annotators:
        answers = {item.id: tuple(item.answers.get(name, ())) for item in panel.items()}
        keys[f"annotators/{quote(name, safe=' @')}.key.txt"] = answers
    reviews = {REVIEWS: table} if (table := reviews_table(result)) else {}
    language = panel.inventory.edition.language
    if aside := write_folder(path, panel.contexts, keys, provenance(result), reviews, language):
        Notices().note(aside.notice(path))
